"""The soft margin at one C, and along the whole slider."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers, spread
from pages.soft_margin.settings import Settings, penalty_scale
from scenes.scene import Scene
from solvers.classifier import Classifier, LinearClassifier
from solvers.nu_svm import nu_svm, working_nu
from solvers.results import ONE_CLASS, Unsolved
from solvers.soft_margin import soft_margin
from teaching.cache import cached, key_of
from teaching.penalty import class_weights, penalties

NODES = 25


class Sweep(NamedTuple):
    """The chart's rows so far, from `done` of the `NODES` values of C."""

    problem_key: Hashable
    rows: Array
    done: int


class Solution(NamedTuple):
    classifier: LinearClassifier | Unsolved
    C: float | None
    """As set, or as found for ν. None if that search has no answer."""
    sweep: Sweep | None
    working_nu: float | Unsolved | None = None
    """Sought only if the ν that was set gives no boundary."""

    def sweep_of(self, scene: Scene[Settings]) -> Sweep | None:
        """The sweep, if it still fits the scene. Only C may have changed since it was made."""
        if self.sweep and self.sweep.problem_key == _problem_key(scene):
            return self.sweep
        return None


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    labels, settings = scene.labels, scene.settings
    sweep = previous.sweep if previous else None
    if settings.nu is None:
        return Solution(_solve_at(scene, settings.C), settings.C, sweep)
    weights = class_weights(scene, labels)
    previous_C = previous.C if previous else None
    search = nu_svm(
        lambda C: _solve_at(scene, C),
        labels,
        weights,
        settings.nu,
        spread(scene.points),
        previous_C,
    )
    if not isinstance(search, Unsolved):
        return Solution(search.fit, search.C, sweep)
    if search.status in ("flat", "empty"):
        return Solution(search, None, sweep, _working_nu(scene.points, labels, weights))
    return Solution(search, None, sweep)


@cached
def _working_nu(points: Array, labels: Integers, weights: Array) -> float | Unsolved:
    return working_nu(
        lambda C: soft_margin(points, labels, C * weights), labels, weights, spread(points)
    )


def has_slow_work(scene: Scene[Settings], solution: Solution) -> bool:
    """Whether the chart is shown and not yet complete."""
    if not scene.settings.chart or solution.classifier == ONE_CLASS:
        return False
    sweep = solution.sweep_of(scene)
    return sweep is None or sweep.done < NODES


def solve_further(scene: Scene[Settings], solution: Solution) -> Iterator[Solution]:
    if not has_slow_work(scene, solution):
        return
    scale = penalty_scale(scene)
    penalties_to_try = np.geomspace(scale.low, scale.high, NODES)
    # Fewer points solve faster, so more values of C fit between two pictures.
    nodes_a_picture = min(max(1, 2000 // len(scene.points)), 9)
    sweep = solution.sweep_of(scene) or Sweep(_problem_key(scene), np.empty((0, 3)), 0)
    for C in penalties_to_try[sweep.done :]:
        rows = sweep.rows
        classifier = _solve_at(scene, float(C))
        if isinstance(classifier, Classifier):
            rows = np.vstack([rows, chart_row(scene, C, classifier)])
        sweep = sweep._replace(rows=rows, done=sweep.done + 1)
        if sweep.done % nodes_a_picture == 0 or sweep.done == NODES:
            yield solution._replace(sweep=sweep)


def chart_row(scene: Scene[Settings], C: float, classifier: LinearClassifier) -> Array:
    """log₁₀ C, the width and Σξ."""
    slack = np.maximum(0, 1 - scene.labels * classifier.decision).sum()
    return np.array([np.log10(C), classifier.width, slack])


def _solve_at(scene: Scene[Settings], C: float) -> LinearClassifier | Unsolved:
    return soft_margin(
        scene.points, scene.labels, penalties(scene, scene.labels, C), *scene.settings.form
    )


def _problem_key(scene: Scene[Settings]) -> Hashable:
    problem = scene.settings.form, scene.settings.positive_weight
    return key_of((scene.points, scene.labels, problem, penalty_scale(scene)))
