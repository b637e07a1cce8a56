"""A scene's labellings, each with its verdict under the chosen map, and their count under all."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array, Integers, Mask
from geometry.cover import ALL_UP_TO, Features, dependent_subset, labellings
from geometry.lifts import MAP_NAMES, Lift
from scenes.scene import Scene
from solvers.core import Certificate, Status
from solvers.separability import separability

MAPS = {"plane": "none: the plane"} | {str(name): str(name) for name in MAP_NAMES}


@dataclass(frozen=True)
class Census:
    features: Features
    labellings: NDArray[np.int8]
    separable: Mask
    w: Array
    own_w: Array | None
    """A separator of the scene's own labels, if they have one."""
    certificate: Certificate

    @property
    def count(self) -> int:
        return int(self.separable.sum())

    @property
    def sampled(self) -> bool:
        return self.labellings.shape[1] > ALL_UP_TO


@dataclass(frozen=True)
class Solution:
    census: Census
    dependent: Integers | None
    """A smallest set of points that is not in general position. None if it was not looked for."""
    counts: Mapping[str, int | None]
    """Under each map that has been tried. None if the solver failed."""


def solve(scene: Scene, previous: Solution | Status | None) -> Solution | Status:
    name = scene.settings["map"]
    census = take_census(scene, name) if len(scene.points) else "incomplete"
    if isinstance(census, str):
        return census
    dependent = dependent_subset(census.features(scene.points), census.features.dimension)
    return Solution(census, dependent, {name: census.count})


def solve_further(scene: Scene, solution: Solution | Status) -> Iterator[Solution]:
    """The count under each of the other maps."""
    for name in MAPS:
        if isinstance(solution, Solution) and name not in solution.counts:
            census = take_census(scene, name)
            count = None if isinstance(census, str) else census.count
            yield (solution := replace(solution, counts={**solution.counts, name: count}))


def bump_centre(scene: Scene) -> Array:
    return np.array(scene.settings["centre"] or scene.points.mean(axis=0))


def take_census(scene: Scene, map_name: str) -> Census | Status:
    x1, x2 = bump_centre(scene).tolist()
    lifts = {str(name): Lift(name, scene.settings["gamma"], (x1, x2)) for name in MAP_NAMES}
    features = Features.of(scene.points, lifts.get(map_name), scene.settings["bias"])
    rows = labellings(len(scene.points))
    # −w separates the opposite labels, so half of the full list answers for the other half.
    tested = rows if len(scene.points) > ALL_UP_TO else rows[: len(rows) // 2]
    found = separability(features(scene.points), np.vstack([scene.labels, tested]))
    if isinstance(found, str):
        return found
    separable, w = found.separable[1:], found.w[1:]
    if len(tested) < len(rows):
        separable, w = np.append(separable, separable[::-1]), np.vstack([w, -w[::-1]])
    own_w = found.w[0] if found.separable[0] else None
    return Census(features, rows.astype(np.int8), separable, w, own_w, found.certificate)
