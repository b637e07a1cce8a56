"""The last digits of cvxpy's answer.

An interior-point method stops about 10⁻⁶ short where a point lies on a margin with α at 0 or at C,
as whole numbers often do. But it does show which points are on a margin, and on those the
optimality conditions are linear equations. Every problem here is a case of

    min g(z) + ΣCⱼ·max(0, pⱼ − aⱼ·z),   at whose optimum   ∇g(z) = Σαⱼaⱼ and 0 ≤ α ≤ C.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from geometry.arrays import Array, Integers, Mask

Derivatives: TypeAlias = Callable[[Array], tuple[Array, Array]]
"""From z to the gradient and the Hessian of g."""

_TOLERANCE = 1e-12
# A round beyond the first corrects a point that was put on the wrong side of its margin.
_MOST_ROUNDS = 16
# An α so near a bound, against the largest, may only be what Newton's last step has left over.
_DOUBTFUL = 1e-9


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
        crossing = np.flatnonzero(~free & (excess * after < 0) & (np.abs(after) > 1e-5))
        if len(crossing):
            shares = excess[crossing] / (excess - after)[crossing]
            step, change, first = (
                step * shares.min(),
                change * shares.min(),
                crossing[shares.argmin()],
            )
            alpha[first] += np.sign(excess[first]) * 1e-11 * unit
        z, alpha[free] = z + step, alpha[free] + change
        excess, (gradient, hessian) = rows @ z - p, derivatives(z)

        exact, _ = _boxed(alpha, C, unit)
        near = _TOLERANCE * (1 + np.abs(rows) @ np.abs(z))
        terms = np.abs(hessian) @ (1 + np.abs(z)) + exact @ np.abs(rows)
        complementary = ((excess <= near) | (exact == 0)) & ((excess >= -near) | (exact == C))
        if complementary.all() and (np.abs(gradient - exact @ rows) <= _TOLERANCE * terms).all():
            gaps = np.minimum(exact, C - exact)
            if doubted or not ((gaps > 0) & (gaps < _DOUBTFUL * unit)).any():
                return z, exact
            # One more round squares the error of a curved g, and leaves a true α as it is.
            doubted = z, exact
    return doubted


def _boxed(alpha: Array, C: Array | float, unit: float) -> tuple[Array, Mask]:
    """α, exactly on a bound where it is beyond or within rounding of it, and which α are free."""
    low, high = alpha <= 1e-13 * unit, alpha >= C - 1e-13 * unit
    return np.where(low, 0.0, np.where(high, C, alpha)), ~(low | high)


def _newton_step(
    hessian: Array, residual: Array, rows: Array, excess: Array
) -> tuple[Array, Array]:
    """The least changes of z and α that put these rows on their margins and balance the forces.

    Repeated and collinear points make the equations singular, so they are solved by an SVD.
    """
    left, sizes, right = np.linalg.svd(rows, full_matrices=len(rows) < len(hessian))
    rank = int(np.sum(sizes > 1e-11 * sizes.max(initial=0)))
    inverse, along = (right[:rank].T / sizes[:rank]) @ left[:, :rank].T, right[rank:]
    step = -inverse @ excess
    if len(along):
        curvatures, directions = np.linalg.eigh(along @ hessian @ along.T)
        curved = curvatures > 1e-11 * np.abs(hessian).max()
        moves = directions[:, curved].T @ along
        step -= (moves @ (residual + hessian @ step) / curvatures[curved]) @ moves
    return step, (residual + hessian @ step) @ inverse


def polish_margin(
    x: Array,
    y: Integers,
    p: Array | float,
    C: Array | float,
    w: Array,
    b: float | None,
    alpha: Array,
) -> tuple[Array, float, Array] | None:
    """w, b and α of min ½‖w‖² + ΣCⱼξⱼ with yⱼf(xⱼ) ≥ pⱼ − ξⱼ. Without a b, through the origin."""
    rows = y[:, None] * np.column_stack([x, np.full(len(x), b is not None)])
    hessian = np.diag(np.append(np.ones(len(w)), 0))
    found = polish(lambda z: (hessian @ z, hessian), rows, p, C, np.append(w, b or 0), alpha)
    return found and (found[0][:-1], float(found[0][-1]), found[1])


def polish_hulls(
    x: Array, y: Integers, mu: float, metric: Array, w: Array, weights: Array
) -> tuple[Array, Array] | None:
    """w and the hull weights of min ½wᵀMw − ρ₊ + ρ₋ + μΣξ, at which Mw = c − d."""
    rows = np.column_stack([y[:, None] * x, np.where(y[:, None] > 0, [-1.0, 0], [0, 1.0])])
    hessian, linear = np.zeros((len(w) + 2, len(w) + 2)), np.append(0 * w, [-1, 1])
    hessian[:-2, :-2] = metric
    start = np.append(w, band_edges(x @ w, y, mu))
    found = polish(lambda z: (hessian @ z + linear, hessian), rows, 0, mu, start, weights)
    return found and (found[0][:-2], found[1])


def band_edges(scores: Array, y: Integers, mu: float) -> tuple[float, float]:
    """ρ₊ and ρ₋. An edge gains by moving inwards until ⌈1/μ⌉ points have reached it."""
    rank = int(np.ceil(1 / mu - 1e-7)) - 1
    return float(np.sort(scores[y > 0])[rank]), float(-np.sort(-scores[y < 0])[rank])
