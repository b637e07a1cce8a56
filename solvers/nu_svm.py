"""The ν-SVM, as the soft margin at the C that has Σαᵢ = νΣCᵢ.

The search runs over a checked solver, so it serves any kernel. The share Σαᵢ/ΣCᵢ falls as C
grows, and is piecewise linear in 1/C.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np
import scipy  # It loads `optimize`, which is slow, only when that is used.

from geometry.arrays import Array, Integers, Mask, round_up
from solvers.core import Status, chopped

_MOST_DECADES = 40
# Reduced hulls this close, against the spread of the points, meet.
_MEETING = 1e-6
# How exactly the share is met: at first, and again if that leaves an α which may truly be 0.
_CLOSE, _EXACT = 1e-9, 1e-14


class Fit(Protocol):
    @property
    def alpha(self) -> Array: ...
    @property
    def decision(self) -> Array: ...
    @property
    def width(self) -> float: ...


Found = TypeVar("Found", bound=Fit)


class AtPenalty(NamedTuple, Generic[Found]):
    C: float
    fit: Found


class _Stopped(Exception):
    def __init__(self, status: Status) -> None:
        self.status = status


def largest_nu(labels: Integers, weights: Array) -> float:
    """At this ν, the lighter class's reduced hull is its centroid."""
    return float(2 * min(weights[labels > 0].sum(), weights[labels < 0].sum()) / weights.sum())


def nu_svm(
    fit_at: Callable[[float], Found | Status],
    labels: Integers,
    weights: Array,
    nu: float,
    spread: float,
    guess: float | None = None,
) -> AtPenalty[Found] | Status:
    """`fit_at(C)` solves with Cᵢ = C·weightᵢ, on points with this `spread` in feature space.

    "empty" if ν leaves a class no reduced hull, and "flat" if the reduced hulls meet.
    """
    if len(np.unique(labels)) < 2:
        return "incomplete"
    if nu > largest_nu(labels, weights) * (1 + 1e-9):
        return "empty"
    if spread == 0:
        return "flat"
    latest: list[AtPenalty[Found]] = []

    def solved(C: float) -> Found:
        if not latest or latest[0].C != C:
            if isinstance(fit := fit_at(C), str):
                raise _Stopped(fit)
            latest[:] = [AtPenalty(C, fit)]
        return latest[0].fit

    @cache
    def excess(inverse: float) -> float:
        fit = solved(1 / inverse)
        total = float(fit.alpha.sum())
        share = total * inverse / (nu * float(weights.sum())) - 1
        # A larger C only lets the hulls grow. They are 2‖w‖/Σα apart.
        if share > -1e-9 and 4 / (fit.width * total) < _MEETING * spread:
            raise _Stopped("flat")
        return share

    def search(start: float, tolerance: float) -> AtPenalty[Found]:
        C = 1 / _root(lambda at: float(chopped(excess(at), 1, tolerance)), start, tolerance)
        margins = labels * solved(C).decision
        level = np.mean([_margin_level(margins, weights, labels == y, nu) for y in (1, -1)])
        C = C if abs(level - 1) < 100 * tolerance else C / float(level)
        return AtPenalty(C, solved(C))

    try:
        found = search(1 / guess if guess else spread**2, _CLOSE)
    except _Stopped as stopped:
        return stopped.status
    if _has_tiny_alpha(found.fit):
        with suppress(_Stopped):
            again = search(1 / found.C, _EXACT)
            found = found if _has_tiny_alpha(again.fit) else again
    share = found.fit.alpha.sum() / (found.C * weights.sum())
    return found if abs(share / nu - 1) < 1e-5 else "failed"


def working_nu(
    fit_at: Callable[[float], Found | Status], labels: Integers, weights: Array, spread: float
) -> float | Status:
    """A ν that was tried and gave a boundary, or "flat" if none can. The arguments are `nu_svm`'s.

    The largest ν leaves the smallest hulls. It is rounded down, if that works too.
    """
    largest = largest_nu(labels, weights)
    status: Status = "failed"
    for nu in dict.fromkeys([-round_up(-largest, 3), largest]):
        found = nu_svm(fit_at, labels, weights, nu, spread)
        if not isinstance(found, str):
            return nu
        status = found
    return status


def _has_tiny_alpha(fit: Fit) -> bool:
    return bool(((fit.alpha > 0) & (fit.alpha < 1e-6 * fit.alpha.max())).any())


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
    raise _Stopped("failed")


def _margin_level(margins: Array, weights: Array, members: Mask, nu: float) -> float:
    """The yf(x) of one class's margin line. If it is free between two points, it is midway."""
    order = np.argsort(margins[members])
    passed = np.cumsum(weights[members][order]) / (nu * weights.sum() / 2)
    ranks = np.minimum(np.searchsorted(passed, [1 - 1e-9, 1 + 1e-9]), len(order) - 1)
    return float(margins[members][order][ranks].mean())
