"""Sequential minimal optimisation: two α a step, with the choice of pair that LIBSVM makes."""

from collections.abc import Iterator

import numpy as np

from geometry.arrays import Array
from solvers.algorithms.dual import MAX_STEPS, Dual, Iterate


def improve_a_pair(
    K: Array, g: Array, slope: Array, lower: Array, upper: Array
) -> tuple[int, int, float, float] | None:
    """Raise gᵢ and lower gⱼ by the same amount, in place. Returns i, j, wanted and taken.

    None if no such move goes uphill, which is the condition for the optimum.
    """
    # Rounded, so that ties are not settled by the last digit.
    rising = np.where(g < upper, slope.round(12), -np.inf)
    i = int(rising.argmax())
    gain = np.where((g > lower) & (slope < rising[i] - 1e-9), rising[i] - slope, 0)
    if not gain.any():
        return None
    # Along the move the dual is a parabola, whose curvature is ‖φ(xᵢ) − φ(xⱼ)‖².
    curvature = np.maximum(K[i, i] + K.diagonal() - 2 * K[i], 1e-14 * abs(K[i, i]) + 1e-200)
    j = int((gain**2 / curvature).argmax())
    wanted = (slope[i] - slope[j]) / curvature[j]
    room_i, room_j = upper[i] - g[i], g[j] - lower[j]
    taken = min(wanted, room_i, room_j)
    g[i] = upper[i] if taken == room_i else g[i] + taken
    g[j] = lower[j] if taken == room_j else g[j] - taken
    slope -= taken * (K[i] - K[j])
    return i, j, wanted, taken


def smo(dual: Dual) -> Iterator[Iterate]:
    g, slope = np.zeros(len(dual.y)), dual.y.astype(float)
    yield Iterate(g.copy(), 0.0)
    for _ in range(MAX_STEPS):
        if not (move := improve_a_pair(dual.K, g, slope, dual.lower, dual.upper)):
            return
        i, j, wanted, taken = move
        yield Iterate(g.copy(), g @ (dual.y + slope) / 2, np.array([i, j]), wanted, taken)
