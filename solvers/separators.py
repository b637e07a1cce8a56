"""The two primal forms that lead up to the canonical one: any separator, and a unit normal."""

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.core import Certificate, Scaling, Status, balanced, multipliers, run, value
from solvers.linear_svm import Classifier
from solvers.posing import Data, posed
from solvers.support import sparse_proof


def _any_band(
    yx: Data, y: Data, through_origin: bool
) -> tuple[cp.Problem, cp.Variable, cp.Expression]:
    w = cp.Variable(yx.shape[1])
    b = cp.Constant(0.0) if through_origin else cp.Variable()
    return cp.Problem(cp.Minimize(0), [yx @ w + cp.multiply(y, b) >= 1]), w, b


def _farthest(
    yx: Data, y: Data, through_origin: bool
) -> tuple[cp.Problem, cp.Variable, cp.Expression]:
    w, t = cp.Variable(yx.shape[1]), cp.Variable()
    b = cp.Constant(0.0) if through_origin else cp.Variable()
    return cp.Problem(cp.Maximize(t), [yx @ w + cp.multiply(y, b) >= t, cp.norm(w) <= 1]), w, b


def any_separator(points: Array, labels: Integers, through_origin: bool) -> Classifier | Status:
    """Find w, b with yᵢf(xᵢ) ≥ 1. With nothing to optimise, both values and every α are 0."""
    scaling = Scaling.of(points, keep_origin=through_origin)
    x = scaling.apply(points)
    problem, w, b = posed(_any_band, labels[:, None] * x, labels, through_origin=through_origin)
    if not run(problem):
        return "failed"
    decision = x @ value(w) + value(b)
    if np.min(labels * decision) < 1 - 1e-6:
        return "failed"
    plane = scaling.restore_plane(value(w), float(value(b)))
    return Classifier(*plane, np.zeros(len(x)), decision, Certificate(0.0, 0.0))


def unit_normal(points: Array, labels: Integers, through_origin: bool) -> Classifier | Status:
    """max t with yᵢf(xᵢ) ≥ t and ‖w‖ ≤ 1. Here f is a distance, and the multipliers sum to 1."""
    scaling = Scaling.of(points, keep_origin=through_origin)
    x = scaling.apply(points)
    problem, w, b = posed(_farthest, labels[:, None] * x, labels, through_origin=through_origin)
    if not run(problem) or not value(w).any():
        return "failed"

    length = np.linalg.norm(value(w))
    normal, bias = value(w) / length, float(value(b) / length)
    distances = x @ normal + bias
    weights = np.maximum(multipliers(problem.constraints[0]), 0)
    weights = weights if through_origin else balanced(weights, labels)
    weights = weights / weights.sum()
    margin = float(np.min(labels * distances))

    def dual(weights: Array) -> float:
        return float(np.linalg.norm((weights * labels) @ x))

    certificate = Certificate(margin, dual(weights), floor=min(1e-10, 1e-5 * margin))
    if not certificate.passed or margin <= 0:
        return "failed"
    return Classifier(
        *scaling.restore_plane(normal * scaling.scale, bias * scaling.scale),
        sparse_proof(weights, labels * distances / margin, dual),
        distances * scaling.scale,
        certificate.times(scaling.scale),
    )
