"""Why some points are not the support vectors: solved for them alone, the problem shows it."""

from collections.abc import Sequence

import numpy as np

from solvers.checking.records import Fault
from solvers.exact.answers import ExactMargin, ExactTube
from solvers.exact.gram import dot, exact_points
from teaching.exercises.practice.judging import drawn, workings_of
from teaching.exercises.practice.records import Miss, Practice, Unfinished, hulls_of
from teaching.exercises.questions import Proved
from teaching.worked.notation import number, point, points_that


def miss_of_support(practice: Practice, picked: Sequence[int]) -> Miss | None:
    rows, support = sorted(set(picked)), set(practice.proved.support)
    if not rows or not set(rows) <= set(range(len(practice.scene.points))):
        raise Unfinished("Choose some of the points in the picture.")
    if set(rows) == support:
        return None
    if set(rows) > support:
        # Their solution is the right one, and so is not drawn.
        spare = min(set(rows) - support)
        return Miss(
            f"You have chosen too many. Without ${point(spare)}$ the solution stays the same, so "
            "it is not a support vector."
        )
    alone = practice.solved_with(rows)
    if alone is None:
        return Miss(f"A support vector is missing. {_least_needed(practice, rows)}".strip())
    left_out = [row for row in range(len(practice.scene.points)) if row not in rows]
    faulty, fault = _faults(practice, alone, left_out)
    return Miss(
        f"A support vector is missing. The green solution uses only the points that you chose. "
        f"{fault}",
        drawn(practice, workings_of(alone), [Fault("", np.array(faulty, int))]),
    )


def _least_needed(practice: Practice, rows: list[int]) -> str:
    labels, hulls = practice.scene.labels, practice.hulls
    if not len(labels):
        return ""
    fewest = min(np.count_nonzero(labels[rows] == label) for label in (1, -1))
    if hulls and hulls.mu < 1 and fewest * hulls.mu < 1:
        return f"No weight is above ${number(hulls.mu)}$, so each class needs more than one point."
    return "" if fewest else "Each class has at least one."


def _faults(practice: Practice, alone: Proved, left_out: Sequence[int]) -> tuple[list[int], str]:
    """The points that do not agree with a solution that was found without them."""
    exact, points = alone.exact, exact_points(practice.scene.points)
    if isinstance(exact, ExactMargin):
        rows = [row for row in left_out if practice.scene.labels[row] * exact.f(points[row]) < 1]
        return (
            rows,
            f"{points_that(rows, 'is', 'are')} inside the green margin, or on the wrong side.",
        )
    if isinstance(exact, ExactTube):
        errors = [t - exact.f([x]) for x, t in points]
        rows = [row for row in left_out if abs(errors[row]) > exact.epsilon]
        return rows, f"{points_that(rows, 'is', 'are')} outside the green tube."
    whole, part = practice.hulls, hulls_of(exact)
    assert whole is not None
    assert part is not None
    # In each class, the score of the point with weight that is furthest from the other hull.
    used = [(y, y * s) for y, s, u in zip(part.labels, part.scores, part.weights, strict=True) if u]
    furthest = dict(sorted(used))
    nearer = {
        copy % len(points)
        for copy, (at, y) in enumerate(zip(whole.points, whole.labels, strict=True))
        if y * dot(part.normal, at) < furthest[y]
    }
    rows = sorted(nearer.intersection(left_out))
    return rows, f"{points_that(rows, 'brings', 'bring')} the hulls closer than that."
