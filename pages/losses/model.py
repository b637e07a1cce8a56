"""The classifier under the chosen loss and, for a comparison, under the others."""

from typing import NamedTuple

import numpy as np

from pages.losses.settings import NAMES, Loss, Settings
from scenes.scene import Scene
from solvers.algorithms.perceptron import Perceptron, perceptron
from solvers.classifier import LinearClassifier
from solvers.linear_losses import classifier
from solvers.numerics.hinge import has_both_classes
from solvers.results import Unsolved


class Solution(NamedTuple):
    fits: dict[Loss, LinearClassifier | Unsolved]
    perceptron: Perceptron | None
    """Only in a comparison."""


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    points, labels, settings = scene.points, scene.labels, scene.settings
    losses = list(NAMES) if settings.compare else [settings.loss]
    fits = {loss: classifier(points, labels, settings.C, loss) for loss in losses}
    compared = settings.compare and has_both_classes(labels)
    return Solution(fits, perceptron(points, labels) if compared else None)


def count_pulling(loss: Loss, fit: LinearClassifier) -> int:
    """How many points pull. A logistic pull is never 0, even where it underflows."""
    return len(fit.alpha) if loss == "logistic" else int(np.count_nonzero(fit.alpha))
