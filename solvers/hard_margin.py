"""The widest band between two classes."""

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.classifier import LinearClassifier, simplest_classifier
from solvers.closest_points import ClosestPoints, closest_points
from solvers.numerics.hinge import has_both_classes, margin_problem
from solvers.numerics.ill_conditioned import solve_ill_conditioned
from solvers.numerics.primal import Primal, solve_primal
from solvers.numerics.programs import compiled_once
from solvers.results import ONE_CLASS, Unsolved


@compiled_once
def primal(points: Array, labels: Integers, through_origin: bool) -> Primal:
    """min ½‖w‖² with yᵢf(xᵢ) ≥ 1."""
    w, b = cp.Variable(points.shape[1]), cp.Constant(0.0) if through_origin else cp.Variable()
    outside_band = cp.multiply(labels, points @ w + b) >= 1
    problem = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [outside_band])
    return Primal(problem, w, b, [outside_band])


def hard_margin(
    points: Array, labels: Integers, through_origin: bool = False
) -> LinearClassifier | ClosestPoints | Unsolved:
    """For (n, d) points. If no hyperplane parts the classes, the point that lies in both hulls."""
    if not has_both_classes(labels):
        return ONE_CLASS
    hinge = margin_problem(labels, None, through_origin=through_origin)
    found = solve_primal(hinge, points, lambda x, _: primal(x, labels, through_origin))
    if isinstance(found, Unsolved):
        hulls = _hulls(points, labels, through_origin)
        if isinstance(hulls, Unsolved) or hulls.meet:
            return hulls
        # The classes are apart, but so close that w is very long.
        found = solve_ill_conditioned(hinge, points)
    return found if isinstance(found, Unsolved) else simplest_classifier(found, hinge, points)


def _hulls(points: Array, labels: Integers, through_origin: bool) -> ClosestPoints | Unsolved:
    """The dual of the hard margin. With b = 0, it is between conv{yᵢxᵢ} and the origin."""
    if not through_origin:
        return closest_points(points, labels)
    mirrored = np.vstack([labels[:, None] * points, np.zeros(points.shape[1])])
    return closest_points(mirrored, np.append(np.ones_like(labels), -1))
