"""Projected gradient: every α takes a step uphill, and is then put back among the feasible."""

from bisect import bisect_left
from collections.abc import Iterator

import numpy as np

from geometry.arrays import Array
from solvers.algorithms.dual import MAX_STEPS, Dual, Iterate


def project(v: Array, lower: Array, upper: Array) -> Array:
    """The nearest g to v with Σg = 0 inside the box: clip(v − shift), for the right shift."""

    def clipped(shift: float) -> Array:
        return np.minimum(np.maximum(v - shift, lower), upper)

    # The sum falls as the shift grows, in a straight line from each kink to the next.
    kinks = np.sort(np.concatenate([v - upper, v - lower]))
    after = bisect_left(kinks, True, key=lambda shift: clipped(shift).sum() <= 0)
    left, right = kinks[after - 1 : after + 1]
    above, below = clipped(left).sum(), clipped(right).sum()
    return clipped(left + (right - left) * above / (above - below))


def projected_gradient(dual: Dual) -> Iterator[Iterate]:
    # A step of 1/(largest eigenvalue) never goes downhill. One far beyond the box loses digits.
    rate = 1 / max(np.linalg.eigvalsh(dual.K)[-1], 1e-3 / dual.C)
    g = np.zeros(len(dual.y))
    for _ in range(MAX_STEPS + 1):
        slope = dual.y - dual.K @ g
        yield Iterate(g, float(g @ (dual.y + slope)) / 2)
        g = project(g + rate * slope, dual.lower, dual.upper)
