"""The middle line against a random separating line, each time on other training points."""

from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers, Mask, spread
from geometry.separating_lines import separating_lines
from pages.first_classifier.sources import Source
from scenes.presets import Sample
from solvers.classifier import Classifier, LinearClassifier
from solvers.hard_margin import hard_margin

ROUNDS = 200
_ROUNDS_A_SLICE = 10
# The most training points of each class. It leaves most of the flowers for the test.
_MOST_TRAINING = 20
# Measurements to the millimetre often lie exactly on a line. Rounding must not choose their side.
ON_THE_LINE = 1e-6


def unit_line(classifier: LinearClassifier) -> Array:
    """[w₁, w₂, b], scaled so that w·x + b is the signed distance."""
    return np.append(classifier.w, classifier.b) * classifier.width / 2


def wrong(lines: Array, sample: Sample) -> Mask:
    """(m, n): whether each of m unit lines gets each point wrong. On the line counts as wrong."""
    points, labels = sample
    distances = labels * (lines[:, :2] @ points.T + lines[:, 2:])
    return np.asarray(distances <= ON_THE_LINE * spread(points))


class Rules(NamedTuple):
    """How each round gets its training points."""

    source: Source
    counts: tuple[int, int]
    """Of class +1 and of class −1."""
    seed: int

    @classmethod
    def like(cls, labels: Integers, source: Source, seed: int) -> "Rules":
        positive, negative = (min(int(np.sum(labels == y)), _MOST_TRAINING) for y in (1, -1))
        return cls(source, (positive, negative), seed)


class Round(NamedTuple):
    """In each field, the middle line comes first."""

    lines: Array
    mistakes: Integers
    tested: int


class Contest(NamedTuple):
    rounds: tuple[Round, ...] = ()
    tried: int = 0
    """The rounds so far, with those left out because their training points gave no line."""

    @property
    def progress(self) -> float:
        return self.tried / ROUNDS

    @property
    def mistakes(self) -> Integers:
        """(rounds, 2)."""
        return np.array([each.mistakes for each in self.rounds], dtype=np.int64).reshape(-1, 2)

    @property
    def score(self) -> tuple[int, int, int]:
        """The middle line's wins, the ties, and the random line's wins."""
        middle, other = self.mistakes.T
        return (
            int(np.sum(middle < other)),
            int(np.sum(middle == other)),
            int(np.sum(middle > other)),
        )


def play_on(rules: Rules, so_far: Contest) -> Contest:
    """The contest with a few more rounds."""
    numbers = range(so_far.tried, min(so_far.tried + _ROUNDS_A_SLICE, ROUNDS))
    played = filter(None, (_round(rules, number) for number in numbers))
    return Contest((*so_far.rounds, *played), numbers.stop)


def _round(rules: Rules, number: int) -> Round | None:
    random = np.random.RandomState([rules.seed, number])
    training, test = rules.source.split(rules.counts, random)
    best = hard_margin(*training)
    if not isinstance(best, Classifier):
        return None
    other = separating_lines(*training, best.w, random.uniform(size=(1, 2)))
    lines = np.vstack([unit_line(best), other])
    return Round(lines, wrong(lines, test).sum(axis=1), len(test[1]))
