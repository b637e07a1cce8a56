"""Regression as classification: the line that bisects the closest points of Up and Down."""

from dataclasses import dataclass

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, spread
from geometry.shift import facing_weights, tube_edges
from solvers.closest_points import ClosestPoints
from solvers.core import TOUCHING, Certificate, Status, multipliers, run, value
from solvers.posing import Data, posed
from solvers.tubes import Standardised, Tube, support_only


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


def shift_line(points: Array, epsilon: float, mu: float = 1.0) -> Bisector | ClosestPoints | Status:
    """The max-margin line between Up and Down at cap μ. If they meet, the point in both."""
    if mu * len(points) < 1 - 1e-9:
        return "empty"
    mu, data = max(mu, 1 / len(points)), Standardised.of(points)
    # Errors are often tiny beside the points' extent, and then so is c − d. So its two parts are
    # written in units of their own: along x, and as a height above the points' trend.
    trend = float(np.mean(data.x * data.t)) * data.slope_unit
    heights = data.t * data.t_unit - trend * data.x * data.x_unit
    unit = max(epsilon, float(heights.std()), 1e-6 * data.t_unit)
    length = unit / np.hypot(1, trend)

    used = data.outermost() if mu == 1 else np.arange(len(points))
    rows = np.array([data.x, heights / unit])[:, used]
    to_rows = length * np.array([[1 / data.x_unit, 0], [-trend / unit, 1 / unit]])
    apart = [0, 2 * epsilon / unit]

    # The square places c and d more exactly; the plain norm resolves hulls that nearly touch.
    for squared in (True, False):
        problem, u, v = posed(_shortest, rows, apart, to_rows, mu, capped=mu < 1, squared=squared)
        if not run(problem):
            continue
        up, down = np.zeros((2, len(points)))
        up[used], down[used] = (w / w.sum() for w in np.clip([value(u), value(v)], 0, mu))
        if max(up.max(), down.max()) > mu * (1 + 1e-7):
            continue
        # The multipliers are the line's normal, and keep their digits when the line is steep.
        pull, lift = (multipliers(problem.constraints[0]) / [data.x_unit, unit]).tolist()
        slope = trend - pull / lift if lift and data.x.any() else trend
        # At the least μ both hulls are centroids, one straight above the other.
        centroids = mu * len(points) <= 1 + 1e-12
        if centroids or abs(slope) <= 1e-10 * min(data.slope_unit, 1 / data.slope_unit):
            slope = 0.0
        if found := _checked(data, epsilon, mu, up, down, slope, unit):
            return found
    return "failed"


def _shortest(
    rows: Data, apart: Data, to_rows: Data, mu: Data, capped: bool, squared: bool
) -> tuple[cp.Problem, cp.Variable, cp.Variable]:
    """min ‖c − d‖. `to_rows` takes c − d to the units of the (2, n) points and of their shift."""
    u, v = (cp.Variable(rows.shape[1], nonneg=True) for _ in range(2))
    segment = cp.Variable(2)
    constraints = [rows @ (u - v) + apart == to_rows @ segment, cp.sum(u) == 1, cp.sum(v) == 1]
    if capped:
        constraints += [u <= mu, v <= mu]
    length = cp.sum_squares(segment) if squared else cp.norm(segment)
    return cp.Problem(cp.Minimize(length), constraints), u, v


def _checked(
    data: Standardised, epsilon: float, mu: float, up: Array, down: Array, slope: float, unit: float
) -> Bisector | ClosestPoints | None:
    """No segment between the hulls is shorter than an empty band is wide."""
    x, t = data.x * data.x_unit, data.t * data.t_unit
    p, rise = float((up - down) @ x), float((up - down) @ t + 2 * epsilon)
    residuals, secant = t - slope * x, float(np.hypot(1, slope))
    low, high = (float(weights @ residuals) for weights in facing_weights(residuals, mu))
    gap = 2 * epsilon - (high - low)
    floor = TOUCHING * unit / secant + 1e-12 * spread(data.points)
    certificate = Certificate(float(np.hypot(p, rise)), max(gap, 0) / secant, floor)
    meet = gap <= TOUCHING * unit
    joined = abs(p) <= 1e-7 * data.x_unit and abs(rise) <= 1e-7 * max(unit, data.t_unit)
    if not (joined if meet else certificate.passed):
        return None
    c, d = up @ data.points + [0, epsilon], down @ data.points - [0, epsilon]
    hulls = ClosestPoints(np.concatenate([up, down]), c, d, certificate.primal, meet, certificate)
    if meet:
        return hulls

    delta = gap / secant**2
    bottom, top = tube_edges(residuals, mu)
    clearance = np.where(down > up, top - residuals, residuals - bottom) / unit
    a, b = slope / data.slope_unit, (low + high) / 2 / data.t_unit
    tube = data.tube(a, b, epsilon, support_only(down - up, clearance), certificate)
    match = MatchingSvr(
        (top - bottom) / 2,
        mu / delta if mu < 1 else None,
        tube.intercept + (bottom + top - low - high) / 2,
    )
    return Bisector(tube, hulls, delta, match)
