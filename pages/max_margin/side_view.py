"""f seen from the side: a ramp whose slope is ‖w‖."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Role
from figures.text import number
from figures.view import Panel, Prediction
from geometry.arrays import Array, Integers
from geometry.window import Window
from pages.max_margin.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from teaching import query
from teaching.marks import drawing
from teaching.optional import optional_panel

RAMP = Role("ramp", "$f(x)$", "third")


@optional_panel("the side view", "side")
def side_panel(
    scene: Scene[Settings],
    plane: Window,
    classifier: LinearClassifier,
    prediction: Prediction | None,
) -> Panel:
    """The axes follow the plane's and not the margin, so that a steeper ramp looks steeper."""
    slope = float(np.linalg.norm(classifier.w))
    reach = float(np.min(scene.labels * classifier.decision))
    margin = reach / slope
    half = max(0.4 * plane.size.min(), 1.5 * margin)
    window = Window(-half, half, -3 * reach, 3 * reach)
    marks = drawing.band(window, np.array([1.0, 0.0]), 0, margin)
    marks += drawing.line(window, np.array([slope, -1.0]), 0, RAMP)
    marks += _slope_triangle(window, margin, reach)
    marks += _points_in(window, np.outer(classifier.decision, [1 / slope, 1]), scene.labels)
    if prediction:
        on_the_ramp = prediction.value * np.array([1 / slope, 1])
        if window.contains(on_the_ramp):
            marks += query.image(on_the_ramp, prediction)
    return Panel(
        "side",
        phrase("From the side: slope $‖w‖$ = #", number(slope)),
        marks,
        window=window,
        axis_names=("distance from the boundary", "$f(x)$"),
        equal=False,
        ticks=(None, [(level, number(level, 3)) for level in (-reach, 0, reach)]),
        weight=0.8,
    )


def _points_in(window: Window, places: Array, labels: Integers) -> list[Mark]:
    """The ramp runs out of the picture on purpose, so the board need not count the rest."""
    inside = (np.abs(places) < 0.45 * window.size).all(axis=1)
    members = {label: np.flatnonzero(inside & (labels == label)) for label in (1, -1)}
    return [Points(roles.POINTS, places[ids], ids, of=y) for y, ids in members.items() if len(ids)]


def _slope_triangle(window: Window, margin: float, reach: float) -> list[Mark]:
    """From one margin line across to the other, and up to the ramp."""
    start, corner, end = np.array([[-margin, -reach], [margin, -reach], [margin, reach]])
    rise = replace(RAMP, look="vector")
    under, beside = window.size * [0, -0.04], window.size * [0.02, 0]
    return [
        _arrow(roles.WIDTH, start, corner),
        Label(
            roles.WIDTH,
            (start + corner) / 2 + under,
            phrase("width #", number(2 * margin, 3)),
            centred=True,
        ),
        _arrow(rise, corner, end),
        Label(rise, (corner + end) / 2 + beside, phrase("climbs by #", number(2 * reach, 3))),
    ]


def _arrow(role: Role, start: Array, end: Array) -> Path:
    return Path(role, np.array([start, end]), arrow=True, both_ends=True)
