"""The line that is to be drawn: two places that it passes through, and why another is wrong."""

from typing import NamedTuple

import numpy as np
import sympy
from sympy import Expr

from figures.text import number as decimal
from figures.text import verbatim
from geometry.exact_arithmetic import exact_number
from geometry.formulas import FormulaError
from solvers.checking.records import Claim
from solvers.exact.answers import ExactMargin, ExactShift, ExactTube
from solvers.exact.gram import Vector, dot, exact_points
from teaching.exercises.practice.judging import drawn, explained
from teaching.exercises.practice.reading import check_size, stands_for, without_thousands
from teaching.exercises.practice.records import Attempt, Miss, Practice, Unfinished
from teaching.exercises.records import Line
from teaching.marks import drawing
from teaching.own_answer.marks import BOUNDARY, BROKEN
from teaching.own_answer.reading import REGRESSION_NAMES, coordinate_names, typed_line
from teaching.own_answer.reasons import fault_sentence
from teaching.worked.notation import in_words, indexed, point


class Holder(NamedTuple):
    """A point, or a copy of one, that holds the line in place."""

    name: str
    at: Vector
    side: int


def holders(practice: Practice) -> list[Holder]:
    """Of a tube, a point on each edge. Otherwise a corner, and the ends of the edge it faces."""
    exact, hulls, points = practice.exact, practice.hulls, exact_points(practice.scene.points)
    if isinstance(exact, ExactTube):
        rows = practice.proved.support
        return [Holder(point(row), points[row], int(sympy.sign(exact.g[row]))) for row in rows]
    if hulls:
        rows = tuple(row for row, weight in enumerate(hulls.weights) if weight)
        found = [Holder(name_of(practice, r), hulls.points[r], hulls.labels[r]) for r in rows]
    else:
        assert isinstance(exact, ExactMargin)
        rows = tuple(row for row, margin in enumerate(exact.margins) if margin == 1)
        found = [Holder(point(row), points[row], exact.labels[row]) for row in rows]
    return sorted(found, key=lambda one: sum(other.side == one.side for other in found))


def name_of(practice: Practice, row: int) -> str:
    """Of a point of the hulls, as the worked solution has it."""
    if not isinstance(practice.exact, ExactShift):
        return point(row)
    copy, original = divmod(row, len(practice.scene.points))
    return indexed("UD"[copy], original)


def places_on_line(practice: Practice) -> list[Vector]:
    """Two that lie on half units, and so can be reached by a grip."""
    exact, held = practice.exact, holders(practice)
    if isinstance(exact, ExactTube):
        return [(each.at[0], each.at[1] - each.side * exact.epsilon) for each in held]
    corner, *ends = held
    return [tuple((p + q) / 2 for p, q in zip(corner.at, end.at, strict=True)) for end in ends]


def miss_of_line(practice: Practice, right: Line, attempt: Attempt) -> Miss | None:
    text = attempt.equation.strip()
    own = _typed(practice, text) if text else _through(attempt)
    if _is_same(own, right, text):
        return None
    w, b = np.array(own.normal, float), float(own.offset)
    marks = drawing.line(practice.window, w, b, BOUNDARY)
    if text and _is_same(Line(own.normal[::-1], own.offset), right, text):
        across, up = ("x_1", "x_2") if len(practice.scene.labels) else REGRESSION_NAMES
        return Miss(
            f"${across}$ and ${up}$ are swapped. ${across}$ goes across, and ${up}$ up.", marks
        )
    if not len(practice.scene.labels) and own.normal[1] == 0:
        return Miss("Your line is vertical. A fit must give one $t$ for each $x$.", marks)
    if isinstance(practice.exact, ExactTube | ExactMargin) and not any(practice.slack):
        said = explained(practice, _claim(practice, own))
        workings = said.verdict.workings
        marks = drawn(practice, workings, said.faults)
        if said.faults:
            return Miss(" ".join(fault_sentence(f, workings, "line") for f in said.faults), marks)
    if isinstance(practice.exact, ExactTube):
        return Miss("Your tube holds every point, but a flatter one does too.", marks)
    reason, at_fault = _unevenly_held(practice, own)
    rings = drawing.support_rings(np.array(at_fault, float), np.ones(len(at_fault)), BROKEN, 1.15)
    return Miss(reason, [*marks, *rings])


def _through(attempt: Attempt) -> Line:
    if len(set(attempt.grips)) != 2:
        raise Unfinished("Drag the two grips on to your line, or type its equation.")
    start, end = (tuple(map(exact_number, grip)) for grip in attempt.grips)
    normal = end[1] - start[1], start[0] - end[0]
    return Line(normal, -dot(normal, start))


def _typed(practice: Practice, text: str) -> Line:
    has_classes = len(practice.scene.labels) > 0
    names = coordinate_names(practice.scene) if has_classes else REGRESSION_NAMES
    try:
        claim = typed_line(without_thousands(text), names)
    except FormulaError as error:
        raise Unfinished(f"In the equation: {verbatim(str(error))}") from error
    assert claim.w is not None
    normal = tuple(claim.w) if has_classes else (claim.w[0], sympy.S.NegativeOne)
    check_size([*normal, claim.b])
    return Line(normal, claim.b)


def _is_same(own: Line, right: Line, text: str) -> bool:
    """At any scale. Typed decimals may be rounded."""
    typed, wanted = ([*line.normal, line.offset] for line in (own, right))
    ratios = [
        mine / its for mine, its in zip(own.normal, right.normal, strict=True) if mine and its
    ]
    return any(
        all(stands_for(mine, scale * its, text) for mine, its in zip(typed, wanted, strict=True))
        for scale in (1, -1, *ratios)
        if abs(scale) > 1e-6
    )


def _claim(practice: Practice, own: Line) -> Claim:
    if len(practice.scene.labels):
        return Claim("equation", np.array(own.normal, object), own.offset, is_line=True)
    across, up = own.normal
    return Claim("equation", np.array([-across / up], object), -own.offset / up)


def _unevenly_held(practice: Practice, own: Line) -> tuple[str, list[Vector]]:
    """Only the right line has the corner on one side and the edge on the other, all equally far."""
    held = corner, *ends = holders(practice)
    heights: list[Expr] = [dot(own.normal, each.at) + own.offset for each in held]
    for end, height in zip(ends, heights[1:], strict=True):
        if height * heights[0] >= 0:
            reason = f"Your line must pass between ${corner.name}$ and ${end.name}$."
            return reason, [corner.at, end.at]
    length = float(dot(own.normal, own.normal)) ** 0.5
    distances = [abs(float(height)) / length for height in heights]
    near, far = (pick(range(len(held)), key=distances.__getitem__) for pick in (min, max))
    sizes = [decimal(distances[each], 3) for each in (near, far)]
    reason = (
        f"{in_words(sorted(each.name for each in held))} must be equally far from the line. "
        f"But ${held[near].name}$ is nearer to yours than ${held[far].name}$"
    )
    reason += f": {sizes[0]} against {sizes[1]}." if sizes[0] != sizes[1] else "."
    if heights[1] == heights[2]:
        reason = f"Your line has the right direction. {reason}"
    return reason, [held[near].at, held[far].at]
