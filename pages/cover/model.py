"""A scene's labellings, each with its verdict under the chosen map, and their count under all."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from geometry.arrays import Array, Integers, Mask
from geometry.cover import ALL_UP_TO, Features, dependent_subset, labellings
from geometry.lifts import Lift
from pages.cover.settings import MAPS, FeatureMap, Settings
from scenes.scene import Scene
from solvers.results import NO_POINTS, Certificate, Unsolved
from solvers.separability import separability


@dataclass(frozen=True)
class Census:
    """The labellings that were tested under one feature map, each with its verdict."""

    features: Features
    labellings: NDArray[np.int8]
    separable: Mask
    w: Array
    """A row for each labelling: its separator, if it is separable."""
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
    counts: Mapping[FeatureMap, int | None]
    """Under each map that has been tried. None if the solver failed."""


def solve(scene: Scene[Settings], previous: Solution | Unsolved | None) -> Solution | Unsolved:
    if len(scene.points) == 0:
        return NO_POINTS
    census = take_census(scene, scene.settings.map)
    if isinstance(census, Unsolved):
        return census
    dependent = dependent_subset(census.features(scene.points), census.features.dimension)
    return Solution(census, dependent, {scene.settings.map: census.count})


def solve_further(scene: Scene[Settings], solution: Solution | Unsolved) -> Iterator[Solution]:
    """The count under each of the other maps."""
    if isinstance(solution, Unsolved):
        return
    for name in MAPS:
        if name not in solution.counts:
            census = take_census(scene, name)
            count = None if isinstance(census, Unsolved) else census.count
            solution = replace(solution, counts={**solution.counts, name: count})
            yield solution


def bump_centre(scene: Scene[Settings]) -> Array:
    """Where the user has put it, or else the points' mean."""
    return np.array(scene.settings.centre or scene.points.mean(axis=0))


def take_census(scene: Scene[Settings], map_name: FeatureMap) -> Census | Unsolved:
    features = Features.of(scene.points, _lift(scene, map_name), scene.settings.bias)
    rows = labellings(len(scene.points))
    # −w separates the opposite labels, so half of the full list answers for the other half.
    tested = rows if len(scene.points) > ALL_UP_TO else rows[: len(rows) // 2]
    # The scene's own labels are tested with them, as the first row.
    verdicts = separability(features(scene.points), np.vstack([scene.labels, tested]))
    if isinstance(verdicts, Unsolved):
        return verdicts
    own_w = verdicts.w[0] if verdicts.separable[0] else None
    separable, w = verdicts.separable[1:], verdicts.w[1:]
    if len(tested) < len(rows):
        separable = np.append(separable, separable[::-1])
        w = np.vstack([w, -w[::-1]])
    return Census(features, rows.astype(np.int8), separable, w, own_w, verdicts.certificate)


def _lift(scene: Scene[Settings], map_name: FeatureMap) -> Lift | None:
    if map_name == "plane":
        return None
    x1, x2 = bump_centre(scene).tolist()
    return Lift(map_name, scene.settings.gamma, (x1, x2))
