"""Components as contours, as projected points and as bars."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.spatial.distance import cdist

from figures import roles
from figures.contours import tracer
from figures.marks import Field, Label, Mark, Path, Points, Polygon, Role, Segments
from figures.ticks import round_ticks
from figures.view import Panel
from geometry.arrays import Array, Integers
from geometry.components import Components
from geometry.window import Window
from scenes.phrases import phrase
from teaching.marks import drawing
from teaching.optional import optional_marks

SHADING = Role("field", "shading", "field")
ABOVE = Role("contours", "contours (dashed below 0)", "thin", pinnable=True)
BELOW = replace(ABOVE, look="faint-hull")
NUMBER = replace(ABOVE, look="note", pinnable=False)
ZERO = Role("zero", "component $= 0$", "vector", pinnable=True)
PLAIN_AXES = Role("plain", "axes of plain PCA", "accent")
KEPT = Role("eigenvalues", "", "bar")
NEGATIVE = Role("negative", "$λ < 0$", "slack")
# The colours of two classes that this lesson never has, so that a sign is not taken for a label.
_PINK, _GREEN = 3, 2
# How many kernel values a picture may take.
_BUDGET_IN_A_GESTURE = 600_000
_BUDGET = 8_000_000
_FEWEST_BARS = 10


def values_over(window: Window, pca: Components, which: slice, quick: bool) -> Array:
    """(k, rows, columns): some components on a grid across the window."""
    if quick:
        several = pca.projection[:, which].shape[1] > 1
        budget, wanted = _BUDGET_IN_A_GESTURE, 26 if several else 44
    else:
        budget, wanted = _BUDGET, 130
    nodes = min(wanted, int(np.sqrt(budget / len(pca.projection))))
    return pca.on_grid(*window.axes(nodes), which)


@optional_marks("the contours")
def contours(
    window: Window, values: Array, on_points: Array, clear_of: Array | None = None
) -> list[Mark]:
    """Levels follow the points' own values: far from them a polynomial would take them all.

    With points to keep `clear_of`, the lowest and the highest contour that has room is numbered.
    """
    reach = float(np.abs(on_points).max())
    if reach == 0:
        return []
    shade = 0.9 * np.tanh(values / reach)
    marks: list[Mark] = [
        Field(SHADING, window, np.maximum(shade, 0), of=_PINK),
        Field(SHADING, window, np.maximum(-shade, 0), of=_GREEN),
    ]
    levels = round_ticks(-1.25 * reach, 1.25 * reach, 6 if clear_of is None else 9)
    curves_at = tracer(*window.axes(len(values)), values)
    curves = [(level, text, curve) for level, text in levels[::-1] for curve in curves_at(level)]
    numbered = [] if clear_of is None else _roomy_ends(window, [curve for *_, curve in curves])
    for order, (level, text, curve) in enumerate(curves):
        if clear_of is not None and order in numbered:
            place = _clearest(window, curve, clear_of)
            marks.append(Label(NUMBER, place, text, centred=True))
            curve = _with_gap(window, curve, place, text)
        marks.append(Path(_contour_role(level), curve))
    return marks


def _roomy_ends(window: Window, curves: list[Array]) -> list[int]:
    """The indices of the first and the last curve that has room for a number."""
    least = window.size / 5
    roomy = [order for order, curve in enumerate(curves) if (np.ptp(curve, axis=0) > least).any()]
    return roomy[:1] + roomy[-1:]


def _contour_role(level: float) -> Role:
    if level == 0:
        return ZERO
    return ABOVE if level > 0 else BELOW


def _with_gap(window: Window, curve: Array, place: Array, text: str) -> Array:
    """The curve, broken where a text stands on it."""
    unit = window.size.min() if window.size.max() < 3 * window.size.min() else window.size
    half_size = unit * np.array([0.016 * len(text) + 0.01, 0.03])
    covered = (np.abs(curve - place) < half_size).all(axis=1)
    return np.where(covered[:, None], np.nan, curve)


def _clearest(window: Window, curve: Array, points: Array) -> Array:
    """A place on a curve far from the points and the window's edge, where text runs along it."""
    places, others = ((each - window.centre) / window.size for each in (curve, points))
    room = np.minimum(cdist(places, others).min(axis=1), 0.46 - np.abs(places).max(axis=1))
    across, up = np.abs(np.gradient(places, axis=0)).T
    steepness = np.arctan2(up, across)
    return np.asarray(curve[np.argmax(np.minimum(room, 0.08) - 0.04 * steepness)])


def plain_axes(points: Array, plain: Components) -> list[Mark]:
    """An arrow from the mean along each principal axis, one standard deviation long."""
    mean = points.mean(axis=0)
    marks: list[Mark] = []
    for index in range(min(plain.rank, 2)):
        along = (points - mean).T @ plain.projection[:, index]
        tip = mean + along / np.sqrt(plain.eigenvalues[index] * len(points))
        marks.append(Path(PLAIN_AXES, np.array([mean, tip]), arrow=True))
        marks.append(Label(PLAIN_AXES, tip, f"$p_{index + 1}$"))
    return marks


def projection_panel(
    key: str, title: str, coordinates: Array, labels: Integers, names: Sequence[str]
) -> Panel:
    """`coordinates` has one column or two."""
    coordinates = np.column_stack([coordinates, np.zeros(len(coordinates))])[:, :2]
    window = Window.around(coordinates, padding=0.1)
    cross = np.array([[[-1, 0], [1, 0]], [[0, -1], [0, 1]]]) * 4 * window.size.max()
    marks = [Segments(roles.GUIDE, cross), *dots(coordinates, labels, 0.75)]
    axis_names = names[0], names[1] if len(names) > 1 else ""
    return Panel(key, title, marks, window=window, axis_names=axis_names)


def spectrum_panel(key: str, pca: Components, kept: int, shown: int | None) -> Panel:
    """The first eigenvalues and, past a gap, the most negative. A click picks the one shown."""
    count = min(len(pca.eigenvalues), max(_FEWEST_BARS, kept + 2))
    bars = dict(enumerate(pca.eigenvalues[:count], start=1))
    ticks = [(1.0, "1"), *(t for t in round_ticks(2, max(count, 3), 4) if t[0] % 1 == 0)]
    if pca.negatives and count < len(pca.eigenvalues):
        bars[count + 2] = pca.eigenvalues[-1]
        ticks.append((count + 2, str(len(pca.eigenvalues))))
    low, high = min(0, *bars.values()), max(0, *bars.values()) or 1
    room = 0.08 * (high - low)
    bottom = low - room if low < 0 else low
    marks: list[Mark] = []
    for place, value in bars.items():
        bar = Window(place - 0.38, place + 0.38, 0, value).corners
        if value:
            marks.append(
                Polygon(KEPT if value > 0 else NEGATIVE, bar, faint=value > 0 and place > kept)
            )
        if value > 0 and place - 1 == shown:
            marks.append(Path(replace(KEPT, look="vector"), np.vstack([bar, bar[:2]])))
    return Panel(
        key,
        phrase("Eigenvalues: * kept", percentage(pca.shares[:kept].sum())),
        marks,
        window=Window(0.3, max(bars) + 0.7, bottom, high + room),
        axis_names=("component $j$", "$λ_j$"),
        equal=False,
        ticks=(ticks, None),
        picks=(None if shown is None else "shown", None),
        below=True,
    )


def dots(coordinates: Array, labels: Integers, size: float) -> list[Mark]:
    """The scene's points or their images, made smaller for a small panel."""
    marks = drawing.class_points(coordinates, labels)
    return [replace(m, sizes=np.full(len(m.at), size)) for m in marks if isinstance(m, Points)]


def percentage(share: float) -> str:
    """Rounded, but 100% and 0% are written only if they are exact."""
    exact = min(share, 1 - share) < 1e-12
    if exact or 0.005 < share < 0.995:
        return f"{share:.0%}"
    return "over 99%" if share > 0.5 else "under 1%"
