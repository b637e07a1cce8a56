"""The maximum margin, and the line of the chosen form of the problem."""

from typing import NamedTuple, TypeAlias

from pages.max_margin.settings import Settings
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from solvers.core import Status
from solvers.linear_svm import Classifier, hard_margin
from solvers.separators import any_separator, unit_normal

_OTHER_FORMS = {"any": any_separator, "unit": unit_normal}


class Separated(NamedTuple):
    classifier: Classifier
    """The answer to the chosen form of the problem."""
    best: Classifier
    """The maximum margin, in the canonical form."""


Solution: TypeAlias = Separated | ClosestPoints | Status


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    points, labels, settings = scene.points, scene.labels, scene.settings
    best = hard_margin(points, labels, settings.through_origin)
    if not isinstance(best, Classifier):
        return best
    if settings.form == "canonical":
        return Separated(best, best)
    classifier = _OTHER_FORMS[settings.form](points, labels, settings.through_origin)
    if isinstance(classifier, str):
        return classifier
    return Separated(classifier, best)
