"""The two primal forms that lead up to the hard margin: any separator, and a unit normal."""

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers import tolerances
from solvers.classifier import Classifier, LinearClassifier
from solvers.functions import Hyperplane
from solvers.numerics.hinge import margin_problem
from solvers.numerics.other_optima import LinearSpan, simplest_for_hinge
from solvers.numerics.polish import polish_hinge
from solvers.numerics.primal import Primal
from solvers.numerics.programs import compiled_once, multipliers, run, value
from solvers.numerics.rounding import snap_to_zero, sparse_multipliers
from solvers.numerics.scaling import Scaling
from solvers.results import NO_SOLUTION, NOT_CERTIFIED, Certificate, Unsolved


@compiled_once
def feasibility_primal(points: Array, labels: Integers, through_origin: bool) -> Primal:
    """Find w and b with yᵢf(xᵢ) ≥ 1."""
    w, b = cp.Variable(points.shape[1]), cp.Constant(0.0) if through_origin else cp.Variable()
    outside_band = cp.multiply(labels, points @ w + b) >= 1
    return Primal(cp.Problem(cp.Minimize(0), [outside_band]), w, b, [outside_band])


@compiled_once
def unit_normal_primal(points: Array, labels: Integers, through_origin: bool) -> Primal:
    """max t with yᵢf(xᵢ) ≥ t and ‖w‖ ≤ 1."""
    w, b = cp.Variable(points.shape[1]), cp.Constant(0.0) if through_origin else cp.Variable()
    t = cp.Variable()
    outside_band = cp.multiply(labels, points @ w + b) >= t
    return Primal(cp.Problem(cp.Maximize(t), [outside_band, cp.norm(w) <= 1]), w, b, [outside_band])


def any_separator(
    points: Array, labels: Integers, through_origin: bool
) -> LinearClassifier | Unsolved:
    """With nothing to optimise, the primal value, the dual value and every α are 0."""
    scaling = Scaling.of(points, keep_origin=through_origin)
    x = scaling.apply(points)
    problem, w, b, _ = feasibility_primal(x, labels, through_origin)
    if not run(problem):
        return NO_SOLUTION
    decision = x @ value(w) + value(b)
    if np.min(labels * decision) < 1 - tolerances.ROUGH_RESIDUE:
        return NOT_CERTIFIED
    f = Hyperplane(*scaling.restore_plane(value(w), float(value(b))))
    norm = float(np.linalg.norm(f.w))
    return Classifier(f, labels, np.zeros(len(x)), decision, norm, Certificate(0.0, 0.0))


def unit_normal(
    points: Array, labels: Integers, through_origin: bool
) -> LinearClassifier | Unsolved:
    """Here f is a distance, and the multipliers sum to 1."""
    scaling = Scaling.of(points, keep_origin=through_origin)
    x = scaling.apply(points)
    problem, w, b, (outside_band,) = unit_normal_primal(x, labels, through_origin)
    if not run(problem) or (t := float(value(problem.objective.expr))) <= 0:
        return NO_SOLUTION

    # Divided by t, this is an answer to the hard margin, and is polished as one.
    hinge = margin_problem(labels, None, through_origin=through_origin)
    rough = value(w) / t, float(value(b)) / t, np.maximum(multipliers(outside_band), 0) / t**2
    normal, bias, alpha = polish_hinge(hinge, x, *rough) or rough
    length, alpha = float(np.linalg.norm(normal)), hinge.feasible(alpha)
    normal, bias, weights = snap_to_zero(normal / length, 1), bias / length, alpha / alpha.sum()
    distances = x @ normal + bias
    margin = float(np.min(labels * distances))

    def dual(weights: Array) -> float:
        return float(np.linalg.norm((weights * labels) @ x))

    floor = min(tolerances.THIN_BAND_GAP, tolerances.ACCEPTED_ERROR * margin)
    certificate = Certificate(margin, dual(weights), floor)
    if not certificate.passed or margin <= 0:
        return NOT_CERTIFIED
    f = Hyperplane(*scaling.restore_plane(normal * scaling.scale, bias * scaling.scale))
    weights = sparse_multipliers(weights, hinge.excess(distances / margin), dual)
    span = LinearSpan(points, through_origin)
    g, others = simplest_for_hinge(hinge, labels * weights, distances / margin, span)
    return Classifier(
        f,
        labels,
        np.abs(g),
        distances * scaling.scale,
        float(np.linalg.norm(f.w)),
        certificate.times(scaling.scale),
        others=others,
    )
