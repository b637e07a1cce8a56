"""Convex hulls and reduced hulls R(X, μ) = {Σuᵢxᵢ : Σuᵢ = 1, 0 ≤ uᵢ ≤ μ}."""

from contextlib import suppress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import ConvexHull, QhullError

from geometry.arrays import Array

# Up to this many points the polygon is exact; beyond it, true to a hundredth of a pixel.
EXACT_UP_TO = 150
# A round of splits leaves about a quarter of the error, so that some twenty reach the tolerance.
_MOST_ROUNDS = 45
# Many, since a round costs more than its directions do. Skew, so that points on a grid do not tie.
_FIRST_DIRECTIONS = np.exp(1j * (0.3183 + np.arange(128) * np.pi / 64))
_Complex: TypeAlias = NDArray[np.complex128]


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
    rest, rows = max(0.0, 1 - full * mu), scores.reshape(-1, count)
    # Finding the next score is several times quicker than ranking, which only ties need.
    next_score = np.partition(rows, count - 1 - full)[:, count - 1 - full, None]
    weights, is_next = mu * (rows > next_score), rows == next_score
    weights[is_next] = rest
    if len(tied := np.flatnonzero(is_next.sum(axis=1) != 1)):
        ranked = np.argpartition(-rows[tied], full)
        weights[tied] = 0
        weights[tied[:, None], ranked[:, :full]] = mu
        weights[tied, ranked[:, full]] = rest
    return np.asarray(weights).reshape(scores.shape)


def extreme_points(points: Array, directions: Array, mu: float = 1.0) -> Array:
    """The point of R(points, μ) farthest along a direction (d,), or along each of (m, d)."""
    return extreme_weights(directions @ points.T, mu) @ points


def reduced_hull(points: Array, mu: float = 1.0) -> Array:
    """Anticlockwise vertices of R(points, μ) in the plane: one for a point, two for a segment.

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
    return np.asarray(_outline(boxed, mu, tolerance) * extent + centre)


def _outline(points: Array, mu: float, tolerance: float) -> Array:
    """Each edge is split at the extreme point of its outward normal until none has a new one.

    Places in the plane are complex numbers here, so that −i turns an edge outwards.
    """

    def farthest(directions: _Complex) -> _Complex:
        return extreme_points(points, directions[:, None].view(float), mu).view(complex)[:, 0]

    vertices = farthest(_FIRST_DIRECTIONS)
    distinct = np.abs(vertices - np.roll(vertices, 1)) > 1e-11
    vertices = vertices[distinct] if distinct.any() else vertices[:1]
    # An edge is split at a place in the order that is halfway between those of its ends.
    order = np.arange(len(vertices), dtype=float)
    starts, ends, places = vertices, np.roll(vertices, -1), order
    for halvings in range(1, _MOST_ROUNDS + 1):
        if len(vertices) == 1 or len(starts) == 0:
            break
        edges = ends - starts
        lengths = np.abs(edges)
        normals = -1j * edges / lengths
        found = farthest(normals)
        offsets = found - starts - edges / 2
        # A tiny edge's normal is rough, and may find a far vertex, which would wind round again.
        split = ((offsets / normals).real > tolerance) & (np.abs(offsets) < lengths)
        found, middles = found[split], places[split] + 0.5**halvings
        vertices, order = np.concatenate([vertices, found]), np.concatenate([order, middles])
        starts, ends = np.concatenate([starts[split], found]), np.concatenate([found, ends[split]])
        places = np.concatenate([places[split], middles])
    return vertices[np.argsort(order)][:, None].view(float)


def nearest_in_hull(vertices: Array, point: Array) -> Array:
    """The point of an anticlockwise convex polygon nearest to `point`: itself, if inside."""
    edges, offsets = np.roll(vertices, -1, axis=0) - vertices, point - vertices
    if len(vertices) > 2 and (edges[:, 0] * offsets[:, 1] >= edges[:, 1] * offsets[:, 0]).all():
        return point
    lengths = np.sum(edges**2, axis=1)
    shares = np.sum(offsets * edges, axis=1) / np.where(lengths > 0, lengths, 1)
    feet = vertices + np.clip(shares, 0, 1)[:, None] * edges
    return np.asarray(feet[np.argmin(np.linalg.norm(feet - point, axis=1))])
