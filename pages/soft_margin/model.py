"""The soft margin at one C, and along the whole slider."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array
from pages.soft_margin.settings import price_scale
from scenes.scene import Scene
from solvers.core import Status
from solvers.linear_svm import Classifier, soft_margin
from teaching.cache import key_of

NODES = 25


class Sweep(NamedTuple):
    of: Hashable
    rows: Array
    done: int


class Solution(NamedTuple):
    found: Classifier | Status
    sweep: Sweep | None

    def sweep_of(self, scene: Scene) -> Sweep | None:
        """A sweep outlives a change of C, and no other."""
        return self.sweep if self.sweep and self.sweep.of == _swept(scene) else None


def solve(scene: Scene, previous: Solution | None) -> Solution:
    return Solution(_at(scene, scene.settings["C"]), previous.sweep if previous else None)


def solve_further(scene: Scene, solution: Solution) -> Iterator[Solution]:
    if not scene.settings["chart"] or solution.found == "incomplete":
        return
    scale, stride = price_scale(scene), min(max(1, 2000 // len(scene.points)), 9)
    of, rows, begun = solution.sweep_of(scene) or Sweep(_swept(scene), np.empty((0, 3)), 0)
    for done, C in enumerate(np.geomspace(scale.low, scale.high, NODES)[begun:], begun + 1):
        if isinstance(found := _at(scene, float(C)), Classifier):
            rows = np.vstack([rows, chart_row(scene, C, found)])
        if done % stride == 0 or done == NODES:
            yield solution._replace(sweep=Sweep(of, rows, done))


def chart_row(scene: Scene, C: float, found: Classifier) -> Array:
    """log₁₀ C, the width and Σξ."""
    slack = np.maximum(0, 1 - scene.labels * found.decision).sum()
    return np.array([np.log10(C), found.width, slack])


def _at(scene: Scene, C: float) -> Classifier | Status:
    return soft_margin(
        scene.points, scene.labels, C, scene.settings["norm"], scene.settings["slack"]
    )


def _swept(scene: Scene) -> Hashable:
    form = scene.settings["norm"], scene.settings["slack"]
    return key_of((scene.points, scene.labels, form, price_scale(scene)))
