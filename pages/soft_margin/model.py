"""The soft margin at one C, and along the whole slider."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers, spread
from pages.soft_margin.settings import form, penalty_scale
from scenes.scene import Scene
from solvers.core import Status
from solvers.linear_svm import Classifier, soft_margin
from solvers.nu_svm import nu_svm, working_nu
from teaching.cache import cached, key_of
from teaching.penalty import class_weights, penalties, sets_C

NODES = 25


class Sweep(NamedTuple):
    of: Hashable
    rows: Array
    done: int


class Solution(NamedTuple):
    found: Classifier | Status
    C: float | None
    """As set, or as found for ν. None if that search has no answer."""
    sweep: Sweep | None
    working_nu: float | Status | None = None
    """Sought only if the ν that was set gives no boundary."""

    def sweep_of(self, scene: Scene) -> Sweep | None:
        """A sweep outlives a change of C, and no other."""
        return self.sweep if self.sweep and self.sweep.of == _swept(scene) else None


def solve(scene: Scene, previous: Solution | None) -> Solution:
    sweep = previous.sweep if previous else None
    if sets_C(scene.settings):
        return Solution(_at(scene, scene.settings["C"]), scene.settings["C"], sweep)
    labels, nu = scene.labels, scene.settings["nu"]
    weights, size = class_weights(scene, labels), spread(scene.points)
    found = nu_svm(lambda C: _at(scene, C), labels, weights, nu, size, previous and previous.C)
    if isinstance(found, str):
        wanted = found in ("flat", "empty")
        working = _working_nu(scene.points, labels, weights) if wanted else None
        return Solution(found, None, sweep, working)
    return Solution(found.fit, found.C, sweep)


@cached
def _working_nu(points: Array, labels: Integers, weights: Array) -> float | Status:
    return working_nu(
        lambda C: soft_margin(points, labels, C * weights), labels, weights, spread(points)
    )


def solve_further(scene: Scene, solution: Solution) -> Iterator[Solution]:
    if not scene.settings["chart"] or solution.found == "incomplete":
        return
    scale, stride = penalty_scale(scene), min(max(1, 2000 // len(scene.points)), 9)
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
    return soft_margin(scene.points, scene.labels, penalties(scene, scene.labels, C), *form(scene))


def _swept(scene: Scene) -> Hashable:
    problem = form(scene), scene.settings["positive_weight"]
    return key_of((scene.points, scene.labels, problem, penalty_scale(scene)))
