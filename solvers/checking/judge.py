"""One verdict on all that someone claims about a problem."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from solvers.checking.arithmetic import exactly, floats, is_workable
from solvers.checking.hulls import Hulls, judge_hulls
from solvers.checking.machines import judge_machine
from solvers.checking.records import TOLERANCE, Claim, Verdict
from solvers.checking.ridge import judge_ridge
from solvers.checking.shift import judge_shift
from solvers.exact.answers import ExactAnswer
from solvers.exact.proofs import MOST_POINTS
from solvers.problems import (
    HullProblem,
    MarginProblem,
    Optimisation,
    Problem,
    RidgeProblem,
    ShiftProblem,
)


def is_standard(problem: Problem) -> bool:
    """Whether `judge` takes it: linear slack, margins at ±1, and no point held out."""
    if not isinstance(problem, MarginProblem):
        return True
    return problem.slack == "linear" and not problem.unit_normal and bool(problem.training.all())


def judge(
    found: Optimisation,
    claims: Sequence[Claim],
    exact: ExactAnswer | None = None,
    tolerance: float = TOLERANCE,
    in_fractions: bool = True,
) -> Verdict:
    """There must be a claim, of the right lengths, and the points that the problem needs.

    Small problems are worked out `in_fractions`. Only with `exact` can a claim be proved right.
    """
    in_fractions = in_fractions and len(found.problem.points) <= MOST_POINTS
    verdicts = {
        claim.part: _judge_one(found, claim, exact, tolerance, in_fractions)
        for claim in claims
        if claim.multipliers is not None
    }
    borrowers = {c.part for c in claims if c.w is not None and c.b is None and verdicts}
    for claim in claims:
        if claim.multipliers is None:
            lacks_b = claim.part in borrowers
            whole = replace(claim, b=verdicts["multipliers"].workings.b) if lacks_b else claim
            verdicts[claim.part] = _judge_one(found, whole, exact, tolerance, in_fractions)
    each = [verdicts[claim.part] for claim in claims]
    # A w that took its b from wrong multipliers is not to blame for that b.
    wrong = (verdict for verdict in each if not verdict.optimal)
    shown = min(wrong, key=lambda verdict: verdict.claim.part in borrowers, default=each[0])
    return replace(
        shown,
        exact=all(verdict.exact for verdict in each),
        right_parts=[other.claim.part for other in each if other.optimal and other is not shown],
        # Where the optimum is not unique, two right answers need not be the same.
        contradictions=[
            (one, other)
            for one, other in combinations(each, 2)
            if not ((one.optimal and other.optimal) or _agree(found.problem, one, other, tolerance))
        ],
    )


def _judge_one(
    found: Optimisation, claim: Claim, exact: Any, tolerance: float, in_fractions: bool
) -> Verdict:
    """`exact` is of the kind that goes with the problem."""
    problem, multipliers = found.problem, found.multipliers
    from_nu = isinstance(problem, MarginProblem) and problem.from_nu
    if in_fractions and not (from_nu or claim.f) and is_workable(claim.numbers()):
        convert = exactly
    else:
        convert, exact = floats, None
    claim = claim.converted(convert)
    if isinstance(problem, HullProblem):
        hulls = Hulls(convert(problem.points), problem.labels, convert(problem.mu))
        return judge_hulls(hulls, multipliers, exact, claim, tolerance)
    if isinstance(problem, ShiftProblem):
        return judge_shift(problem, multipliers, exact, claim, tolerance)
    if isinstance(problem, RidgeProblem):
        return judge_ridge(problem, multipliers, claim, tolerance)
    return judge_machine(problem, multipliers, exact, claim, tolerance)


def _agree(problem: Problem, one: Verdict, other: Verdict, tolerance: float) -> bool:
    first, second = one.workings, other.workings
    if first.pair is not None and second.pair is not None:
        apart = np.abs(floats(first.pair) - floats(second.pair)).max()
        return bool(apart <= 2 * tolerance * float(floats(first.objective)))
    if first.w is None or second.w is None:
        return True
    w, v, f, g = map(floats, (first.w, second.w, first.decision, second.decision))
    if (
        w.any()
        and v.any()
        and (one.claim.is_line or other.claim.is_line or isinstance(problem, HullProblem))
    ):
        factor = np.copysign(np.linalg.norm(w) / np.linalg.norm(v), w @ v)
        v, g = factor * v, factor * g
    same_w = np.linalg.norm(w - v) <= 2 * tolerance * np.linalg.norm(w)
    # w and the multipliers share one b, and a pair's bisector need not be the primal's line.
    if "equation" not in (one.claim.part, other.claim.part) or "distance" in (
        first.kind,
        second.kind,
    ):
        return bool(same_w)
    return bool(same_w and np.abs(f - g).max() <= 2 * tolerance * np.abs(f).max())
