"""Lines w·x + b = 0 and the bands around them, cut to a window."""

import math
from itertools import pairwise

import numpy as np

from geometry.arrays import Array
from geometry.window import Window


def clip_polygon(polygon: Array, w: Array, b: float) -> Array:
    """The part of an (n, d) polygon where w·x + b ≥ 0."""
    heights = (polygon @ w + b).tolist()
    if all(height >= 0 for height in heights):
        return polygon
    # Most have four corners, for which lists are quicker than arrays.
    corners, kept = list(zip(polygon.tolist(), heights, strict=True)), []
    for (start, height), (end, next_height) in pairwise([*corners, corners[0]]):
        if height >= 0:
            kept.append(start)
        if height < 0 < next_height or next_height < 0 < height:
            share = height / (height - next_height)
            kept.append([x + share * (z - x) for x, z in zip(start, end, strict=True)])
    return np.array(kept, dtype=float).reshape(-1, polygon.shape[1])


def line_in(window: Window, w: Array, b: float) -> Array:
    """The ends (2, 2) of the line inside the window; (0, 2) if it passes outside."""
    (u, v), (left, right, bottom, top) = w.tolist(), window
    if not (length := math.hypot(u, v)):
        return np.empty((0, 2))
    u, v, x, y = u / length, v / length, (left + right) / 2, (bottom + top) / 2
    distance = u * x + v * y + float(b) / length
    first, last = -math.inf, math.inf
    for offset, step, side in ((-distance * u, -v, right - left), (-distance * v, u, top - bottom)):
        if abs(step) > 1e-100:
            enter, leave = sorted([(-side / 2 - offset) / step, (side / 2 - offset) / step])
            first, last = max(first, enter), min(last, leave)
        elif abs(offset) > side / 2:
            return np.empty((0, 2))
    ends = [(x - distance * u - t * v, y - distance * v + t * u) for t in (first, last)]
    return np.array(ends) if first < last else np.empty((0, 2))


def band_in(window: Window, w: Array, b: float, reach: float = 1.0) -> Array:
    """The polygon where |w·x + b| ≤ reach inside the window."""
    return clip_polygon(clip_polygon(window.corners, w, b + reach), -w, reach - b)


def foot(points: Array, w: Array, b: float) -> Array:
    """The nearest point of the hyperplane to a point (d,), or to each of (n, d) points."""
    return np.asarray(points - np.multiply.outer(points @ w + b, w) / (w @ w))


def line_through(first: Array, second: Array) -> tuple[Array, float]:
    """Unit normal and b of the line through two distinct points of the plane."""
    w = np.array([first[1] - second[1], second[0] - first[0]]) / np.linalg.norm(second - first)
    return w, float(-w @ first)
