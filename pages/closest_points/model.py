"""The primal and the dual, each solved on its own."""

from typing import NamedTuple

import numpy as np

from geometry.hulls import smallest_cap
from scenes.scene import Scene
from solvers.capped_band import CappedBand, capped_band
from solvers.closest_points import ClosestPoints, closest_points, touching_cap
from solvers.core import Status
from teaching.cache import cached


class Solution(NamedTuple):
    pair: ClosestPoints | None
    """None if a reduced hull is empty."""
    band: CappedBand | None
    """None unless the hulls are apart."""
    least: float
    touch: float | None
    """The μ at which the hulls touch, if they ever do."""


def solve(scene: Scene, previous: object) -> Solution | Status:
    points, labels, mu = scene.points, scene.labels, scene.settings["mu"]
    found = closest_points(points, labels, mu)
    if isinstance(found, str) and found != "empty":
        return found
    pair = None if isinstance(found, str) else found
    least = smallest_cap(int(np.sum(labels > 0)), int(np.sum(labels < 0)))
    band = capped_band(points, labels, max(mu, least)) if pair and not pair.meet else None
    if isinstance(band, str):
        return band
    touch = None if band and mu == 1 else cached(touching_cap)(points, labels)
    return Solution(pair, band, least, touch)
