"""Decomposition: solve for the few α that violate optimality most, hold the rest, and repeat."""

from collections.abc import Iterator

import numpy as np

from geometry.arrays import Array, Integers
from solvers.algorithms.dual import MAX_STEPS, Dual, Iterate
from solvers.algorithms.smo import improve_a_pair


def worst_violators(dual: Dual, g: Array, slope: Array, size: int) -> Integers:
    """Half of them the steepest that may rise, half the least steep that may fall."""
    order = np.argsort(slope.round(12), kind="stable")
    may_rise, may_fall = order[(g < dual.upper)[order]], order[(g > dual.lower)[order]]
    if slope[may_rise[-1]] - slope[may_fall[0]] < 1e-8:
        return order[:0]
    return np.union1d(may_rise[size // 2 - size :], may_fall[: size // 2])


def decomposition(dual: Dual, size: int, budget: int = 15_000) -> Iterator[Iterate]:
    """Any solver would do for the small problems. Here it is SMO, with `budget` moves in all."""
    g, slope = np.zeros(len(dual.y)), dual.y.astype(float)
    yield Iterate(g.copy(), 0.0)
    for _ in range(MAX_STEPS):
        if not (budget and len(chosen := worst_violators(dual, g, slope, size))):
            return
        part, part_slope = g[chosen], slope[chosen]
        K, lower, upper = dual.K[np.ix_(chosen, chosen)], dual.lower[chosen], dual.upper[chosen]
        while budget and improve_a_pair(K, part, part_slope, lower, upper):
            budget -= 1
        slope -= (part - g[chosen]) @ dual.K[chosen]
        g[chosen] = part
        yield Iterate(g.copy(), g @ (dual.y + slope) / 2, chosen)
