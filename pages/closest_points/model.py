"""The primal and the dual, each solved on its own."""

from typing import NamedTuple

import numpy as np

from geometry.arrays import Array
from geometry.hulls import smallest_cap
from pages.closest_points.settings import Settings
from scenes.scene import Scene
from solvers.capped_band import CappedBand, capped_band
from solvers.closest_points import ClosestPoints, closest_points, touching_cap
from solvers.results import Unsolved
from teaching.cache import cached


class Solution(NamedTuple):
    pair: ClosestPoints | None
    """None if a reduced hull is empty."""
    band: CappedBand | None
    """None unless the hulls are apart."""
    least_cap: float
    """The smallest μ at which neither reduced hull is empty."""
    mu_touch: float | None
    """The μ at which the hulls touch, if they ever do."""


def solve(scene: Scene[Settings], previous: Solution | Unsolved | None) -> Solution | Unsolved:
    points, labels, mu = scene.points, scene.labels, scene.settings.mu
    closest = closest_points(points, labels, mu)
    if isinstance(closest, Unsolved) and closest.status != "empty":
        return closest
    pair = None if isinstance(closest, Unsolved) else closest
    least_cap = smallest_cap(int(np.sum(labels > 0)), int(np.sum(labels < 0)))
    band = None
    if pair and not pair.meet:
        primal = capped_band(points, labels, max(mu, least_cap))
        if isinstance(primal, Unsolved):
            return primal
        band = primal
    # If even the convex hulls are apart, no cap makes them touch.
    mu_touch = None if band and mu == 1 else cached(touching_cap)(points, labels)
    return Solution(pair, band, least_cap, mu_touch)


def significant(weights: Array) -> Array:
    """The weights with the tiny ones set to 0. An interior-point weight is never exactly 0."""
    return np.where(weights > 1e-5 * weights.max(), weights, 0)
