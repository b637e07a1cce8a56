"""The two primal forms that lead up to the canonical one: any separator, and a unit normal."""

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.core import Certificate, Scaling, Status, balanced, multipliers, run, value
from solvers.linear_svm import Classifier
from solvers.support import without_residue


def any_separator(points: Array, labels: Integers, through_origin: bool) -> Classifier | Status:
    """Find w, b with yᵢf(xᵢ) ≥ 1. With nothing to optimise, both values and every α are 0."""
    scaling = Scaling.of(points, keep_origin=through_origin)
    x = scaling.apply(points)
    w = cp.Variable(x.shape[1])
    b = cp.Constant(0.0) if through_origin else cp.Variable()
    if not run(cp.Problem(cp.Minimize(0), [cp.multiply(labels, x @ w + b) >= 1])):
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
    w, t = cp.Variable(x.shape[1]), cp.Variable()
    b = cp.Constant(0.0) if through_origin else cp.Variable()
    far_enough = cp.multiply(labels, x @ w + b) >= t
    if not run(cp.Problem(cp.Maximize(t), [far_enough, cp.norm(w) <= 1])) or value(t) <= 0:
        return "failed"

    length = np.linalg.norm(value(w))
    normal, bias = value(w) / length, float(value(b) / length)
    distances = x @ normal + bias
    weights = np.maximum(multipliers(far_enough), 0)
    weights = weights if through_origin else balanced(weights, labels)
    weights = weights / weights.sum()
    margin = float(np.min(labels * distances))
    certificate = Certificate(margin, float(np.linalg.norm((weights * labels) @ x)), floor=1e-10)
    if not certificate.passed or margin <= 0:
        return "failed"
    return Classifier(
        *scaling.restore_plane(normal * scaling.scale, bias * scaling.scale),
        without_residue(weights, labels * distances / margin),
        distances * scaling.scale,
        certificate.times(scaling.scale),
    )
