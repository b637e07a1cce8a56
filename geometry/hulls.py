"""Convex hulls and reduced hulls R(X, μ) = {Σuᵢxᵢ : Σuᵢ = 1, 0 ≤ uᵢ ≤ μ}."""

from contextlib import suppress

import numpy as np
from scipy.spatial import ConvexHull, QhullError

from geometry.arrays import Array

# Up to this many points the polygon is exact; beyond it, true to a hundredth of a pixel.
EXACT_UP_TO = 150
# A round of splits leaves about a quarter of the error, so that some twenty reach the tolerance.
_MOST_ROUNDS = 60
# Many, since a round costs more than its directions do. Skew, so that points on a grid do not tie.
_ANGLES = 0.3183 + np.arange(128) * np.pi / 64
_FIRST_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def smallest_cap(*class_sizes: int) -> float:
    """The μ below which the smallest class's reduced hull is empty."""
    return 1 / min(class_sizes)


def extreme_weights(scores: Array, mu: float) -> Array:
    """The hull weights that maximise Σuᵢ·scoreᵢ, along the last axis of (..., n) scores.

    The ⌊1/μ⌋ highest scores get μ each, and the next gets the rest.
    """
    count = scores.shape[-1]
    mu = min(1.0, max(mu, 1 / count))
    full = min(int(1 / mu), count - 1)
    rows = scores.reshape(-1, count)
    ranked, each = np.argpartition(-rows, full), np.arange(len(rows))
    weights = np.zeros(rows.shape)
    weights[each[:, None], ranked[:, :full]] = mu
    weights[each, ranked[:, full]] = max(0.0, 1 - full * mu)
    return weights.reshape(scores.shape)


def extreme_points(points: Array, directions: Array, mu: float = 1.0) -> Array:
    """The point of R(points, μ) farthest along a direction (d,), or along each of (m, d)."""
    return extreme_weights(directions @ points.T, mu) @ points


def reduced_hull(points: Array, mu: float = 1.0) -> Array:
    """Anticlockwise vertices of R(points, μ) in the plane: one for a point, two for a segment.

    Each edge is split at the extreme point of its outward normal until no edge has a new one.
    For points with one coordinate, they are the two ends of an interval.
    """
    if points.shape[1] == 1:
        return extreme_points(points, np.array([[-1.0], [1.0]]), mu)
    centre = points.mean(axis=0)
    extent = np.ptp(points, axis=0)
    if not extent.any():
        return points[:1]
    # Reduced hulls commute with affine maps, so a square box costs nothing and helps rounding.
    extent = np.maximum(extent, 1e-6 * extent.max())
    boxed = (points - centre) / extent
    if mu >= 1:
        with suppress(QhullError):  # Qhull refuses points on one line.
            return points[ConvexHull(boxed).vertices]
    tolerance = 1e-11 if len(points) <= EXACT_UP_TO or mu >= 1 else 1e-5
    vertices = extreme_points(boxed, _FIRST_DIRECTIONS, mu)
    distinct = np.linalg.norm(vertices - np.roll(vertices, 1, axis=0), axis=1) > 1e-11
    vertices = vertices[distinct] if distinct.any() else vertices[:1]
    unsettled = np.arange(len(vertices) if len(vertices) > 1 else 0)
    for _ in range(_MOST_ROUNDS):
        if len(unsettled) == 0:
            break
        edges = (np.roll(vertices, -1, axis=0) - vertices)[unsettled]
        lengths = np.linalg.norm(edges, axis=1)
        normals = edges[:, ::-1] * [1, -1] / lengths[:, None]
        found = extreme_points(boxed, normals, mu)
        offsets = found - vertices[unsettled] - edges / 2
        is_new = np.sum(offsets * normals, axis=1) > tolerance
        # A tiny edge's normal is rough, and may find a far vertex, which would wind round again.
        is_new &= np.linalg.norm(offsets, axis=1) < lengths
        split = unsettled[is_new]
        vertices = np.insert(vertices, split + 1, found[is_new], axis=0)
        starts = split + np.arange(len(split))
        unsettled = np.column_stack([starts, starts + 1]).ravel()
    return np.asarray(vertices * extent + centre)


def nearest_in_hull(vertices: Array, point: Array) -> Array:
    """The point of an anticlockwise convex polygon nearest to `point`: itself, if inside."""
    edges, offsets = np.roll(vertices, -1, axis=0) - vertices, point - vertices
    if len(vertices) > 2 and (edges[:, 0] * offsets[:, 1] >= edges[:, 1] * offsets[:, 0]).all():
        return point
    lengths = np.sum(edges**2, axis=1)
    shares = np.sum(offsets * edges, axis=1) / np.where(lengths > 0, lengths, 1)
    feet = vertices + np.clip(shares, 0, 1)[:, None] * edges
    return np.asarray(feet[np.argmin(np.linalg.norm(feet - point, axis=1))])
