"""The two primal forms that lead up to the canonical one: any separator, and a unit normal."""

import numpy as np

from geometry.arrays import Array, Integers
from solvers import problems
from solvers.core import Certificate, Scaling, Status, balanced, chopped, multipliers, run, value
from solvers.linear_svm import Classifier
from solvers.polish import polish_margin
from solvers.posing import posed
from solvers.support import sparse_proof


def any_separator(points: Array, labels: Integers, through_origin: bool) -> Classifier | Status:
    """Find w, b with yᵢf(xᵢ) ≥ 1. With nothing to optimise, both values and every α are 0."""
    scaling = Scaling.of(points, keep_origin=through_origin)
    x = scaling.apply(points)
    problem, w, b = posed(
        problems.any_separator, labels[:, None] * x, labels, through_origin=through_origin
    )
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
    problem, w, b = posed(
        problems.unit_normal, labels[:, None] * x, labels, through_origin=through_origin
    )
    if not run(problem) or value(problem.objective.expr) <= 0:
        return "failed"

    normal, bias, t = value(w), float(value(b)), float(value(problem.objective.expr))
    weights = np.maximum(multipliers(problem.constraints[0]), 0)
    # Divided by t, this is an answer to the canonical form.
    start = normal / t, None if through_origin else bias / t, weights / t**2
    normal, bias, weights = polish_margin(x, labels, 1, np.inf, *start) or (normal, bias, weights)
    length = float(np.linalg.norm(normal))
    normal, bias = chopped(normal / length, 1), bias / length
    distances = x @ normal + bias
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
