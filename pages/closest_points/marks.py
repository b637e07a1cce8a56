"""The marks of the two pictures: hulls and their closest points, and the band between them."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Handle, Label, Mark, Path, Polygon, Role
from figures.text import number
from geometry.arrays import Array
from geometry.hulls import nearest_in_hull
from geometry.window import Window
from scenes.scene import Scene
from solvers.capped_band import CappedBand
from solvers.closest_points import ClosestPoints
from teaching import drawing

OWN_PAIR = Role("own-pair", "your segment", "second")
WEIGHT_RING = replace(roles.WEIGHTS, look="ring")
# Beyond so many points with weight, strokes and then numbers would hide the picture.
SPOKES_UP_TO, NUMBERS_UP_TO = 40, 5


def band_marks(scene: Scene, band: CappedBand) -> list[Mark]:
    window, w, b, reach = scene.window(), band.w, band.b, band.width / 2
    short = band.slack > 0
    return [
        *drawing.band(window, w, b, reach),
        *drawing.normal_arrow(window, w, b),
        *drawing.width_arrow(window, w, b, reach),
        *drawing.slacks(scene.points[short], scene.labels[short], w / reach, b / reach),
    ]


def pair_marks(scene: Scene, pair: ClosestPoints, weights: Array, normal: Array) -> list[Mark]:
    window, points, c, d = scene.window(), scene.points, pair.c, pair.d
    marks = [
        *drawing.closest_pair(c, d),
        *drawing.right_angle(window, c, d),
        *drawing.line(window, normal, float(-normal @ (c + d) / 2), roles.BISECTOR),
        *drawing.support_rings(points, weights, WEIGHT_RING),
        *_length(window, c, d),
    ]
    used = np.flatnonzero(weights)
    if len(used) <= SPOKES_UP_TO:
        marks += drawing.spokes(points, scene.labels, weights, c, d)
    if len(used) <= NUMBERS_UP_TO:
        marks += [
            Label(
                roles.WEIGHTS, points[i], f"$u = {number(weights[i], 2)}$", of=int(scene.labels[i])
            )
            for i in used
            if weights[i] < 0.995  # A point with all the weight is c or d itself.
        ]
    return marks


def _length(window: Window, c: Array, d: Array) -> list[Mark]:
    length = float(np.linalg.norm(c - d))
    roomy = length > 0.12 * window.size.min()
    return [Label(roles.CLOSEST, 0.3 * c + 0.7 * d, number(length, 3))] if roomy else []


def own_pair(scene: Scene, hulls: list[Mark]) -> Array:
    """The student's c and d, (2, 2), each held inside its hull. They start at the centroids."""
    outlines = {hull.of: hull.at for hull in hulls if isinstance(hull, Polygon)}
    ends = []
    for label, name in ((1, "own_c"), (-1, "own_d")):
        wanted = scene.settings[name] or scene.points[scene.labels == label].mean(axis=0)
        ends.append(nearest_in_hull(outlines[label], np.array(wanted)))
    return np.array(ends)


def own_marks(ends: Array) -> list[Mark]:
    grip = replace(OWN_PAIR, look="handle")
    return [Path(OWN_PAIR, ends), Handle(grip, ends[0], "own_c"), Handle(grip, ends[1], "own_d")]
