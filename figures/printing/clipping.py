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


def clip_line(box: Window, line: Array) -> list[Array]:
    """The pieces of a line inside the box. A NaN breaks it."""
    starts, steps = line[:-1] - box.centre, np.diff(line, axis=0)
    steps = np.where(steps == 0, 1e-200, steps)
    reach = box.size / 2 + 1e-6
    crossings = np.stack([(-reach - starts) / steps, (reach - starts) / steps])
    enter = np.maximum(crossings.min(axis=0).max(axis=1), 0)
    leave = np.minimum(crossings.max(axis=0).min(axis=1), 1)
    pieces: list[list[Array]] = []
    previous = -2
    for index in np.flatnonzero(enter < leave):
        if not (index == previous + 1 and leave[previous] == 1 and enter[index] == 0):
            pieces.append([line[index] + enter[index] * steps[index]])
        pieces[-1].append(line[index] + leave[index] * steps[index])
        previous = int(index)
    return [np.array(piece) for piece in pieces]
