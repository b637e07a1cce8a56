"""An answer in the picture: its boundary and margins, or its fit and tube, and its faults."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from figures.marks import Label, Mark, Path, Points, Role
from figures.theme import Look
from figures.view import AnyPanel, Panel, View
from geometry.arrays import Array, Integers
from geometry.window import Window
from scenes.scene import Scene
from solvers.checking.arithmetic import floats
from solvers.checking.records import Fault, Workings
from solvers.problems import MarginProblem, Problem
from teaching.marks import drawing
from teaching.marks.decision import boundary_marks
from teaching.optional import optional_marks, reported
from teaching.own_answer.reading import is_regression

BOUNDARY = Role("your-boundary", "your boundary", "second", given=True)
MARGINS = Role("your-margins", "your margins", "second-dashed", given=True)
FIT = replace(BOUNDARY, title="your fit")
TUBE = replace(MARGINS, title="your tube")
PAIR = Role("your-pair", "your closest points", "second", given=True)
BROKEN = Role("broken", "breaks a condition", "second-ring", given=True)
# Beside a line or a pair that is dragged by hand, which has the usual colour.
_DRAGGED = {"own-line", "own-pair"}
_OTHER_LOOKS: dict[Look, Look] = {"second": "third", "second-dashed": "third-dotted"}
_CURVE_NODES = 241


def with_answer_drawn(
    scene: Scene, view: View, problem: Problem, workings: Workings, faults: Sequence[Fault]
) -> View:
    """In the view's main plane."""
    if not view.planes:
        return view
    plane = next((plane for plane in view.planes if plane.key == "plane"), view.planes[-1])
    marks = [*_function(scene, _reach(scene, plane), problem, workings), *_pair(workings)]
    if any(mark.role.name in _DRAGGED for mark in plane.marks):
        marks = [_in_another_colour(mark) for mark in marks]
    if len(rows := rows_of(faults)):
        at = drawing.places(scene.points[rows])
        marks.append(Points(BROKEN, at, sizes=np.full(len(rows), 1.6)))
    lifted = _in_feature_space(scene, view, workings)
    added = {plane.key: marks, **lifted}
    panels = [_yielding_its_colour(p) if p.key in lifted else p for p in view.panels]
    panels = [replace(p, marks=[*p.marks, *added.get(p.key, ())]) for p in panels]
    return reported(replace(view, panels=panels))


def _in_feature_space(scene: Scene, view: View, own: Workings) -> dict[str, list[Mark]]:
    """A lift that has fully risen draws its two features as a plane, where f = 0 is a line."""
    if scene.settings.get("rise") != 1 or own.w is None or len(own.w) != 2:
        return {}
    w, b = floats(own.w), float(floats(own.b))
    return {
        panel.key: _lines(panel.window.enlarged(4), w, b, {0: BOUNDARY, 1: MARGINS, -1: MARGINS})
        for panel in view.panels
        if isinstance(panel, Panel) and panel.key == "space"
    }


def _yielding_its_colour(panel: AnyPanel) -> AnyPanel:
    """The image of the axis has the answer's colour, and would be taken for a part of it."""
    marks = [
        replace(mark, role=replace(mark.role, look="thin"))
        if mark.role.look == BOUNDARY.look
        else mark
        for mark in panel.marks
    ]
    return replace(panel, marks=marks)


def rows_of(faults: Sequence[Fault]) -> Integers:
    return np.unique(np.concatenate([np.empty(0, int), *(fault.rows for fault in faults)]))


def is_in_sight(view: View) -> bool:
    return any(
        isinstance(mark, Path) and mark.role.name == BOUNDARY.name and len(mark.at)
        for plane in view.planes
        for mark in plane.marks
    )


def _reach(scene: Scene, plane: Panel) -> Window:
    """Without its solution, a plane has the scene's own window."""
    return plane.window if scene.paper.solution else scene.window()


def _in_another_colour(mark: Mark) -> Mark:
    look = _OTHER_LOOKS.get(mark.role.look, mark.role.look)
    return replace(mark, role=replace(mark.role, look=look))


@optional_marks("your answer")
def _function(scene: Scene, window: Window, problem: Problem, own: Workings) -> list[Mark]:
    if (f := own.f) is None:
        return []
    regression = is_regression(problem)
    middle, edges = (FIT, TUBE) if regression else (BOUNDARY, MARGINS)
    levels = {0.0: middle} | ({own.level: edges, -own.level: edges} if own.level else {})
    if regression and own.w is None:
        x = np.linspace(window.left, window.right, _CURVE_NODES)
        far = window.enlarged(9)
        t = f(x[:, None]).clip(far.bottom, far.top)
        return [Path(role, np.column_stack([x, t + level])) for level, role in levels.items()]
    is_lifted = isinstance(problem, MarginProblem) and problem.features is not None
    if own.w is None or is_lifted or scene.on_a_line:
        may_jump = isinstance(problem, MarginProblem) and problem.may_jump
        return boundary_marks(scene, f, middle, edges if own.level else None, window, may_jump)
    w = np.append(floats(own.w), -1) if regression else floats(own.w)
    return _lines(window, w, float(floats(own.b)), levels)


def _lines(window: Window, w: Array, b: float, levels: Mapping[float, Role]) -> list[Mark]:
    return [mark for f, role in levels.items() for mark in drawing.line(window, w, b - f, role)]


def _pair(own: Workings) -> list[Mark]:
    if own.pair is None:
        return []
    c, d = ends = floats(own.pair)
    return [
        Path(PAIR, ends),
        Points(PAIR, ends),
        Label(PAIR, c, "your $c$"),
        Label(PAIR, d, "your $d$"),
    ]
