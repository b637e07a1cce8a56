"""Regression as classification: the line that bisects the closest points of Up and Down."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array, spread
from geometry.shift import facing_weights, shifted, tube_edges
from solvers import tolerances
from solvers.closest_points import EMPTY_HULL, ClosestPoints, nearest_mixtures
from solvers.numerics.other_optima import simplest_for_hulls
from solvers.numerics.rounding import without_residue
from solvers.numerics.scaling import Standardised
from solvers.results import NOT_CERTIFIED, UNIQUE, Certificate, Unsolved
from solvers.tubes import Tube, outermost


@dataclass(frozen=True)
class MatchingSvr:
    """The SVR with the bisector's slope. C is None for the flattest line."""

    epsilon: float
    C: float | None
    intercept: float


@dataclass(frozen=True)
class Bisector:
    """The tube's β is Down's weight less Up's, and c − d is δ(−a, 1)."""

    tube: Tube
    hulls: ClosestPoints
    delta: float
    match: MatchingSvr
    """No SVR has a negative ε, so with one here there is no match."""


def shift_line(
    points: Array, epsilon: float, mu: float = 1.0
) -> Bisector | ClosestPoints | Unsolved:
    """The max-margin line between Up and Down at cap μ. If they meet, the point in both."""
    if mu * len(points) < 1 - tolerances.FEASIBLE:
        return EMPTY_HULL
    mu, data = max(mu, 1 / len(points)), Standardised.of(points)
    # Errors are often tiny beside the points' extent, and then so is c − d. So its two parts are
    # written in units of their own: along x, and as a height above the points' trend.
    trend = data.trend * data.slope_unit
    heights = data.t * data.t_unit - trend * data.x * data.x_unit
    unit = max(epsilon, float(heights.std()), tolerances.LEAST_HEIGHT * data.t_unit)
    length = unit / np.hypot(1, trend)

    used = outermost(data) if mu == 1 else np.arange(len(points))
    both, labels = shifted(np.column_stack([data.x, heights / unit])[used], epsilon / unit)
    axes = length * np.array([[1 / data.x_unit, 0], [-trend / unit, 1 / unit]])

    for normal, weights in nearest_mixtures(both, labels, mu, axes):
        up, down = np.zeros((2, len(points)))
        up[used], down[used] = np.split(weights, 2)
        # The normal keeps its digits when the line is steep, which c − d does not.
        pull, lift = (normal / [data.x_unit, unit]).tolist()
        slope = trend - pull / lift if lift and data.x.any() else trend
        # At the least μ both hulls are centroids, one straight above the other.
        centroids = mu * len(points) <= 1 + tolerances.LONG_ROUNDING
        if centroids or abs(slope) <= tolerances.LEVEL * min(data.slope_unit, 1 / data.slope_unit):
            slope = 0.0
        if found := _checked(data, epsilon, mu, up, down, slope, unit):
            return found
    return NOT_CERTIFIED


def _checked(
    data: Standardised, epsilon: float, mu: float, up: Array, down: Array, slope: float, unit: float
) -> Bisector | ClosestPoints | None:
    """No segment between the hulls is shorter than an empty band is wide."""
    x, t = data.x * data.x_unit, data.t * data.t_unit
    p, rise = float((up - down) @ x), float((up - down) @ t + 2 * epsilon)
    residuals, secant = t - slope * x, float(np.hypot(1, slope))
    low, high = (float(weights @ residuals) for weights in facing_weights(residuals, mu))
    gap = 2 * epsilon - (high - low)
    floor = tolerances.TOUCHING * unit / secant + tolerances.LONG_ROUNDING * spread(data.points)
    certificate = Certificate(float(np.hypot(p, rise)), max(gap, 0) / secant, floor)
    meet = gap <= tolerances.TOUCHING * unit
    apart = max(abs(p) / data.x_unit, abs(rise) / max(unit, data.t_unit))
    joined = apart <= tolerances.ROUGH_FEASIBLE
    if not (joined if meet else certificate.passed):
        return None
    weights, others = np.concatenate([up, down]), UNIQUE
    if not meet:
        # Without the shift, which moves each class as a whole, the residuals keep their digits.
        copies, labels = shifted(data.points, 0)
        signed, others = simplest_for_hulls(copies, labels, mu, weights, np.array([-slope, 1]))
        weights = np.abs(signed)
        up, down = np.split(weights, 2)
    c, d = up @ data.points + [0, epsilon], down @ data.points - [0, epsilon]
    hulls = ClosestPoints(weights, c, d, certificate.primal, meet, certificate, others)
    if meet:
        return hulls

    delta = gap / secant**2
    bottom, top = tube_edges(residuals, mu)
    clearance = np.where(down > up, top - residuals, residuals - bottom) / unit
    a, b = slope / data.slope_unit, (low + high) / 2 / data.t_unit
    # Adding 0 turns a −0 into 0.
    beta = np.sign(down - up) * without_residue(np.abs(down - up), clearance) + 0.0
    tube = Tube(*data.restore_line(a, b), epsilon, beta, certificate)
    match = MatchingSvr(
        (top - bottom) / 2,
        mu / delta if mu < 1 else None,
        tube.intercept + (bottom + top - low - high) / 2,
    )
    return Bisector(tube, hulls, delta, match)
