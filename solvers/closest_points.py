"""The closest points c and d of two classes' reduced hulls, in any dimension."""

from collections.abc import Iterator
from dataclasses import dataclass

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from geometry.hulls import extreme_points, smallest_cap
from solvers import tolerances
from solvers.numerics.hinge import Norm, has_both_classes
from solvers.numerics.other_optima import simplest_for_hulls
from solvers.numerics.polish import polish_hulls
from solvers.numerics.programs import compiled_once, multipliers, run, value
from solvers.numerics.rounding import snap_to_zero
from solvers.numerics.scaling import Scaling
from solvers.results import NOT_CERTIFIED, ONE_CLASS, UNIQUE, Certificate, OtherOptima, Unsolved

EMPTY_HULL = Unsolved("empty", "The cap μ is so small that a reduced hull has no points.")


@dataclass(frozen=True)
class ClosestPoints:
    """When the hulls meet, c = d is a point that lies in both, and `meet` is true."""

    weights: Array
    c: Array
    d: Array
    distance: float
    meet: bool
    certificate: Certificate
    others: OtherOptima = UNIQUE


@compiled_once
def shortest_segment(
    positive: Array, negative: Array, axes: Array, mu: float, capped: bool, norm: Norm
) -> tuple[cp.Problem, cp.Variable, cp.Variable]:
    """min ‖c − d‖ over two reduced hulls. `axes` takes c − d to the units of the points.

    The multipliers of its first constraint are the normal of the band between the hulls.
    """
    u, v = cp.Variable(positive.shape[0], nonneg=True), cp.Variable(negative.shape[0], nonneg=True)
    segment = cp.Variable(positive.shape[1])
    c, d = positive.T @ u, negative.T @ v
    constraints = [c - d == axes @ segment, cp.sum(u) == 1, cp.sum(v) == 1]
    if capped:
        constraints += [u <= mu, v <= mu]
    length = cp.sum_squares(segment) if norm == "squared" else cp.norm(segment)
    return cp.Problem(cp.Minimize(length), constraints), u, v


@compiled_once
def least_cap(rows: Array) -> tuple[cp.Problem, cp.Variable]:
    """min μ with c = d, in terms of v = u/μ, whose sum is 2/μ. The rows are yᵢ(xᵢ, 1)."""
    v = cp.Variable(rows.shape[0])
    return cp.Problem(cp.Maximize(cp.sum(v)), [rows.T @ v == 0, v >= 0, v <= 1]), v


def closest_points(points: Array, labels: Integers, mu: float = 1.0) -> ClosestPoints | Unsolved:
    """min ‖c − d‖ over c in R(X₊, μ) and d in R(X₋, μ)."""
    sizes = int(np.sum(labels > 0)), int(np.sum(labels < 0))
    if min(sizes) == 0:
        return ONE_CLASS
    if mu < smallest_cap(*sizes) * (1 - tolerances.FEASIBLE):
        return EMPTY_HULL
    mu = max(mu, smallest_cap(*sizes))
    scaling = Scaling.of(points)
    scaled = scaling.apply(points)
    positive, negative = scaled[labels > 0], scaled[labels < 0]

    for normal, weights in nearest_mixtures(scaled, labels, mu, np.eye(points.shape[1])):
        width, others = _band_width(positive, negative, normal, mu), UNIQUE
        if width > scaling.resolution:
            signed, others = simplest_for_hulls(points, labels, mu, weights, normal)
            weights = np.abs(signed)
        c, d = weights[labels > 0] @ positive, weights[labels < 0] @ negative
        distance = float(np.linalg.norm(c - d))
        certificate = Certificate(distance, width, floor=scaling.resolution)
        if certificate.passed:
            return ClosestPoints(
                weights,
                snap_to_zero(scaling.restore(c), np.abs(points).max(axis=0)),
                snap_to_zero(scaling.restore(d), np.abs(points).max(axis=0)),
                distance * scaling.scale,
                meet=distance <= scaling.resolution or width <= 0,
                certificate=certificate.times(scaling.scale),
                others=others,
            )
    return NOT_CERTIFIED


def nearest_mixtures(
    x: Array, labels: Integers, mu: float, axes: Array
) -> Iterator[tuple[Array, Array]]:
    """Candidates for the normal of the band between the hulls and for the weights, best first."""
    # The square places c and d more exactly; the plain norm resolves hulls that nearly touch.
    for norm in ("squared", "plain"):
        problem, u, v = shortest_segment(x[labels > 0], x[labels < 0], axes, mu, mu < 1, norm)
        if not run(problem):
            continue
        normal, weights = multipliers(problem.constraints[0]) / 2, np.empty(len(x))
        weights[labels > 0], weights[labels < 0] = _tidy(value(u), mu), _tidy(value(v), mu)
        metric = axes @ axes.T
        if norm == "squared" and (exact := polish_hulls(x, labels, mu, metric, normal, weights)):
            yield exact
        if weights.max() <= mu * (1 + tolerances.ROUGH_FEASIBLE):
            yield normal, weights


def touching_cap(points: Array, labels: Integers) -> float | None:
    """μ_touch, the least μ at which the reduced hulls share a point. None if they never do."""
    if not has_both_classes(labels):
        return None
    # Whether hulls meet survives any affine map, so the solver may have the roundest data.
    scaling, root = Scaling.of(points), np.sqrt(len(points))
    axes, lengths, _ = np.linalg.svd(scaling.apply(points), full_matrices=False)
    x = axes[:, lengths > scaling.resolution * root] * root
    rows = np.column_stack([x, np.ones(len(x))]) * labels[:, None].astype(float)
    problem, v = least_cap(rows)
    if not run(problem):
        raise ArithmeticError("The programme for μ_touch has no answer.")
    # The dual is the least total slack of any line. Hulls that meet make it 2 or more.
    slack = float(np.maximum(0, 1 - rows @ multipliers(problem.constraints[0])).sum())
    if slack < 1:
        return None
    if not Certificate(float(value(v).sum()), slack).passed:
        raise ArithmeticError("The programme for μ_touch did not pass its check.")
    return min(1.0, 2 / slack)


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
