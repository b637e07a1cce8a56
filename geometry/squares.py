"""The squares of squared paper: how large they are, and a window that ends on their lines."""

import math

import numpy as np

from geometry.arrays import Array
from geometry.window import Window

# Across a picture that is as tall as it is wide.
_MOST_UNIT_SQUARES, _MOST_OTHER_SQUARES = 40, 25


def square_sides(size: Array, points: Array, equal: bool) -> Array:
    """For each axis of a picture of this size: 1, or a round step where units make no sense."""
    spreads = _spreads(points)
    if equal:
        return np.full(len(size), _side(size, spreads.max()))
    return np.array([_side(*axis) for axis in zip(size[:, None], spreads, strict=True)])


def on_whole_squares(window: Window, points: Array, equal: bool) -> Window:
    """Widened to the origin if that is near, and on to the next lines. On a line, only x is."""
    axes = points.shape[1]
    low, high = window.corners[[0, 2], :axes]
    reach = (high - low).max() if equal else high - low
    # An axis on the very edge could not be told from the frame.
    low = np.where((low >= 0) & (low <= reach), -1e-3 * reach, low)
    high = np.where((high <= 0) & (high >= -reach), 1e-3 * reach, high)
    spreads = _spreads(points)
    size = high - low + 2 * ((spreads.max() if equal else spreads) >= 1)
    # The widened window may call for larger squares, and so for other ends.
    for _ in range(3):
        sides = square_sides(size, points, equal)
        ends = np.column_stack([np.floor(low / sides), np.ceil(high / sides)]) * sides[:, None]
        size = np.ptp(ends, axis=1)
    return Window(*ends.ravel().tolist(), *window[2 * axes :])


def multiples(low: float, high: float, step: float) -> Array:
    """Those from `low` to `high`, with the ends that only rounding puts outside."""
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return np.asarray(step * np.arange(first, last + 1), float)


def _spreads(points: Array) -> Array:
    """Along each axis. Points that all lie in one place ask for no finer squares than units."""
    spreads = np.ptp(points, axis=0) if len(points) else np.zeros(points.shape[1])
    return np.where(spreads > 0, spreads, spreads.max() or 1)


def _side(size: Array, spread: float) -> float:
    across = max(float(np.exp(np.log(size).mean())), size.max() / 2)
    if spread >= 1 and size.max() >= 2 and across <= _MOST_UNIT_SQUARES:
        return 1.0
    least = across / _MOST_OTHER_SQUARES
    # Squares of 2 would get numbers such as 4, 8 and 12.
    decade = 10.0 ** math.floor(math.log10(least))
    return next(decade * k for k in (1, 5, 10, 50) if decade * k >= least)
