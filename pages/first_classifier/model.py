"""The middle line, other lines that fit as well, and fresh points to try them on."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from geometry.arrays import Array
from geometry.separating_lines import separating_lines
from pages.first_classifier.contest import Contest, Rules, play_on
from pages.first_classifier.settings import Settings
from pages.first_classifier.sources import Source, source_of
from scenes.presets import Sample
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from solvers.closest_points import ClosestPoints
from solvers.hard_margin import hard_margin
from solvers.results import Unsolved
from teaching.slow_work import in_slices

OTHER_LINES = 30


class Trained(NamedTuple):
    best: LinearClassifier | None
    """None if no line separates the classes."""
    others: Array
    """Rows [w₁, w₂, b] of random separating lines."""
    source: Source
    fresh: Sample
    contest: Contest = Contest()

    def landed(self, percent: float) -> int:
        """How many of the fresh points have rained in."""
        return round(len(self.fresh[1]) * percent / 100)


Solution: TypeAlias = Trained | Unsolved


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    points, labels = scene.points, scene.labels
    best = hard_margin(points, labels)
    if isinstance(best, Unsolved):
        return best
    random = np.random.RandomState(scene.settings.seed)
    source = source_of(points, labels)
    shares = random.uniform(size=(OTHER_LINES, 2))
    fresh = source.fresh(random)
    if isinstance(best, ClosestPoints):
        return Trained(None, np.empty((0, 3)), source, fresh)
    return Trained(best, separating_lines(points, labels, best.w, shares), source, fresh)


def solve_further(scene: Scene[Settings], solution: Solution) -> Iterator[Solution]:
    if isinstance(solution, Trained) and solution.best and scene.settings.stage == "contest":
        rules = Rules.like(scene.labels, solution.source, scene.settings.seed)
        for contest in in_slices(play_on, rules, solution.contest):
            yield solution._replace(contest=contest)
