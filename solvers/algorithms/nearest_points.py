"""The nearest-point iteration of Schlesinger and Kozinec, on reduced hulls and with any kernel."""

from collections.abc import Iterator

import numpy as np

from geometry.hulls import extreme_weights
from solvers.algorithms.dual import MAX_STEPS, Dual, Iterate


def nearest_points(dual: Dual, mu: float) -> Iterator[Iterate]:
    """Start c and d at the centroids, and move one towards its hull's extreme point each step.

    With hull weights u, c − d = Σuᵢyᵢφ(xᵢ). The α that is reported is the best multiple of u
    that stays under C, so this solves the dual if μ is the cap that belongs to C.
    """
    K, y = dual.K, dual.y
    classes = [np.flatnonzero(y == 1), np.flatnonzero(y == -1)]
    u = np.where(y == 1, 1 / len(classes[0]), 1 / len(classes[1]))
    working, wanted, taken = None, 0.0, 0.0
    for _ in range(MAX_STEPS + 1):
        heights = y * (K @ (u * y))  # yᵢ⟨φ(xᵢ), c − d⟩: the lower, the nearer the other class.
        squared = float(u @ heights)
        total = dual.C / mu if squared * dual.C / mu <= 2 else 2 / squared
        yield Iterate(total * u * y, 2 * total - total**2 * squared / 2, working, wanted, taken)

        targets = np.tile(u, (2, 1))
        for target, members in zip(targets, classes, strict=True):
            target[members] = extreme_weights(-heights[members], mu)
        gains = (u - targets) @ heights
        side = int(gains.argmax())
        move = targets[side] - u
        length = move @ K @ move
        if gains[side] <= 1e-13 * squared or length <= 0:
            return
        wanted = gains[side] / length
        taken = min(wanted, 1.0)
        u = u + taken * move
        working = classes[side][targets[side, classes[side]] > 1e-12]
