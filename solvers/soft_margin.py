"""The linear support vector machine with slack, in four forms."""

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.classifier import LinearClassifier, simplest_classifier
from solvers.closest_points import closest_points
from solvers.numerics.hinge import Hinge, Norm, Optimum, Slack, has_both_classes, margin_problem
from solvers.numerics.primal import Primal, solve_primal
from solvers.numerics.programs import compiled_once
from solvers.numerics.scaling import Scaling
from solvers.results import NOT_CERTIFIED, ONE_CLASS, Unsolved


@compiled_once
def primal(points: Array, labels: Integers, C: Array, norm: Norm, slack: Slack) -> Primal:
    """min ½‖w‖² (or ‖w‖) + ΣCᵢξᵢ (or ΣCᵢξᵢ²) with yᵢf(xᵢ) ≥ 1 − ξᵢ and ξ ≥ 0."""
    w, b, xi = cp.Variable(points.shape[1]), cp.Variable(), cp.Variable(len(labels))
    outside_band = cp.multiply(labels, points @ w + b) >= 1 - xi
    length = cp.sum_squares(w) / 2 if norm == "squared" else cp.norm(w)
    if slack == "linear":
        problem = cp.Problem(cp.Minimize(length + C @ xi), [outside_band, xi >= 0])
    else:
        # A negative ξ would only cost more, so it needs no constraint.
        penalty = cp.sum(cp.multiply(C, cp.square(xi)))
        problem = cp.Problem(cp.Minimize(length + penalty), [outside_band])
    return Primal(problem, w, b, [outside_band])


def soft_margin(
    points: Array,
    labels: Integers,
    C: Array | float,
    norm: Norm = "squared",
    slack: Slack = "linear",
) -> LinearClassifier | Unsolved:
    """For (n, d) points. C may be each point's own, but under the plain norm a class shares one."""
    if not has_both_classes(labels):
        return ONE_CLASS
    hinge = margin_problem(labels, C, norm, slack)
    found = solve_primal(hinge, points, lambda x, scaled: primal(x, labels, scaled.C, norm, slack))
    if isinstance(found, Optimum) and found.flat and (norm, slack) == ("plain", "linear"):
        found = _mixing_closest_points(hinge, points, found)
    return found if isinstance(found, Unsolved) else simplest_classifier(found, hinge, points)


def balanced_penalties(labels: Integers, C: float) -> Array:
    """Cᵢ = C·n/(2n₊) in one class and C·n/(2n₋) in the other, so that both count the same.

    With one C for all, a class that overlaps a larger one is simply given up.
    """
    return C * len(labels) / (2 * np.where(labels > 0, np.sum(labels > 0), np.sum(labels < 0)))


def _mixing_closest_points(hinge: Hinge, points: Array, flat: Optimum) -> Optimum | Unsolved:
    """Under the plain norm, many α go with w = 0. This takes one that mixes the closest points."""
    x, C, positive = points - Scaling.of(points).centre, hinge.C, hinge.labels > 0
    light = positive if C[positive].sum() <= C[~positive].sum() else ~positive
    # Every point of the lighter class is at its cap, so that hull is its centroid.
    others, total = x[~light], C[light].sum()
    both = np.vstack([others, np.broadcast_to(x[light].mean(axis=0), others.shape)])
    mu = min(1.0, C[~light].max() / total)
    pair = closest_points(both, np.repeat([1, -1], len(others)), mu)
    if isinstance(pair, Unsolved):
        return NOT_CERTIFIED
    alpha = C.copy()
    alpha[~light] = pair.weights[: len(others)] * total
    return hinge.certify(x, np.zeros(x.shape[1]), flat.b, alpha) or NOT_CERTIFIED
