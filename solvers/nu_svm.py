"""The ν-SVM, as the soft margin at the C that has Σαᵢ = νΣCᵢ.

The search runs over a checked solver, so it serves any kernel. The share Σαᵢ/ΣCᵢ falls as C
grows, and is piecewise linear in 1/C.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Generic, NamedTuple

import numpy as np
import scipy  # It loads `optimize`, which is slow, only when that is used.

from geometry.arrays import Array, Integers, Mask, round_up
from solvers import tolerances
from solvers.classifier import Classifier, Function
from solvers.numerics.hinge import has_both_classes
from solvers.numerics.rounding import snap_to_zero
from solvers.results import ONE_CLASS, Unsolved

_MOST_DECADES = 40
_NOT_FOUND = Unsolved("failed", "No C was found that gives this ν.")
_HULLS_MEET = Unsolved("flat", "The reduced hulls meet, so w is 0.")


class AtPenalty(NamedTuple, Generic[Function]):
    C: float
    fit: Classifier[Function]


class _Stopped(Exception):
    """Ends the search from inside the root finder."""

    def __init__(self, unsolved: Unsolved) -> None:
        self.unsolved = unsolved


def largest_nu(labels: Integers, weights: Array) -> float:
    """At this ν, the lighter class's reduced hull is its centroid."""
    return float(2 * min(weights[labels > 0].sum(), weights[labels < 0].sum()) / weights.sum())


def nu_svm(
    fit_at: Callable[[float], Classifier[Function] | Unsolved],
    labels: Integers,
    weights: Array,
    nu: float,
    spread: float,
    guess: float | None = None,
) -> AtPenalty[Function] | Unsolved:
    """`fit_at(C)` solves with Cᵢ = C·weightᵢ, on points with this `spread` in feature space.

    "empty" if ν leaves a class no reduced hull, and "flat" if the reduced hulls meet.
    """
    if not has_both_classes(labels):
        return ONE_CLASS
    if nu > largest_nu(labels, weights) * (1 + tolerances.FEASIBLE):
        return Unsolved("empty", "ν is so large that a reduced hull has no points.")
    if spread == 0:
        return _HULLS_MEET
    latest: list[AtPenalty[Function]] = []

    def solved(C: float) -> Classifier[Function]:
        if not latest or latest[0].C != C:
            if isinstance(fit := fit_at(C), Unsolved):
                raise _Stopped(fit)
            latest[:] = [AtPenalty(C, fit)]
        return latest[0].fit

    @cache
    def excess(inverse: float) -> float:
        fit = solved(1 / inverse)
        total = float(fit.alpha.sum())
        share = total * inverse / (nu * float(weights.sum())) - 1
        # A larger C only lets the hulls grow. They are 2‖w‖/Σα apart.
        if share > -tolerances.NU_CLOSE and 2 * fit.norm / total < tolerances.NU_MEETING * spread:
            raise _Stopped(_HULLS_MEET)
        return share

    def search(start: float, tolerance: float) -> AtPenalty[Function]:
        C = 1 / _root(lambda at: float(snap_to_zero(excess(at), 1, tolerance)), start, tolerance)
        margins = solved(C).margins
        level = np.mean([_margin_level(margins, weights, labels == y, nu) for y in (1, -1)])
        C = C if abs(level - 1) < 100 * tolerance else C / float(level)
        return AtPenalty(C, solved(C))

    try:
        found = search(1 / guess if guess else spread**2, tolerances.NU_CLOSE)
    except _Stopped as stopped:
        return stopped.unsolved
    if _has_tiny_alpha(found.fit):
        with suppress(_Stopped):
            again = search(1 / found.C, tolerances.NU_EXACT)
            found = found if _has_tiny_alpha(again.fit) else again
    share = found.fit.alpha.sum() / (found.C * weights.sum())
    return found if abs(share / nu - 1) < tolerances.ACCEPTED_ERROR else _NOT_FOUND


def working_nu(
    fit_at: Callable[[float], Classifier[Function] | Unsolved],
    labels: Integers,
    weights: Array,
    spread: float,
) -> float | Unsolved:
    """A ν that was tried and gave a boundary, or "flat" if none can. The arguments are `nu_svm`'s.

    The largest ν leaves the smallest hulls. It is rounded down, if that works too.
    """
    largest = largest_nu(labels, weights)
    unsolved = _NOT_FOUND
    for nu in dict.fromkeys([-round_up(-largest, 3), largest]):
        found = nu_svm(fit_at, labels, weights, nu, spread)
        if not isinstance(found, Unsolved):
            return nu
        unsolved = found
    return unsolved


def _has_tiny_alpha(fit: Classifier[Function]) -> bool:
    return bool(((fit.alpha > 0) & (fit.alpha < tolerances.ROUGH_RESIDUE * fit.alpha.max())).any())


def _root(rising: Callable[[float], float], start: float, tolerance: float) -> float:
    factor = 0.1 if rising(start) > 0 else 10.0
    for _ in range(_MOST_DECADES):
        if rising(start) == 0:
            return start
        if rising(start) * rising(start * factor) < 0:
            ends = sorted([start, start * factor])
            step = tolerance / 1000 * ends[0]
            return float(scipy.optimize.brentq(rising, *ends, xtol=step, maxiter=60, disp=False))
        start *= factor
    raise _Stopped(_NOT_FOUND)


def _margin_level(margins: Array, weights: Array, members: Mask, nu: float) -> float:
    """The yf(x) of one class's margin line. If it is free between two points, it is midway."""
    order = np.argsort(margins[members])
    passed = np.cumsum(weights[members][order]) / (nu * weights.sum() / 2)
    around_one = [1 - tolerances.FEASIBLE, 1 + tolerances.FEASIBLE]
    ranks = np.minimum(np.searchsorted(passed, around_one), len(order) - 1)
    return float(margins[members][order][ranks].mean())
