"""The verdict on one claim about the ε-shift: its line, or the closest points of Up and Down."""

from dataclasses import replace

import numpy as np

from geometry.arrays import Array
from geometry.shift import DOWN, UP
from solvers import tolerances
from solvers.checking.arithmetic import (
    Number,
    Numbers,
    exactly,
    floats,
    positive_part,
    root,
    size,
    tidy,
)
from solvers.checking.hulls import Hulls, best_pair, judge_hulls
from solvers.checking.records import NEARLY, Claim, Slip, Verdict, Workings
from solvers.checking.svm import target_height
from solvers.exact.answers import ExactShift
from solvers.problems import ShiftProblem


def judge_shift(
    problem: ShiftProblem,
    weights: Array | None,
    exact: ExactShift | None,
    claim: Claim,
    tolerance: float,
) -> Verdict:
    convert = exactly if claim.numbers().dtype == object else floats
    points, epsilon = convert(problem.points), convert(problem.epsilon)
    sides = np.repeat([UP, DOWN], len(points))
    copies = np.vstack([points, points]) + np.outer(sides, [0, 1]) * epsilon
    hulls, exact_hulls = Hulls(copies, sides, convert(problem.mu)), exact.hulls if exact else None
    if claim.w is None:
        verdict = judge_hulls(hulls, weights, exact_hulls, claim, tolerance)
        pair = verdict.workings.pair
        workings = Workings(kind="distance", objective=verdict.workings.objective, pair=pair)
        if pair is not None and (line := _bisector(pair)):
            workings = _with_line(workings, points, epsilon, *line)
        faults = [f._replace(rows=np.unique(f.rows % len(points))) for f in verdict.faults]
        return replace(verdict, workings=workings, faults=faults)

    slope, intercept = claim.w[0], claim.b
    strip = Workings(kind="strip", objective=hulls.strip(np.array([-slope, convert(1.0)])))
    verdict = Verdict(claim=claim, workings=_with_line(strip, points, epsilon, slope, intercept))
    if weights is None:
        return verdict
    c, d = best = best_pair(hulls, weights, exact_hulls)
    if (line := _bisector(best)) is None:
        return verdict
    x, height = points[:, 0], target_height(problem.points, problem.epsilon)
    best_slope, best_intercept = line
    level_slope = height / (float(np.ptp(floats(x))) or 1)
    steepness = (
        size(best_slope) if size(best_slope) > tolerances.LEVEL * level_slope else level_slope
    )
    tilt = size(slope - best_slope) / steepness
    miss = max(tilt, size((slope - best_slope) * x + intercept - best_intercept) / height)
    only_b = tilt <= tolerance / 10 and miss > tolerance
    return replace(
        verdict,
        slips=[Slip("b", tidy(intercept - best_intercept))] if only_b else [],
        optimal=miss <= tolerance,
        exact=exact is not None and miss == 0,
        nearly=tolerance < miss <= NEARLY * tolerance,
        optimum=root(tidy((c - d) @ (c - d))),
    )


def _bisector(pair: Numbers) -> tuple[Number, Number] | None:
    """Its slope and its intercept. None if it is upright, or if c = d."""
    (across, up), (x, t) = tidy(pair[0] - pair[1]), (pair[0] + pair[1]) / 2
    if not size(up):
        return None
    return tidy(-across / up), tidy(t + across / up * x)


def _with_line(
    workings: Workings, points: Numbers, epsilon: Number, slope: Number, intercept: Number
) -> Workings:
    fitted = tidy(slope * points[:, 0] + intercept)
    errors = points[:, 1] - fitted
    return replace(
        workings,
        f=lambda at: float(slope) * at[:, 0] + float(intercept),
        w=np.array([slope]),
        b=intercept,
        norm=abs(slope),
        level=float(epsilon),
        decision=fitted,
        errors=errors,
        slack=positive_part(errors - epsilon) + positive_part(-errors - epsilon),
    )
