"""The picture of the ε-shift: one stage of it, or four side by side."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Points, Polygon, Role, Segments
from figures.view import Panel
from geometry.shift import shifted
from geometry.window import Window
from pages.epsilon_shift import lines
from pages.epsilon_shift.model import Baselines
from pages.epsilon_shift.settings import CLOSEST, COPIES, HULLS, LINE, POINTS, TUBE, ShiftSettings
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from solvers.shift import Bisector
from solvers.tubes import Tube
from teaching.marks import drawing, tubes

MATCHING_LINE = Role("matching-line", "matching SVR", "second", pinnable=True)
MATCHING_TUBE = Role("thin-tube", "$ε′$-tube", "second-dashed", pinnable=True)
_MOVES = replace(tubes.COPIES, look="guide")
# With more points than this, the strokes to their copies would hide them.
_MOVES_UP_TO = 60
# Each stage drops the parts that have done their work.
_PARTS_SHOWN = {
    POINTS: (),
    COPIES: ("copies", "names", "moves"),
    HULLS: ("copies", "names", "unreduced", "hulls"),
    CLOSEST: ("copies", "names", "unreduced", "hulls", "closest"),
    LINE: ("hull names", "unreduced", "hulls", "closest", "line"),
    TUBE: ("hull names", "hulls", "closest", "line", "tube"),
}
# Listed by columns, and read by rows.
_FOUR_PANELS = {
    "plane": ("1. The points", _PARTS_SHOWN[POINTS]),
    "hulls": ("3. Hulls and closest points", _PARTS_SHOWN[CLOSEST]),
    "copies": ("2. Shifted by $±ε$", _PARTS_SHOWN[COPIES]),
    "tube": ("4. The bisector and its tube", ("closest", "line", "tube")),
}

Parts = dict[str, list[Mark]]


def panels(scene: Scene[ShiftSettings], window: Window, solved_parts: Parts) -> list[Panel]:
    """`solved_parts` are the parts that depend on the solution: "closest", "line" and "tube"."""
    parts = _shifted_parts(scene, window) | solved_parts
    in_sight = Window.around(shifted(scene.points, scene.settings.epsilon)[0], 0.04, equal=False)

    def plane(shown: tuple[str, ...], key: str = "plane", title: str = "") -> Panel:
        marks = [mark for name in shown for mark in parts.get(name, ())]
        panel = drawing.plane(scene, marks, key=key, title=title, window=window, regression=True)
        return replace(panel, in_sight=in_sight)

    if not scene.settings.four_panels:
        return [plane(_PARTS_SHOWN[scene.settings.stage])]
    return [
        replace(plane(shown, key, title), below=key in ("hulls", "tube"))
        for key, (title, shown) in _FOUR_PANELS.items()
    ]


def _shifted_parts(scene: Scene[ShiftSettings], window: Window) -> Parts:
    points, epsilon, mu = scene.points, scene.settings.epsilon, scene.settings.mu
    hulls = tubes.hulls(points, epsilon, mu, roles.REDUCED_HULL if mu < 1 else roles.HULL)
    return {
        "copies": tubes.copies(points, epsilon, named=False),
        "names": _names(tubes.copies(points, epsilon, named=False)),
        "hull names": _names(hulls),
        "moves": _moves(scene, window),
        "unreduced": [*tubes.hulls(points, epsilon, 1, roles.FULL_HULL)] if mu < 1 else [],
        "hulls": [*hulls],
    }


def _names(sides: Sequence[Mark]) -> list[Mark]:
    """Up beside the top of its mark, and Down beside the bottom."""
    return [
        Label(
            roles.NOTE,
            mark.at[np.argmax(mark.of * mark.at[:, 1])],
            tubes.SIDE_NAMES[mark.of],
            of=mark.of,
        )
        for mark in sides
        if isinstance(mark, Points | Polygon) and mark.of
    ]


def _moves(scene: Scene[ShiftSettings], window: Window) -> list[Mark]:
    points, epsilon = scene.points, scene.settings.epsilon
    last = points[np.argmax(points[:, 0])]
    role = replace(tubes.COPIES, look="vector")
    marks = [
        mark for side in (1, -1) for mark in tubes.epsilon_arrow(last, side * epsilon, window, role)
    ]
    if len(points) <= _MOVES_UP_TO:
        marks.append(Segments(_MOVES, np.stack(np.split(shifted(points, epsilon)[0], 2), axis=1)))
    return marks


def overlap_parts(meeting: ClosestPoints) -> Parts:
    return {"closest": drawing.shared_point(meeting.c)}


def touching_parts(
    scene: Scene[ShiftSettings], window: Window, meeting: ClosestPoints, thinnest: Tube
) -> Parts:
    return overlap_parts(meeting) | {
        "line": lines.line(window, thinnest.slope, thinnest.intercept, roles.FIT),
        "tube": lines.tube(window, scene.points, thinnest),
    }


def bisector_parts(
    scene: Scene[ShiftSettings], window: Window, bisector: Bisector, baselines: Baselines
) -> Parts:
    fit, c, d = bisector.tube, bisector.hulls.c, bisector.hulls.d
    line = lines.line(window, fit.slope, fit.intercept, roles.FIT)
    if not scene.stretch:
        line += drawing.right_angle(window, c, d)
    # Only the thinner tube is shaded, since the rings belong to that one.
    tube = lines.edges(window, fit.slope, fit.intercept, fit.epsilon, roles.TUBE)
    tube += _matching_tube(scene, window, bisector)
    tube += lines.baseline_marks(window, baselines)
    return {"closest": drawing.closest_pair(c, d), "line": line, "tube": tube}


def _matching_tube(scene: Scene[ShiftSettings], window: Window, bisector: Bisector) -> list[Mark]:
    """With the rings, which belong on or outside its edge, and so are not drawn without it."""
    match = bisector.match
    if match.epsilon < 0:
        return []
    svr = replace(bisector.tube, intercept=match.intercept, epsilon=match.epsilon)
    marks = lines.thin_tube(window, scene.points, svr, MATCHING_TUBE)
    if match.C is not None:
        marks += lines.line(window, svr.slope, svr.intercept, MATCHING_LINE)
    return marks + tubes.rings(scene.points, bisector.tube.beta)
