"""The matrix, its spectrum and the feature vectors that the spectrum gives."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Field, Label, Mark, Path, Points, Polygon, Role
from figures.text import number
from figures.ticks import round_ticks
from figures.view import Panel
from geometry.arrays import Array
from geometry.window import Window
from pages.kernel_workshop.model import Findings
from pages.kernel_workshop.settings import Settings
from pages.kernel_workshop.surroundings import GRIP
from scenes.phrases import phrase
from scenes.scene import Scene
from teaching.marks import drawing
from teaching.optional import optional_panel

MATRIX_NAMES = {"none": "K", "centred": "HKH", "normalised": "K_n"}
CELLS = Role("matrix", "", "bar")
POSITIVE = Role("eigenvalues", "", "bar")
NEGATIVE = Role("negative", "$λ < 0$", "slack")
WITNESS = {
    1: Role("witness-positive", "witness $v_i > 0$", "alert-ring"),
    -1: Role("witness-negative", "witness $v_i < 0$", "cross"),
}
NUMBERED_UP_TO = 4
BARS = 40
_GAP_IN_BARS = 3


@optional_panel("the matrix", "matrix")
def matrix_panel(scene: Scene[Settings], findings: Findings) -> Panel:
    count = len(findings.pictured)
    distances = scene.settings.shows_distances
    entries = findings.squared_distances if distances else findings.products
    strongest = float(np.abs(entries).max()) or 1.0
    entries = np.where(np.abs(entries) > 1e-13 * strongest, entries, 0)
    square = Window(0, count, 0, count)
    numbered = count <= NUMBERED_UP_TO
    marks: list[Mark] = [
        Field(CELLS, square, entries[::-1] / strongest * (0.6 if numbered else 1), smooth=False),
        Path(replace(roles.GUIDE, look="thin"), np.vstack([square.corners, square.corners[:1]])),
    ]
    # Each point stands beside its row and its column, so that hovering finds them.
    middles, edge = np.arange(count) + 0.5, np.full(count, 0.05 * count)
    sizes = np.full(count, float(np.clip(12 / count, 0.35, 1)))
    for rim in (
        np.column_stack([-edge, count - middles]),
        np.column_stack([middles, count + edge]),
    ):
        for label in np.unique(scene.labels[findings.pictured]):
            members = scene.labels[findings.pictured] == label
            ids = findings.pictured[members]
            marks.append(Points(roles.POINTS, rim[members], ids, sizes[members], of=label))
    if numbered:
        for (row, column), entry in np.ndenumerate(entries):
            place = np.array([middles[column], count - middles[row]])
            marks.append(Label(roles.NOTE, place, number(entry, 2), centred=True))
    name = "Squared distances" if distances else f"${MATRIX_NAMES[scene.settings.transform]}$"
    span = number(entries.min(), 2), number(entries.max(), 2)
    title = phrase("*: # to #", name, *span)
    if count < len(scene.points):
        title = phrase("*: # to # (# rows)", name, *span, count)
    window = Window(-0.1 * count, 1.02 * count, -0.02 * count, 1.1 * count)
    return Panel("matrix", title, marks, window=window, axes=False)


@optional_panel("the spectrum", "spectrum")
def spectrum_panel(scene: Scene[Settings], findings: Findings) -> Panel:
    """With many points, the bars at both ends of the spectrum, and a gap between them."""
    values, count = findings.eigenvalues, len(findings.eigenvalues)
    last = max(BARS // 5, min(findings.negatives, BARS // 2))
    shown = np.arange(count)
    places = 1.0 + shown
    if count > BARS:
        shown = np.r_[: BARS - last, count - last : count]
        places = 1.0 + np.arange(BARS)
        places[-last:] += _GAP_IN_BARS
    low, high = min(values[-1], 0), max(values[0], 0)
    room = 0.1 * (high - low) if high - low > 1e-90 else 1.0
    window = Window(0.3, places[-1] + 0.7, low - room, high + room)
    marks: list[Mark] = [Path(roles.GUIDE, np.array([[window.left, 0], [window.right, 0]]))]
    for place, value in zip(places, values[shown], strict=True):
        if value:
            # Even the least eigenvalue that is not 0 must show.
            height = np.copysign(max(abs(value), 0.05 * room), value)
            bar = Window(place - 0.38, place + 0.38, 0, height).corners
            marks.append(Polygon(POSITIVE if value > 0 else NEGATIVE, bar))
    if findings.negatives:
        marks.append(Label(NEGATIVE, np.array([places[-1], low]), number(low, 3)))
    if count > BARS:
        marks.append(Label(roles.NOTE, np.array([BARS - last + 2.0, 0]), "…", centred=True))
    between = [int(at) for at, _ in round_ticks(0, len(shown), 3) if at < 0.8 * len(shown)]
    wanted = range(1, count + 1) if count <= 6 else {1, *between, count}
    ticks = [
        (float(at), str(i + 1)) for at, i in zip(places, shown, strict=True) if i + 1 in wanted
    ]
    return Panel(
        "spectrum",
        phrase("Eigenvalues of *", f"${MATRIX_NAMES[scene.settings.transform]}$"),
        marks,
        window=window,
        axis_names=("largest first", ""),
        equal=False,
        ticks=(ticks, None),
    )


@optional_panel("feature space", "features")
def feature_panel(
    scene: Scene[Settings], findings: Findings, image: Array, squared_length: float
) -> Panel:
    """`image` is where φ(x) falls on the same two axes, and `squared_length` is ‖φ(x)‖²."""
    features, origin = findings.features, np.zeros((1, 2))
    shown, reach = np.vstack([features, origin]), 2 * np.abs(features).max()
    marks = drawing.class_points(features, scene.labels)
    marks += [Points(roles.GUIDE, origin), Label(roles.GUIDE, origin[0], "0")]
    if np.isfinite(image).all():
        # The points may lie in a plane that φ(x) has left.
        shortened = image @ image < squared_length * (1 - 1e-6)
        outside = findings.rank <= 2 and not findings.negatives and shortened
        name = "shadow of $φ(x)$" if outside else "$φ(x)$"
        marks += [Path(GRIP, np.vstack([origin, image]), arrow=True), Label(GRIP, image, name)]
        shown = np.vstack([shown, np.clip(image, -reach, reach)])
    if findings.negatives:
        title = "Features, repaired"
        if findings.rank > 2:
            title += f": 2 of {findings.rank} axes"
    elif findings.rank > 2:
        title = phrase("Projected: 2 of # axes", findings.rank)
    else:
        title = "Feature vectors, exact"
    return Panel("features", title, marks, window=Window.around(shown))


def witness_marks(points: Array, witness: Array) -> list[Mark]:
    """A ring for vᵢ > 0 and a cross for vᵢ < 0, growing with |vᵢ|. The largest are written out."""
    marks: list[Mark] = []
    for sign, role in WITNESS.items():
        share = sign * witness / np.abs(witness).max()
        marked = np.argsort(-share, kind="stable")[: np.sum(share > 0.05)]
        if len(marked):
            least = 0.7 if sign < 0 else 0.5
            marks.append(Points(role, points[marked], sizes=np.sqrt(least + 1.5 * share[marked])))
        numbered = marked if len(points) <= 6 else marked[:1]
        for index in numbered:
            marks.append(Label(role, points[index], f"${number(witness[index], 2)}$"))
    return marks
