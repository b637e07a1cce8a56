"""Array types, the one measure of a point set's size, and rounding to a safe side."""

from decimal import ROUND_CEILING, Context
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]


def spread(points: Array) -> float:
    """Root-mean-square distance of (n, d) points from their mean; 1 if they all coincide."""
    if len(points) == 0 or not np.ptp(points, axis=0).any():
        return 1.0
    return float(np.sqrt(points.var(axis=0).sum())) or 1.0


def round_up(value: float, digits: int) -> float:
    """To so many significant digits, so that a least value still holds when it is typed back."""
    return float(Context(digits, ROUND_CEILING).create_decimal(f"{value:.10g}"))
