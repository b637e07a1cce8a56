"""The picture of leave-one-out: the essential points, and the boundary without each point."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Role
from figures.view import HoverMarks, Panel
from geometry.lines import line_in
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.functions import Hyperplane
from solvers.leave_one_out import Effect, Function, LeaveOneOut, Removal, side_by_side, without
from teaching.cache import cached
from teaching.marks.decision import boundaries, boundary_marks
from teaching.marks.drawing import places

ESSENTIAL = Role("essential", "essential points", "accent-diamond")
WITHOUT = Role("without", "", "accent-dashed")
_POINTED_AT = replace(WITHOUT, look="accent")
# Under the solution's own line, where dashes of the same width would hardly show.
_UNMOVED = replace(WITHOUT, look="link")
_REMARKS = {
    Effect.NONE: "without point # the solution stays",
    Effect.RESCALED: "without point # only the margin changes",
    Effect.MOVED: "without point # the boundary moves",
    Effect.CHANGED: "without point # the solution changes",
    Effect.ONE_CLASS: "without point # only one class is left",
}


def essential_marks(work: LeaveOneOut) -> list[Mark]:
    rows = work.essential
    return [Points(ESSENTIAL, places(work.problem.points[rows]))] if len(rows) else []


def hover_marks(scene: Scene, plane: Panel, work: LeaveOneOut) -> list[HoverMarks]:
    """For every point. Those of which the same is shown and said share an entry."""
    if WITHOUT.name in scene.hidden:
        return []
    functions = {row: each.f for row, each in work.removals.items() if each.f}
    curves = _boundaries(scene, plane, work, list(functions.values()), _POINTED_AT)
    drawn = dict(zip(functions, curves, strict=True))
    entries, alike = [], defaultdict[tuple[str, bool], list[int]](list)
    cases = zip(work.effects, work.problem.training, work.wrong, strict=True)
    for row, (effect, training, wrong) in enumerate(cases):
        text = _outcome(_remark(plane, work, effect, training, "#"), effect, wrong)
        if row in drawn:
            entries.append(HoverMarks(WITHOUT, [row], text, drawn[row]))
        else:
            alike[text, effect is Effect.NONE].append(row)
    for (text, stays), rows in alike.items():
        entries.append(HoverMarks(WITHOUT, rows, text, _unmoved(plane) if stays else []))
    return entries


def chosen_marks(scene: Scene, plane: Panel, work: LeaveOneOut, row: int) -> list[Mark]:
    """The boundary without one point, as marks of the panel itself, which figures have too."""
    removal = work.removals.get(row)
    if removal is None or removal.effect is Effect.NONE:
        marks: list[Mark] = [replace(m, role=WITHOUT, boldness=3) for m in _unmoved(plane)]
    else:
        f = removal.f if work.keeps_functions else _solved_again(scene, work, row)
        marks = _boundaries(scene, plane, work, [f], WITHOUT)[0] if f else []
    # Without the point's number, since the pictures of a sweep share a legend.
    title = "with one point left out" if marks else ""
    marks.append(Label(WITHOUT, places(scene.points)[row], "left out"))
    return [replace(mark, role=replace(mark.role, title=title)) for mark in marks]


def remark(plane: Panel, work: LeaveOneOut, row: int) -> str:
    """What becomes of the solution without a point."""
    return _remark(plane, work, work.effects[row], work.problem.training[row], str(row + 1))


def outcome(plane: Panel, work: LeaveOneOut, row: int) -> str:
    """The same, and how the point is then classified."""
    return _outcome(remark(plane, work, row), work.effects[row], work.wrong[row])


def _remark(plane: Panel, work: LeaveOneOut, effect: Effect, training: bool, number: str) -> str:
    if not training:
        return phrase("point # is held out already", number)
    key = _REMARKS[effect]
    if effect is Effect.NONE and any(map(_is_boundary, plane.marks)):
        key = "without point # the boundary stays"
    text = phrase(key, number)
    # Deleting the point would keep ν instead, and so change C.
    return phrase("at the same C, *", text) if work.problem.from_nu else text


def _outcome(text: str, effect: Effect, wrong: bool) -> str:
    if wrong:
        return phrase("*, and the point is misclassified", text)
    if effect is Effect.NONE:
        return text
    return phrase("*, and the point is classified correctly", text)


def _is_boundary(mark: Mark) -> bool:
    return isinstance(mark, Path) and mark.role.name == roles.BOUNDARY.name and mark.at.size > 0


def _unmoved(plane: Panel) -> list[Mark]:
    return [Path(_UNMOVED, m.at) for m in plane.marks if isinstance(m, Path) and _is_boundary(m)]


def _solved_again(scene: Scene, work: LeaveOneOut, row: int) -> Function | None:
    """One of many functions that were not kept. A gesture does not wait for it."""
    assert work.whole
    solve, arguments = cached(without), (work.problem, work.whole, row)
    found = solve.known(*arguments) if scene.quick else solve(*arguments)
    return found.f if isinstance(found, Removal) else None


def _boundaries(
    scene: Scene, plane: Panel, work: LeaveOneOut, functions: Sequence[Function], role: Role
) -> list[list[Mark]]:
    window = plane.window
    if scene.on_a_line:
        may_jump = work.problem.may_jump
        return [boundary_marks(scene, f, role, window=window, may_jump=may_jump) for f in functions]
    straight = [f for f in functions if isinstance(f, Hyperplane)]
    if len(straight) == len(functions):
        curves = [[line_in(window, f.w, f.b)] for f in straight]
    else:
        with np.errstate(all="ignore"):
            curves = boundaries(window, side_by_side(functions), scene.quick, scene.points)
    return [[Path(role, curve) for curve in own if len(curve)] for own in curves]
