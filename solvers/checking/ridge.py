"""The verdict on the α of a Gaussian process's mean, which must solve (aK + s²I)α = t."""

from contextlib import suppress

import numpy as np

from geometry.arrays import Array
from solvers.checking.arithmetic import exactly, floats, size, tidy
from solvers.checking.records import NEARLY, Claim, Fault, Verdict, Workings
from solvers.exact.gram import ExactGram, NotExact, exact_points
from solvers.problems import RidgeProblem

SYSTEM = "t − f(x) = s²α"


def judge_ridge(
    problem: RidgeProblem, best: Array | None, claim: Claim, tolerance: float
) -> Verdict:
    x, convert, gram = problem.points[:, :1], floats, None
    if claim.numbers().dtype == object:
        with suppress(NotExact):
            gram = np.array(ExactGram(exact_points(x), problem.kernel).matrix(), dtype=object)
            convert = exactly
    claim = claim.converted(convert)
    alpha, t = claim.numbers(), convert(problem.points[:, 1])
    fitted = tidy(convert(problem.signal) * ((problem.kernel(x) if gram is None else gram) @ alpha))
    residuals = tidy(t - fitted - convert(problem.noise) * alpha)
    workings = Workings(
        kind="dual",
        # αᵀt − ½αᵀ(aK + s²I)α
        objective=tidy(alpha @ (t + residuals) / 2),
        f=lambda at: problem.signal * problem.kernel(at, x) @ floats(alpha),
        decision=fitted,
        errors=t - fitted,
    )
    misses = np.abs(floats(residuals)) / (size(t) or 1)
    broken = np.flatnonzero(misses > tolerance)
    faults = [Fault(SYSTEM, broken)] if len(broken) else []
    if best is None:
        return Verdict(claim=claim, workings=workings, faults=faults)
    is_exact = gram is not None and not misses.any()
    return Verdict(
        claim=claim,
        workings=workings,
        faults=faults,
        optimal=not faults,
        exact=is_exact,
        nearly=bool(tolerance < misses.max() <= NEARLY * tolerance),
        optimum=workings.objective if is_exact else float(best @ floats(t)) / 2,
    )
