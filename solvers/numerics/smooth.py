"""Solves min ½‖w‖² + CΣℓ(yᵢ, f(xᵢ)) with b free, for a smooth loss, on the points' coordinates."""

import numpy as np

from geometry.arrays import Array, Integers
from solvers import tolerances
from solvers.losses import Loss, regularised_primal
from solvers.numerics.hinge import Optimum, balanced
from solvers.numerics.polish import newton_steps
from solvers.numerics.programs import run, value
from solvers.numerics.rounding import snap_to_zero
from solvers.numerics.scaling import Scaling
from solvers.results import NOT_CERTIFIED, Unsolved


def solve_smooth(loss: Loss, points: Array, labels: Integers, C: float) -> Optimum | Unsolved:
    """The certified optimum for (n, d) points, in the user's units."""
    scaling, y = Scaling.of(points), labels.astype(float)
    x, weight = scaling.apply(points), 1 / (2 * C * scaling.scale**2)
    basis = _basis(x, labels, weight, scaling.resolution / 1000)
    rows = np.column_stack([x @ basis, np.full(len(x), len(x) ** -0.5)])
    units = np.append(np.linalg.norm(basis, axis=0), 0)
    ridge = 2 * weight * units**2

    def newton_step(z: Array, pull: Array, curvature: Array) -> Array:
        hessian = np.diag(ridge) + rows.T * curvature @ rows
        return np.linalg.lstsq(hessian, pull @ rows - ridge * z, tolerances.LAST_DIGIT)[0]

    for tolerance in (tolerances.SOLVER_QUICK, tolerances.SOLVER_LOOSEST):
        problem, unknown = regularised_primal(rows, y, loss, weight, units)
        if not run(problem, tolerance):
            continue
        *_, (z, pull) = newton_steps(loss, y, rows, value(unknown), newton_step)
        pull = y * balanced(y * pull, labels, 1) if loss.classifies else pull - pull.mean()
        w = basis @ z[:-1]
        w = snap_to_zero(w, np.abs(w).max(), tolerances.SMOOTH_RESIDUE)
        b = float(snap_to_zero(z[-1] * rows[0, -1], 1, tolerances.LAST_DIGIT))
        decision, force = x @ w + b, pull @ x
        norm_squared, pull_squared = float(w @ w), float(force @ force)
        certificate = loss.certificate(y, weight, decision, norm_squared, pull, pull_squared)
        certificate = certificate.times(C)
        if certificate.passed:
            decision = snap_to_zero(decision, min(1, np.abs(w).max()), tolerances.RESIDUE)
            w, b = scaling.restore_plane(w, b)
            return Optimum(C * pull, b, decision, float(np.linalg.norm(w)), certificate, w)
    return NOT_CERTIFIED


def _basis(x: Array, labels: Integers, weight: float, least_length: float) -> Array:
    """(d, rank) directions that w can have, scaled so that each curves the objective alike."""
    positive, negative = x[labels > 0].mean(axis=0), x[labels < 0].mean(axis=0)
    if np.linalg.norm(positive - negative) <= least_length:
        return np.empty((x.shape[1], 0))  # The pulls at w = 0 cancel.
    _, sizes, directions = np.linalg.svd(x, full_matrices=False)
    kept = sizes > least_length * sizes[0]
    return np.asarray(directions[kept].T / np.sqrt(sizes[kept] ** 2 + weight))
