"""The usual slips in writing an SVM or a tube. Each is named only if it is really there."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from solvers.checking.records import Claim, Slip
from solvers.checking.svm import ABOVE_C, NEGATIVE, Candidate, Svm


def margin_slips(svm: Svm, claim: Claim, given: Candidate, tolerance: float) -> list[Slip]:
    if given.alpha is not None and not given.alpha.any():
        return [Slip("alpha-zero")]
    if not svm.has_bias and abs(given.b) > tolerance:
        return [Slip("b", case="origin")]
    if (alpha := given.alpha) is not None and (alpha < 0).any():
        if (alpha <= 0).all():
            return [Slip("alpha-negative", case="all")]
        one_sign = len(set(np.sign(alpha * svm.labels)) - {0}) == 1
        if one_sign and not svm.imbalance(svm.from_alpha(np.abs(alpha)), tolerance):
            return [Slip("alpha-times-y")]
    if claim.is_line:
        return _parallel(svm, given, tolerance)
    mended = _mended(svm, claim, given, tolerance) or _bias(svm, claim, given, tolerance)
    return [*broken_constraints(svm, given, tolerance), *mended]


def tube_slips(svm: Svm, claim: Claim, given: Candidate, tolerance: float) -> list[Slip]:
    if given.alpha is not None:
        mirrored = np.roll(given.alpha, len(given.alpha) // 2)
        if svm.distance(given) > tolerance and svm.is_optimal(svm.from_alpha(mirrored), tolerance):
            return [Slip("beta-sign")]
    return [*broken_constraints(svm, given, tolerance), *_bias(svm, claim, given, tolerance)]


def broken_constraints(svm: Svm, given: Candidate, tolerance: float) -> Iterator[Slip]:
    """Those of the dual, which can be seen without the optimum."""
    if given.alpha is None:
        return
    broken = svm.violations(given, tolerance)
    if total := svm.imbalance(given, tolerance):
        yield Slip("alpha-sum", total)
    if ABOVE_C in broken:
        yield Slip("alpha-above-C")
    if NEGATIVE in broken:
        yield Slip("alpha-negative")


def _mended(svm: Svm, claim: Claim, given: Candidate, tolerance: float) -> list[Slip]:
    """The fewest changes of sign and scale that make the answer optimal."""
    weights, b, alpha, _ = given
    ratio = svm.norm(weights) / svm.norm(svm.best.weights) or 1
    slips = Slip("b-sign"), Slip("classes-swapped"), Slip("scale", ratio)
    for made in sorted(product((False, True), repeat=len(slips)), key=sum):
        flipped, swapped, rescaled = made
        if swapped and alpha is not None:
            continue  # α is the same either way.
        if rescaled and abs(ratio - 1) <= tolerance:
            continue  # That is rounding, and no other scale.
        factor = (-1 if swapped else 1) / (ratio if rescaled else 1)
        own_b = None if claim.b is None else factor * (-b if flipped else b)
        if alpha is None:
            mended = Candidate(factor * weights, own_b or 0.0)
        else:
            mended = svm.from_alpha(factor * alpha, own_b)
        if svm.is_optimal(mended, tolerance):
            return [slip for slip, used in zip(slips, made, strict=True) if used]
    return []


def _bias(svm: Svm, claim: Claim, given: Candidate, tolerance: float) -> list[Slip]:
    if claim.b is not None and svm.is_optimal(given._replace(b=svm.best.b), tolerance):
        return [Slip("b", given.b - svm.best.b)]
    return []


def _parallel(svm: Svm, given: Candidate, tolerance: float) -> list[Slip]:
    """Among points with one coordinate, every boundary is parallel to every other."""
    own, best = (each.weights / svm.norm(each.weights) for each in (given, svm.best))
    tilt = min(np.linalg.norm(own - best), np.linalg.norm(own + best))
    return [Slip("offset")] if len(own) > 1 and tilt <= tolerance / 10 else []
