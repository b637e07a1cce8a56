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
    # With factors 1 + a and 1 + b, k − 1 = a + b + ab keeps its digits under a wide kernel.
    a, b = (
        np.expm1(-gamma * (np.append(nodes, start)[:, None] - along) ** 2)
        for nodes, start, along in zip((x, y), origin, points.T, strict=True)
    )
    sums = (b * weights) @ a.T + a @ weights + (b @ weights)[:, None]
    # The last row and column are the origin's.
    return np.asarray(sums[:-1, :-1] - sums[-1, -1])
