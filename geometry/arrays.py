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
    if len(points) == 0 or (points == points[0]).all():
        return 1.0
    return float(np.sqrt(points.var(axis=0).sum())) or 1.0


def whole_power(values: Array, degree: int) -> Array:
    """By squaring, which is many times faster than `**` on negative numbers."""
    if degree == 1:
        return values
    square = whole_power(values * values, degree // 2)
    return square * values if degree % 2 else square


def round_up(value: float, digits: int) -> float:
    """To so many significant digits, so that a least value still holds when it is typed back."""
    return float(Context(digits, ROUND_CEILING).create_decimal(f"{value:.10g}"))


def earlier_rows(before: Array, now: Array) -> Integers | None:
    """For each point, its row before an edit or −1 if it is new. None if most points are others."""
    if before.shape == now.shape and 2 * np.sum((before != now).any(axis=1)) <= len(now):
        return np.arange(len(now))
    row_of = {point.tobytes(): row for row, point in enumerate(before)}
    rows = np.array([row_of.get(point.tobytes(), -1) for point in now], dtype=np.int64)
    return rows if 0 < len(now) <= 2 * np.sum(rows >= 0) else None
