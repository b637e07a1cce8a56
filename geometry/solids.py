"""Hulls, reduced hulls and planes in three dimensions. A box is its (2, 3) low and high corners."""

from itertools import product
from typing import NamedTuple

import numpy as np
from scipy.spatial import ConvexHull

from geometry.arrays import Array, Integers
from geometry.hulls import extreme_points, reduced_hull
from geometry.lines import clip_polygon
from geometry.whitening import whiten

# A reduced hull of a few dozen points has thousands of vertices, far more than a picture needs.
MOST_VERTICES = 300
_MOST_ROUNDS = 40
# Skewed, so that points on a grid do not tie.
_SKEW = np.array([0.011, 0.023, 0.037])
_FIRST_DIRECTIONS = np.array(list(product((-1.0, 0.03, 1.0), repeat=3))) + _SKEW
_NONE = np.empty((0, 3))
_WALLS = (*np.eye(3), *-np.eye(3))


class Solid(NamedTuple):
    """A convex body. It may be flat, a segment with no triangles, or a point with no edges."""

    vertices: Array
    triangles: Integers
    """Seen from outside, they all run the same way round."""
    edges: Integers
    """(m, 2) indices of the true edges, without the diagonals of faces."""


def solid_hull(
    points: Array, mu: float = 1.0, most: int = MOST_VERTICES, touching: Array = _NONE
) -> Solid:
    """R(points, μ) of (n, 3) points, n ≥ 1. The full hull is exact.

    A reduced hull is exact if it has fewer than about `most` vertices, and otherwise lies just
    inside the true one. It reaches those of the (k, 3) points `touching` that belong to it.
    """
    # Reduced hulls commute with affine maps, and Qhull wants a body that is not nearly flat.
    whitened, centre, forth, back = whiten(points)
    rank = len(back)
    if rank == 0 or mu * len(points) <= 1 + 1e-9:
        return _flat(centre[None])
    if rank == 1:
        return _flat(extreme_points(whitened, np.array([[1.0], [-1.0]]), mu) @ back + centre)
    if rank == 2:
        return _flat(reduced_hull(whitened, mu) @ back + centre)
    if mu >= 1:
        hull = ConvexHull(whitened, qhull_options="Q12")
    else:
        # Near μ = 1/n the hull is tiny, and is magnified to suit the tolerances.
        shrink = min(1.0, mu * len(points) - 1)
        known = (touching - centre) @ forth
        hull, back = _refined(whitened / shrink, mu, most, known / shrink), back * shrink
    renumbered = np.zeros(len(hull.points), dtype=np.int64)
    renumbered[hull.vertices] = np.arange(len(hull.vertices))
    vertices = hull.points[hull.vertices] @ back + centre
    return Solid(vertices, renumbered[_turning_alike(hull)], renumbered[_creases(hull)])


def _refined(points: Array, mu: float, most: int, known: Array) -> ConvexHull:
    """Push each face out to the extreme point of its normal, those with farthest to go first."""
    vertices = extreme_points(points, _FIRST_DIRECTIONS, mu)
    # Whitening a thin body magnifies a known point's rounding, and can throw it far outside.
    reach = np.sum(vertices * _FIRST_DIRECTIONS, axis=1)
    vertices = np.vstack([vertices, known[(known @ _FIRST_DIRECTIONS.T <= reach + 1e-6).all(1)]])
    least_gain = 1e-10 * max(1.0, 1e-3 * np.abs(points).max())
    for _ in range(_MOST_ROUNDS):
        hull = ConvexHull(vertices, qhull_options="Q12")
        room = most - len(hull.vertices)
        if room <= most // 10:
            break
        faces = np.unique(hull.equations, axis=0)
        # Both ends of an edge can be extreme. The skew decides, so that rounding does not.
        found = extreme_points(points, faces[:, :3] + 1e-9 * _SKEW, mu)
        gains = np.sum(found * faces[:, :3], axis=1) + faces[:, 3]
        best = np.argsort(-gains)[: min(room, len(vertices) // 2, int(np.sum(gains > least_gain)))]
        if len(best) == 0:
            break
        vertices = np.vstack([vertices[hull.vertices], found[best]])
    return hull


def _turning_alike(hull: ConvexHull) -> Integers:
    a, b, c = hull.points[hull.simplices].swapaxes(0, 1)
    outwards = np.sum(np.cross(b - a, c - a) * hull.equations[:, :3], axis=1) > 0
    return np.where(outwards[:, None], hull.simplices, hull.simplices[:, ::-1])


def _creases(hull: ConvexHull) -> Integers:
    normals = hull.equations[:, :3]
    bent = np.linalg.norm(normals[:, None] - normals[hull.neighbors], axis=2) > 1e-7
    face, corner = np.nonzero(bent & (hull.neighbors > np.arange(len(normals))[:, None]))
    # Neighbour k lies opposite corner k.
    return np.column_stack([hull.simplices[face, (corner + step) % 3] for step in (1, 2)])


def _flat(outline: Array) -> Solid:
    count = len(outline)
    fan = [(0, corner, corner + 1) for corner in range(1, count - 1)]
    sides = [(corner, (corner + 1) % count) for corner in range(count if count > 2 else count - 1)]
    return Solid(
        outline,
        np.array(fan, dtype=np.int64).reshape(-1, 3),
        np.array(sides, dtype=np.int64).reshape(-1, 2),
    )


def box_around(points: Array, padding: float = 0.05, equal: bool = True) -> Array:
    """A padded box around (n, 3) points. With `equal`, no side is under a fifth of the longest."""
    if len(points) == 0:
        return np.array([[-1.0] * 3, [1.0] * 3])
    low, high = points.min(axis=0), points.max(axis=0)
    middle, sides = (low + high) / 2, high - low
    longest = sides.max() or max(1.0, np.abs(middle).max())
    sides = np.maximum(sides, longest / 5) if equal else np.where(sides > 1e-100, sides, longest)
    half = np.maximum(sides * (0.5 + padding), 1e-12 * np.abs(middle))
    return np.array([middle - half, middle + half])


def plane_in(box: Array, w: Array, b: float) -> Array:
    """The (m, 3) convex outline of w·x + b = 0 inside a box; (0, 3) if it passes outside."""
    middle, half = box.mean(axis=0), (box[1] - box[0]) / 2
    # In the box's own coordinates it is the cube from −1 to 1, however unequal its sides.
    normal, offset = w * half, b + w @ middle
    if not abs(offset) < np.abs(normal).sum():
        return _NONE
    length = np.abs(normal).max()
    normal, offset = normal / length, offset / length
    along = np.linalg.svd(normal[None])[2][1:]
    square = 2 * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    outline = square @ along - offset * normal / (normal @ normal)
    for wall in _WALLS:
        outline = clip_polygon(outline, wall, 1.0)
    return np.asarray(outline * half + middle)


def grid_triangles(rows: int, columns: int) -> Integers:
    """Two triangles for each cell of a grid whose nodes are numbered row by row."""
    corner = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return np.vstack([corner + [0, 1, columns + 1], corner + [0, columns + 1, columns]])
