"""Lines and areas cut to a box, so that no format needs to clip or meets a huge number."""

import numpy as np

from geometry.arrays import Array, Mask
from geometry.lines import clip_polygon
from geometry.window import Window


def inside(box: Window, points: Array) -> Mask:
    return np.asarray((np.abs(points - box.centre) <= box.size / 2 + 1e-6).all(axis=1))


def clip_ring(box: Window, ring: Array) -> list[Array]:
    sides = ([1, 0], -box.left), ([-1, 0], box.right), ([0, 1], -box.bottom), ([0, -1], box.top)
    for normal, offset in sides:
        ring = clip_polygon(ring, np.array(normal, dtype=float), offset)
    return [ring] if len(ring) > 2 else []


def _crossings(box: Window, line: Array) -> tuple[Array, Array]:
    """How far along each of its steps a line enters the box, and leaves it."""
    starts, steps = line[:-1] - box.centre, np.diff(line, axis=0)
    steps = np.where(steps == 0, 1e-200, steps)
    reach = box.size / 2 + 1e-6
    crossings = np.stack([(-reach - starts) / steps, (reach - starts) / steps])
    enter = np.maximum(crossings.min(axis=0).max(axis=1), 0)
    return enter, np.minimum(crossings.max(axis=0).min(axis=1), 1)


def clip_line(box: Window, line: Array) -> list[Array]:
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
