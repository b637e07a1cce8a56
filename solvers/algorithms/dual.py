"""The problem that every algorithm here solves, and the record of one step."""

from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers

# No algorithm goes on for longer, whether or not it has arrived.
MAX_STEPS = 100_000


class Dual:
    """Maximise y·g − ½gᵀKg over g = yα, with Σgᵢ = 0 and 0 ≤ αᵢ ≤ C."""

    def __init__(self, K: Array, y: Integers, C: float) -> None:
        self.K, self.y, self.C = K, y, C
        self.lower, self.upper = np.minimum(0, y * C), np.maximum(0, y * C)


class Iterate(NamedTuple):
    g: Array
    value: float
    """The dual objective at g."""
    working: Integers | None = None
    """The points that the step worked on; None for all of them."""
    wanted: float = 0.0
    """For a step along a line: how far it would have gone if nothing were in its way."""
    taken: float = 0.0
