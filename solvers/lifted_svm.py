"""The linear SVM on lifted points, whose coordinates can differ in size by many powers of ten."""

from dataclasses import replace

import numpy as np

from geometry.arrays import Array, Integers
from geometry.whitening import Whitening, whiten
from solvers import problems
from solvers.closest_points import ClosestPoints, closest_points
from solvers.core import (
    Certificate,
    Status,
    balanced,
    midpoint_bias,
    multipliers,
    nudged,
    run,
    value,
)
from solvers.linear_svm import Classifier, hard_margin, soft_margin
from solvers.polish import polish
from solvers.support import without_residue

# Up to this ratio of the points' longest to their shortest extent, one common scale will do.
_MILD = 1e3


def lifted_svm(
    features: Array, labels: Integers, C: float | None
) -> Classifier | ClosestPoints | Status:
    """The soft margin, or with no C the hard margin or else the point that is in both hulls."""
    found = hard_margin(features, labels) if C is None else soft_margin(features, labels, C)
    if isinstance(found, Classifier) or found == "incomplete":
        return found
    if C is not None:
        # Beyond its largest α, C plays no part, and the hard margin is easier to compute.
        hard = lifted_svm(features, labels, None)
        if isinstance(hard, Classifier) and hard.alpha.max() <= C:
            return hard
    white = whiten(features)
    if len(white.back) == 0 or (found != "failed" and np.linalg.cond(white.back) < _MILD):
        return found
    if C is None:
        # Long, thin hulls can seem to touch although a plane parts them.
        hulls = closest_points(white.points, labels)
        if isinstance(hulls, str):
            return hulls
        if hulls.meet:
            c, d = (point @ white.back + white.centre for point in (hulls.c, hulls.d))
            return replace(hulls, c=c, d=d)
    # The solver needs the objective's order of magnitude, and any of its terms may set that.
    sizes = len(labels) * np.linalg.svd(white.forth, compute_uv=False) ** 2
    sizes = sizes[sizes > 0]  # Beside a far larger one, a singular value is rounded to 0.
    for size in sizes if C is None else (C, *sizes):
        if classifier := _solve_whitened(white, labels, C, size):
            return classifier
    return "failed"


def _solve_whitened(
    white: Whitening, labels: Integers, C: float | None, size: float
) -> Classifier | None:
    """The same problem in the unknowns v, where w = Tv. The objective is still ½‖w‖²."""
    root = np.sqrt(len(labels))
    x, T = white.points * root, white.forth * root
    yx, y, basis = labels[:, None] * x, labels.astype(float), T / np.sqrt(size)
    if C is None:
        problem, v, b = problems.hard_margin(yx, y, basis=basis)
    else:
        prices = np.array(1.0), np.array(C / size)
        problem, v, b = problems.soft_margin(yx, y, *prices, "squared", "linear", basis)
    if not run(problem):
        return None

    z, alpha = np.append(value(v), value(b)), multipliers(problem.constraints[0])
    rows, hessian = np.column_stack([yx, y]), np.pad(basis.T @ basis, (0, 1))
    cap = C or np.inf
    exact = polish(lambda z: (hessian @ z, hessian), rows, 1, cap / size, z, alpha)
    z, alpha = exact or (z, without_residue(alpha, rows @ z))
    normal, alpha = z[:-1], balanced(alpha * size, labels, cap)
    bias = float(z[-1]) if C is None else midpoint_bias(labels - x @ normal, labels)
    nearest = np.min(labels * (x @ normal + bias))
    if nearest > 1 - 1e-7:
        normal, bias = normal / min(1, nearest), bias / min(1, nearest)
    elif C is None:
        return None
    w, decision = T @ normal, x @ normal + bias
    pull = (alpha * labels) @ x @ white.back / root
    # Where the margin is thin, α is vast, and this sum's rounding alone would swamp the dual value.
    rounding = 1e-14 * alpha.sum() * np.linalg.norm(white.back, axis=0)
    pull = np.where(np.abs(pull - w) <= rounding, w, pull)
    margins, price = labels * decision, C or 0
    primal = nudged(lambda k: k**2 * w @ w / 2 + price * np.maximum(0, 1 - k * margins).sum())
    certificate = Certificate(float(primal), float(alpha.sum() - pull @ pull / 2))
    if not certificate.passed:
        return None
    return Classifier(w, float(bias - w @ white.centre), alpha, decision, certificate)
