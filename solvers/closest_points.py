"""The closest points c and d of two classes' reduced hulls, in any dimension."""

from dataclasses import dataclass

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from geometry.hulls import extreme_points, smallest_cap
from solvers.core import Certificate, Scaling, Status, multipliers, run, value
from solvers.posing import Data, posed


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

    # The square places c and d more exactly; the plain norm resolves hulls that nearly touch.
    for squared in (True, False):
        problem, u, v = posed(_shortest, positive, negative, mu, capped=mu < 1, squared=squared)
        if not run(problem):
            continue
        weights = np.empty(len(points))
        weights[labels > 0], weights[labels < 0] = _tidy(value(u), mu), _tidy(value(v), mu)
        c, d = weights[labels > 0] @ positive, weights[labels < 0] @ negative
        distance = float(np.linalg.norm(c - d))
        width = _band_width(positive, negative, multipliers(problem.constraints[0]), mu)
        certificate = Certificate(distance, width, floor=scaling.resolution)
        if certificate.passed and weights.max() <= mu * (1 + 1e-7):
            return ClosestPoints(
                weights,
                scaling.restore(c),
                scaling.restore(d),
                distance * scaling.scale,
                meet=distance <= scaling.resolution or width <= 0,
                certificate=certificate.times(scaling.scale),
            )
    return "failed"


def _shortest(
    positive: Data, negative: Data, mu: Data, capped: bool, squared: bool
) -> tuple[cp.Problem, cp.Variable, cp.Variable]:
    u, v = cp.Variable(positive.shape[0], nonneg=True), cp.Variable(negative.shape[0], nonneg=True)
    segment = cp.Variable(positive.shape[1])
    constraints = [positive.T @ u - negative.T @ v == segment, cp.sum(u) == 1, cp.sum(v) == 1]
    if capped:
        constraints += [u <= mu, v <= mu]
    length = cp.sum_squares(segment) if squared else cp.norm(segment)
    return cp.Problem(cp.Minimize(length), constraints), u, v


def touching_cap(points: Array, labels: Integers) -> float | None:
    """μ_touch, the least μ at which the reduced hulls share a point. None if they never do.

    In terms of v = u/μ this is max Σv with Σyᵢvᵢxᵢ = 0, Σyᵢvᵢ = 0 and 0 ≤ v ≤ 1, where Σv = 2/μ.
    """
    if len(np.unique(labels)) < 2:
        return None
    # Whether hulls meet survives any affine map, so the solver may have the roundest data.
    scaling, root = Scaling.of(points), np.sqrt(len(points))
    axes, lengths, _ = np.linalg.svd(scaling.apply(points), full_matrices=False)
    x = axes[:, lengths > scaling.resolution * root] * root
    rows = labels[:, None] * np.column_stack([x, np.ones(len(x))])
    problem, v = posed(_most_weight, rows)
    if not run(problem):
        raise ArithmeticError("The programme for μ_touch has no answer.")
    # The dual is the least total slack of any line. Hulls that meet make it 2 or more.
    slack = float(np.maximum(0, 1 - rows @ multipliers(problem.constraints[0])).sum())
    if slack < 1:
        return None
    if not Certificate(float(value(v).sum()), slack).passed:
        raise ArithmeticError("The programme for μ_touch did not pass its check.")
    return min(1.0, 2 / slack)


def _most_weight(rows: Data) -> tuple[cp.Problem, cp.Variable]:
    v = cp.Variable(rows.shape[0])
    return cp.Problem(cp.Maximize(cp.sum(v)), [rows.T @ v == 0, v >= 0, v <= 1]), v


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
