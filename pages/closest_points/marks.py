"""The marks of the two pictures: hulls and their closest points, and the band between them."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Handle, Label, Mark, Path, Polygon, Role
from figures.text import number
from geometry.arrays import Array
from geometry.hulls import nearest_in_hull
from pages.closest_points.settings import Settings
from scenes.scene import Scene
from solvers.capped_band import CappedBand
from solvers.closest_points import ClosestPoints
from teaching.marks import drawing

OWN_PAIR = Role("own-pair", "your segment", "second", given=True)
WEIGHT_RING = replace(roles.WEIGHTS, look="ring")
# Beyond so many points with weight, rings and strokes, or numbers, would hide the picture.
SPOKES_UP_TO = 40
NUMBERS_UP_TO = 5
# A point with more weight than this is c or d itself, and is named so.
WHOLE = 0.995


def band_marks(scene: Scene[Settings], band: CappedBand) -> list[Mark]:
    window = scene.window()
    w, b, reach = band.w, band.b, band.width / 2
    has_slack = band.slack > 0
    return [
        *drawing.band(window, w, b, reach),
        *drawing.normal_arrow(window, w, b),
        *drawing.width_arrow(window, w, b, reach),
        *drawing.slacks(scene.points[has_slack], scene.labels[has_slack], w / reach, b / reach),
    ]


def pair_marks(
    scene: Scene[Settings], pair: ClosestPoints, weights: Array, normal: Array
) -> list[Mark]:
    window, points, c, d = scene.window(), scene.points, pair.c, pair.d
    used = np.flatnonzero(weights).tolist()
    few = len(used) <= NUMBERS_UP_TO
    marks = [
        *(mark for mark in drawing.closest_pair(c, d) if not isinstance(mark, Label)),
        *_names(scene, pair, weights),
        *drawing.right_angle(window, c, d, replace(roles.BISECTOR, title="")),
        *drawing.line(window, normal, float(-normal @ (c + d) / 2), roles.BISECTOR),
    ]
    if len(used) <= SPOKES_UP_TO:
        marks += drawing.support_rings(points, weights, WEIGHT_RING, 1 if few else 0.65)
        marks += drawing.spokes(points, scene.labels, weights, c, d)
    if few:
        marks += [_weight(scene, pair, i, weights[i]) for i in used if weights[i] <= WHOLE]
    return marks


def _names(scene: Scene[Settings], pair: ClosestPoints, weights: Array) -> list[Mark]:
    """Where c or d is a ringed point itself, its name steps aside, along the margin."""
    across = pair.c - pair.d
    aside = np.array([-across[1], across[0]]) / (np.linalg.norm(across) or np.inf)
    step = 0.04 * scene.window().size.min() * aside
    names: list[Mark] = []
    for label, end, name in ((1, pair.c, "$c$"), (-1, pair.d, "$d$")):
        is_a_point = weights[scene.labels == label].max() > WHOLE
        names.append(Label(roles.CLOSEST, end + step if is_a_point else end, name))
    return names


def _weight(scene: Scene[Settings], pair: ClosestPoints, index: int, weight: float) -> Label:
    """The number stands on the side of its ring that faces away from c or d."""
    point, label = scene.points[index], int(scene.labels[index])
    away = point - (pair.c if label > 0 else pair.d)
    step = 0.025 * scene.window().size.min() / (np.linalg.norm(away) or np.inf)
    return Label(roles.WEIGHTS, point + step * away, number(weight, 2), of=label)


def own_pair(scene: Scene[Settings], hulls: list[Mark]) -> Array:
    """The student's c and d, (2, 2), each held inside its hull. They start at the centroids."""
    outlines = {hull.of: hull.at for hull in hulls if isinstance(hull, Polygon)}
    ends = []
    for label, grip in ((1, scene.settings.own_c), (-1, scene.settings.own_d)):
        wanted = grip or scene.points[scene.labels == label].mean(axis=0)
        ends.append(nearest_in_hull(outlines[label], np.array(wanted)))
    return np.array(ends)


def own_segment(ends: Array) -> list[Mark]:
    return [Path(OWN_PAIR, ends)]


def own_grips(ends: Array) -> list[Mark]:
    grip = replace(OWN_PAIR, look="handle")
    return [Handle(grip, ends[0], "own_c"), Handle(grip, ends[1], "own_d")]
