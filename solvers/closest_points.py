"""The closest points c and d of two classes' reduced hulls, in any dimension."""

from dataclasses import dataclass

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from geometry.hulls import extreme_points, smallest_cap
from solvers.core import TOUCHING, Certificate, Scaling, Status, multipliers, run, value


@dataclass(frozen=True)
class ClosestPoints:
    """When the hulls meet, c = d is a point that lies in both, and `meet` is true."""

    weights: Array
    c: Array
    d: Array
    distance: float
    meet: bool
    certificate: Certificate


def closest_points(points: Array, labels: Integers, mu: float = 1.0) -> ClosestPoints | Status:
    """min ‖c − d‖ over c in R(X₊, μ) and d in R(X₋, μ), or the status that says why not."""
    sizes = int(np.sum(labels > 0)), int(np.sum(labels < 0))
    if min(sizes) == 0:
        return "incomplete"
    if mu < smallest_cap(*sizes) * (1 - 1e-9):
        return "empty"
    mu = max(mu, smallest_cap(*sizes))
    scaling = Scaling.of(points)
    scaled = scaling.apply(points)
    positive, negative = scaled[labels > 0], scaled[labels < 0]

    u, v = cp.Variable(sizes[0], nonneg=True), cp.Variable(sizes[1], nonneg=True)
    segment = cp.Variable(points.shape[1])
    joins_hulls = positive.T @ u - negative.T @ v == segment
    constraints = [joins_hulls, cp.sum(u) == 1, cp.sum(v) == 1]
    if mu < 1:
        constraints += [u <= mu, v <= mu]

    # The square places c and d more exactly; the plain norm resolves hulls that nearly touch.
    for length in (cp.sum_squares(segment), cp.norm(segment)):
        if not run(cp.Problem(cp.Minimize(length), constraints)):
            continue
        weights = np.empty(len(points))
        weights[labels > 0], weights[labels < 0] = _tidy(value(u), mu), _tidy(value(v), mu)
        c, d = weights[labels > 0] @ positive, weights[labels < 0] @ negative
        distance = float(np.linalg.norm(c - d))
        width = _band_width(positive, negative, multipliers(joins_hulls), mu)
        certificate = Certificate(distance, width, floor=TOUCHING)
        if certificate.passed and weights.max() <= mu * (1 + 1e-7):
            return ClosestPoints(
                weights,
                scaling.restore(c),
                scaling.restore(d),
                distance * scaling.scale,
                meet=distance <= TOUCHING or width <= 0,
                certificate=certificate.times(scaling.scale),
            )
    return "failed"


def _tidy(weights: Array, mu: float) -> Array:
    weights = np.clip(weights, 0, mu)
    return np.asarray(weights / weights.sum())


def _band_width(positive: Array, negative: Array, normal: Array, mu: float) -> float:
    """The empty band across `normal` between the hulls: no segment between them is shorter."""
    if not normal.any():
        return 0.0
    normal = normal / np.linalg.norm(normal)
    across = extreme_points(positive, -normal, mu) - extreme_points(negative, normal, mu)
    return max(0.0, float(across @ normal))
