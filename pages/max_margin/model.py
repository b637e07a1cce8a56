"""The maximum margin, and the line of the chosen form of the problem."""

from typing import NamedTuple, TypeAlias

from pages.max_margin.settings import Settings
from scenes.scene import Scene
from solvers.classifier import Classifier, LinearClassifier
from solvers.closest_points import ClosestPoints
from solvers.hard_margin import hard_margin
from solvers.results import Unsolved
from solvers.separators import any_separator, unit_normal

_OTHER_FORMS = {"any": any_separator, "unit": unit_normal}


class Separated(NamedTuple):
    classifier: LinearClassifier
    """The answer to the chosen form of the problem."""
    best: LinearClassifier
    """The maximum margin, in the canonical form."""


Solution: TypeAlias = Separated | ClosestPoints | Unsolved


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    points, labels, settings = scene.points, scene.labels, scene.settings
    best = hard_margin(points, labels, settings.through_origin)
    if not isinstance(best, Classifier):
        return best
    if settings.form == "canonical":
        return Separated(best, best)
    classifier = _OTHER_FORMS[settings.form](points, labels, settings.through_origin)
    if isinstance(classifier, Unsolved):
        return classifier
    return Separated(classifier, best)
