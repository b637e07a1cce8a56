"""Exact zeros in place of what floating point or an interior-point method leaves of them."""

from collections.abc import Callable

import numpy as np

from geometry.arrays import Array
from solvers import tolerances


def snap_to_zero(
    values: Array | float, size: Array | float, share: float = tolerances.ROUNDING
) -> Array:
    """With 0 for each value that is only the rounding of a sum whose terms have this size."""
    return np.where(np.abs(values) <= share * size, 0.0, values)


def without_residue(alpha: Array, excess: Array) -> Array:
    """α, with exact zeros off the support. `excess` is how far each point is beyond its margin.

    At the optimum αᵢ·excessᵢ ≤ 0, so of two positive factors the smaller is the true zero.
    """
    return np.where(alpha > alpha.max() * np.maximum(excess, tolerances.ROUGH_RESIDUE), alpha, 0.0)


def sparse_multipliers(alpha: Array, excess: Array, dual: Callable[[Array], float]) -> Array:
    """α without residue, as long as it still reaches its `dual` value.

    Across a very thin band, weights of a millionth are no residue: they set its direction.
    """
    sparse = without_residue(alpha, excess)
    before, after = [alpha.sum(), dual(alpha)], [sparse.sum(), dual(sparse)]
    if np.allclose(after, before, rtol=tolerances.ACCEPTED_ERROR, atol=0):
        return sparse
    return np.where(excess < 1, alpha, sparse)


def least_when_nudged(objective: Callable[[float], float]) -> float:
    """The least primal value of an f that is stretched by a factor of 1, or just above it."""
    least = np.inf
    for nudge in tolerances.NUDGES:
        value = objective(1 + nudge)
        if not value <= least:
            break  # It is convex in the factor, so it will only rise further.
        least = value
    return least
