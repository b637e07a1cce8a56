"""Lines and areas cut to a box, so that no format needs to clip or meets a huge number."""

from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers, Mask
from geometry.lines import clip_polygon
from geometry.window import Window


class Box(NamedTuple):
    """As a window, in any dimension."""

    centre: Array
    size: Array


def inside(box: Window | Box, points: Array) -> Mask:
    return np.asarray((np.abs(points - box.centre) <= box.size / 2 + 1e-6).all(axis=1))


def _walls(box: Window | Box) -> list[tuple[Array, float]]:
    """w and b of each, with w·x + b ≥ 0 inside."""
    normals = [side * axis for axis in np.eye(len(box.size)) for side in (1, -1)]
    return [(w, float(np.abs(w) @ box.size / 2 - w @ box.centre)) for w in normals]


def clip_ring(box: Window | Box, ring: Array) -> list[Array]:
    for w, b in _walls(box):
        ring = clip_polygon(ring, w, b)
    return [ring] if len(ring) > 2 else []


def clip_mesh(box: Box, at: Array, triangles: Integers) -> tuple[Array, Integers]:
    """The part of a surface inside the box. Its triangles still turn the same way."""
    for w, b in _walls(box):
        heights = at @ w + b
        within = heights[triangles] >= 0
        kept = [triangles[within.all(axis=1)]]
        for count in (1, 2):
            # Corner p is alone on its side of the wall, which cuts the edges pq and pr.
            cut = within.sum(axis=1) == count
            alone = np.argmax(within[cut] == (count == 1), axis=1)
            p, q, r = np.take_along_axis(triangles[cut], (alone[:, None] + range(3)) % 3, 1).T
            starts, ends = np.tile(p, 2), np.append(q, r)
            shares = heights[starts] / (heights[starts] - heights[ends])
            pq, pr = len(at) + np.arange(len(starts)).reshape(2, -1)
            at = np.vstack([at, at[starts] + shares[:, None] * (at[ends] - at[starts])])
            parts = [(p, pq, pr)] if count == 1 else [(pq, q, r), (pq, r, pr)]
            kept += map(np.column_stack, parts)
        triangles = np.vstack(kept)
    used, renumbered = np.unique(triangles, return_inverse=True)
    return at[used], renumbered.reshape(-1, 3)


def _crossings(box: Window | Box, line: Array) -> tuple[Array, Array]:
    """How far along each of its steps a line enters the box, and leaves it."""
    starts, steps = line[:-1] - box.centre, np.diff(line, axis=0)
    steps = np.where(steps == 0, 1e-200, steps)
    reach = box.size / 2 + 1e-6
    crossings = np.stack([(-reach - starts) / steps, (reach - starts) / steps])
    enter = np.maximum(crossings.min(axis=0).max(axis=1), 0)
    return enter, np.minimum(crossings.max(axis=0).min(axis=1), 1)


def clip_line(box: Window | Box, line: Array) -> list[Array]:
    """The pieces of a line inside the box. A NaN breaks it."""
    steps, (enter, leave) = np.diff(line, axis=0), _crossings(box, line)
    pieces: list[list[Array]] = []
    previous = -2
    for index in np.flatnonzero(enter < leave):
        if not (index == previous + 1 and leave[previous] == 1 and enter[index] == 0):
            pieces.append([line[index] + enter[index] * steps[index]])
        pieces[-1].append(line[index] + leave[index] * steps[index])
        previous = int(index)
    return [np.array(piece) for piece in pieces]


def outside(box: Window, line: Array) -> list[Array]:
    """The pieces of a line that are left when the box is cut out of it."""
    if not clip_line(box, line):
        return [line]
    enter, leave = _crossings(box, line)
    places = [line[0]]
    for start, end, first, last in zip(line[:-1], line[1:], enter, leave, strict=True):
        if first < last:
            places += [start + first * (end - start), start * np.nan, start + last * (end - start)]
        places.append(end)
    pieces = unbroken(np.array(places))
    return [piece for piece in pieces if not inside(box.enlarged(1.001), piece).all()]


def unbroken(line: Array) -> list[Array]:
    """The pieces of a line between its rows of NaN."""
    pieces = np.split(line, np.flatnonzero(np.isnan(line).any(axis=1)))
    return [piece[np.isfinite(piece).all(axis=1)] for piece in pieces]
