"""Lines w·x + b = 0 and the bands around them, cut to a window."""

import numpy as np

from geometry.arrays import Array
from geometry.window import Window


def clip_polygon(polygon: Array, w: Array, b: float) -> Array:
    """The part of an (n, d) polygon where w·x + b ≥ 0."""
    heights = polygon @ w + b
    if (heights >= 0).all():
        return polygon
    following, next_heights = np.roll(polygon, -1, axis=0), np.roll(heights, -1)
    crosses = np.sign(heights) * np.sign(next_heights) < 0
    share = np.divide(heights, heights - next_heights, out=np.zeros_like(heights), where=crosses)
    crossings = polygon + share[:, None] * (following - polygon)
    candidates = np.stack([polygon, crossings], axis=1)
    return np.asarray(candidates[np.column_stack([heights >= 0, crosses])])


def line_in(window: Window, w: Array, b: float) -> Array:
    """The ends (2, 2) of the line inside the window; (0, 2) if it passes outside."""
    if not w.any():
        return np.empty((0, 2))
    start, along = foot(window.centre, w, b), np.array([-w[1], w[0]]) / np.linalg.norm(w)
    first, last = -np.inf, np.inf
    for offset, step, half in zip(start - window.centre, along, window.size / 2, strict=True):
        if abs(step) > 1e-100:
            enter, leave = sorted([(-half - offset) / step, (half - offset) / step])
            first, last = max(first, enter), min(last, leave)
        elif abs(offset) > half:
            return np.empty((0, 2))
    return start + np.outer([first, last], along) if first < last else np.empty((0, 2))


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
