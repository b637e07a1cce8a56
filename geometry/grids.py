"""Values on a grid of the plane, as (rows, columns) with the bottom row first."""

import numpy as np

from geometry.arrays import Array


def grid_nodes(x: Array, y: Array) -> Array:
    """(len(y) · len(x), 2) places, row by row."""
    nodes = np.empty((len(y), len(x), 2))
    nodes[..., 0], nodes[..., 1] = x, y[:, None]
    return nodes.reshape(-1, 2)


def rbf_sum_on_grid(
    gamma: float, points: Array, weights: Array, origin: Array, x: Array, y: Array
) -> Array:
    """`RBF(gamma).relative(grid_nodes(x, y), points, origin) @ weights` for (n,) weights.

    An rbf is a product of one factor for each axis, so a table for each axis is enough.
    """
    points, weights = np.vstack([points, origin]), np.append(weights, -weights.sum())
    across, up = (
        -gamma * (x[:, None] - points[:, 0]) ** 2,
        -gamma * (y[:, None] - points[:, 1]) ** 2,
    )
    at_origin = np.expm1(-gamma * np.sum((points - origin) ** 2, axis=1)) @ weights
    # The weights now add up to 0, so k and k − 1 give one sum. The smaller keeps more digits.
    if min(across.min(), up.min()) < -1:
        return np.asarray((np.exp(up) * weights) @ np.exp(across).T - at_origin)
    # With factors 1 + a and 1 + b, k − 1 is ab + a + b.
    a, b = np.expm1(across), np.expm1(up)
    return np.asarray((b * weights) @ a.T + a @ weights + (b @ weights)[:, None] - at_origin)
