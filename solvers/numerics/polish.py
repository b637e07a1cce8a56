"""The last digits of cvxpy's answer.

An interior-point method stops about 10⁻⁶ short where a point lies on a margin with α at 0 or at C,
as whole numbers often do. But it does show which points are on a margin, and on those the
optimality conditions are linear equations. Every problem with margins is a case of

    min g(z) + ΣCⱼ·max(0, pⱼ − aⱼ·z),   at whose optimum   ∇g(z) = Σαⱼaⱼ and 0 ≤ α ≤ C.

A smooth loss has no margin to hold, and needs only Newton's method.
"""

from collections.abc import Callable, Iterator
from typing import TypeAlias

import numpy as np

from geometry.arrays import Array, Integers, Mask
from solvers import tolerances
from solvers.losses import Loss
from solvers.numerics.hinge import Hinge
from solvers.numerics.rounding import snap_to_zero

Derivatives: TypeAlias = Callable[[Array], tuple[Array, Array]]
"""From z to the gradient and the Hessian of g."""

# A round beyond the first corrects a point that was put on the wrong side of its margin.
_MOST_ROUNDS = 16
# Two or three, unless a huge C leaves cvxpy far out on the logistic loss's flat tail.
_MOST_NEWTON_STEPS = 60


def polish(
    derivatives: Derivatives,
    rows: Array,
    p: Array | float,
    C: Array | float,
    z: Array,
    alpha: Array,
) -> tuple[Array, Array] | None:
    """z and α that meet the optimality conditions to rounding, if some are near the given ones."""
    excess, (gradient, hessian) = rows @ z - p, derivatives(z)
    doubted = None
    for _ in range(_MOST_ROUNDS):
        # Of a point's distance from its margin and its α's from a bound, the smaller is truly 0.
        unit = float(alpha.max(initial=0)) or 1.0
        alpha, free = _boxed(alpha - unit * excess, C, unit)
        residual = gradient - alpha @ rows
        if not all(np.isfinite(part).all() for part in (residual, hessian, excess)):
            break
        step, change = _newton_step(hessian, residual, rows[free], excess[free])
        # Along a nearly flat direction, a point that was left out stops the step at its margin.
        after = excess + rows @ step
        far_across = (excess * after < 0) & (np.abs(after) > tolerances.ACCEPTED_ERROR)
        crossing = np.flatnonzero(~free & far_across)
        if len(crossing):
            shares = excess[crossing] / (excess - after)[crossing]
            step, change = step * shares.min(), change * shares.min()
            # Its α leaves the bound, so that the next round holds it on its margin.
            first = crossing[shares.argmin()]
            alpha[first] += np.sign(excess[first]) * tolerances.RESIDUE * unit
        z, alpha[free] = z + step, alpha[free] + change
        excess, (gradient, hessian) = rows @ z - p, derivatives(z)

        exact, _ = _boxed(alpha, C, unit)
        near = tolerances.POLISHED * (1 + np.abs(rows) @ np.abs(z))
        terms = np.abs(hessian) @ (1 + np.abs(z)) + exact @ np.abs(rows)
        complementary = ((excess <= near) | (exact == 0)) & ((excess >= -near) | (exact == C))
        stationary = np.abs(gradient - exact @ rows) <= tolerances.POLISHED * terms
        if complementary.all() and stationary.all():
            gaps = np.minimum(exact, C - exact)
            if doubted or not ((gaps > 0) & (gaps < tolerances.DOUBTFUL * unit)).any():
                return z, exact
            # One more round squares the error of a curved g, and leaves a true α as it is.
            doubted = z, exact
    return doubted


def _boxed(alpha: Array, C: Array | float, unit: float) -> tuple[Array, Mask]:
    """α, exactly on a bound where it is beyond or within rounding of it, and which α are free."""
    low, high = alpha <= tolerances.ON_BOUND * unit, alpha >= C - tolerances.ON_BOUND * unit
    return np.where(low, 0.0, np.where(high, C, alpha)), ~(low | high)


def _newton_step(
    hessian: Array, residual: Array, rows: Array, excess: Array
) -> tuple[Array, Array]:
    """The least changes of z and α that put these rows on their margins and balance the forces.

    Repeated and collinear points make the equations singular, so they are solved by an SVD.
    """
    left, sizes, right = np.linalg.svd(rows, full_matrices=len(rows) < len(hessian))
    rank = int(np.sum(sizes > tolerances.SINGULAR * sizes.max(initial=0)))
    inverse, along = (right[:rank].T / sizes[:rank]) @ left[:, :rank].T, right[rank:]
    step = -inverse @ excess
    if len(along):
        curvatures, directions = np.linalg.eigh(along @ hessian @ along.T)
        curved = curvatures > tolerances.SINGULAR * np.abs(hessian).max()
        moves = directions[:, curved].T @ along
        step -= (moves @ (residual + hessian @ step) / curvatures[curved]) @ moves
    return step, (residual + hessian @ step) @ inverse


def polish_hinge(
    hinge: Hinge, x: Array, w: Array, b: float, alpha: Array
) -> tuple[Array, float, Array] | None:
    """w, b and α of a hinge problem in any of its forms, on the coordinates x."""
    if hinge.norm == "plain" and np.linalg.norm(w) <= tolerances.ROUGH_FEASIBLE:
        return None  # ‖w‖ has no gradient at 0.
    ones = np.full(len(x), 0.0 if hinge.through_origin else 1.0)
    rows = hinge.labels[:, None] * np.column_stack([x, ones])[hinge.rows]
    without_b = np.diag(np.append(np.ones(len(w)), 0))

    def of_norm(z: Array) -> tuple[Array, Array]:
        gradient = np.append(z[:-1], 0)
        if hinge.norm == "squared":
            return gradient, without_b
        length = np.linalg.norm(gradient) or np.nan
        direction = gradient / length
        return direction, (without_b - np.outer(direction, direction)) / length

    def pulls(z: Array) -> Array:
        slack = snap_to_zero(hinge.p - rows @ z, 1, tolerances.POLISHED)
        return 2 * hinge.C * np.maximum(0, slack)

    def with_squared_slack(z: Array) -> tuple[Array, Array]:
        (gradient, hessian), pull = of_norm(z), pulls(z)
        return gradient - pull @ rows, hessian + (2 * hinge.C * (pull > 0) * rows.T) @ rows

    start = np.append(w, b)
    if hinge.slack == "linear":
        found = polish(of_norm, rows, hinge.p, hinge.C, start, alpha)
    else:
        # Squared slack is smooth, so it belongs to the objective and leaves no margin to hold.
        found = polish(with_squared_slack, rows[:0], 0, 0, start, alpha[:0])
    if found is None:
        return None
    z, alpha = found
    return z[:-1], float(z[-1]), alpha if hinge.slack == "linear" else pulls(z)


def polish_hulls(
    x: Array, y: Integers, mu: float, metric: Array, w: Array, weights: Array
) -> tuple[Array, Array] | None:
    """w and the hull weights of min ½wᵀMw − ρ₊ + ρ₋ + μΣξ, at which Mw = c − d."""
    rows = np.column_stack([y[:, None] * x, np.where(y[:, None] > 0, [-1.0, 0], [0, 1.0])])
    hessian, linear = np.zeros((len(w) + 2, len(w) + 2)), np.append(0 * w, [-1, 1])
    hessian[:-2, :-2] = metric
    start = np.append(w, band_edges(x @ w, y, mu))
    found = polish(lambda z: (hessian @ z + linear, hessian), rows, 0, mu, start, weights)
    if found is None:
        return None
    z, weights = found
    return z[:-2], weights


def band_edges(scores: Array, y: Integers, mu: float) -> tuple[float, float]:
    """ρ₊ and ρ₋. An edge gains by moving inwards until ⌈1/μ⌉ points have reached it."""
    rank = int(np.ceil(1 / mu - tolerances.ROUGH_FEASIBLE)) - 1
    return float(np.sort(scores[y > 0])[rank]), float(-np.sort(-scores[y < 0])[rank])


def newton_steps(
    loss: Loss,
    targets: Array,
    design: Array,
    z: Array,
    full_step: Callable[[Array, Array, Array], Array],
) -> Iterator[tuple[Array, Array]]:
    """Ever sharper z for a smooth loss of f = `design` @ z, each with the pulls that balance it.

    `full_step` solves the linearised optimality equations, given z and the loss's pulls and
    curvatures there.
    """
    assert loss.slopes
    for _ in range(_MOST_NEWTON_STEPS):
        pull, curvature = loss.slopes(targets, design @ z)
        step = full_step(z, pull, curvature)
        change = design @ step
        curved = curvature >= tolerances.NO_CURVATURE * curvature.max()
        reach = float(np.abs(change[curved]).max(initial=0) / np.abs(targets).max())
        # The logistic loss's curvature can be trusted for about one unit of f.
        z = z + (step / max(1.0, reach) if loss.classifies else step)
        yield z, pull - curvature * change
        if reach < tolerances.NEWTON_SETTLED:
            return
