"""The classifier under the chosen loss and, for a comparison, under the others."""

from typing import NamedTuple

from scenes.scene import Scene
from solvers.algorithms.perceptron import Perceptron, perceptron
from solvers.core import Status
from solvers.linear_losses import classifier
from solvers.linear_svm import Classifier

NAMES = {
    "hinge": "hinge",
    "squared-hinge": "squared hinge",
    "logistic": "logistic",
    "squared": "squared",
}
HINGES = ("hinge", "squared-hinge")


class Solution(NamedTuple):
    fits: dict[str, Classifier | Status]
    """By loss."""
    perceptron: Perceptron | None


def solve(scene: Scene, previous: Solution | None) -> Solution:
    points, labels, settings = scene.points, scene.labels, scene.settings
    losses = list(NAMES) if settings["compare"] else [settings["loss"]]
    fits = {loss: classifier(points, labels, settings["C"], loss) for loss in losses}
    compared = settings["compare"] and "incomplete" not in fits.values()
    return Solution(fits, perceptron(points, labels) if compared else None)
