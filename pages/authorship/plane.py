"""The plane between two authors in the two or three features that are drawn."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from geometry.arrays import Array, Integers
from pages.authorship.corpus import Rows
from pages.authorship.settings import Settings
from solvers.classifier import Classifier, LinearClassifier
from solvers.functions import Hyperplane
from solvers.hard_margin import hard_margin
from solvers.results import Unsolved
from solvers.soft_margin import balanced_penalties, soft_margin
from teaching.cache import cached

# Where a hard margin is asked for and the hulls meet.
FALLBACK_C = 1.0
_ROWS_A_SLICE = 40


@dataclass(frozen=True, eq=False)
class Plane:
    rows: Rows
    labels: Integers
    """Of the known rows: +1 for the first author, −1 for the other or the rest."""
    C: float | None
    """None for a hard margin."""
    classifier: LinearClassifier | Unsolved
    """With w and b in the features' own units."""

    @property
    def boundary(self) -> LinearClassifier | None:
        """The classifier, if there is one and its w is not 0."""
        if isinstance(self.classifier, Classifier) and not self.classifier.flat:
            return self.classifier
        return None

    @property
    def can_leave_out(self) -> bool:
        smaller_side = min(np.sum(self.labels > 0), np.sum(self.labels < 0))
        return self.boundary is not None and bool(smaller_side > 1)

    def numbers(self) -> dict[str, Any]:
        """What the command `solve` prints of it."""
        classifier = self.classifier
        if isinstance(classifier, Unsolved):
            return {}
        questioned = self.rows.features[self.rows.questioned]
        return {
            "w": classifier.w,
            "b": classifier.b,
            "separable": bool(np.all(self.labels * classifier.decision > 0)),
            "decision": classifier.decision,
            "questioned_decision": questioned @ classifier.w + classifier.b,
        }


class LeftOut(NamedTuple):
    """The leave-one-out test, as far as it has come."""

    progress: float = 0
    right: tuple[bool, ...] = ()


def mean_and_scale(known: Array) -> tuple[Array, Array]:
    return known.mean(axis=0), np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), 1)


def plane_of(settings: Settings) -> Plane:
    """Raises Unavailable."""
    rows = settings.corpus.rows(settings.unit, settings.axes).of(settings.compared_authors())
    return _plane(rows, settings.authors[0], settings.C)


@cached
def _plane(rows: Rows, author: int, C: float | None) -> Plane:
    points = rows.features[rows.known]
    labels = np.where(rows.authors[rows.known] == author, 1, -1)
    classifier = _fit(points, labels, C)
    if C is None and not isinstance(classifier, Classifier):
        return Plane(rows, labels, FALLBACK_C, _fit(points, labels, FALLBACK_C))
    return Plane(rows, labels, C, classifier)


def _fit(points: Array, labels: Integers, C: float | None) -> LinearClassifier | Unsolved:
    mean, scale = mean_and_scale(points)
    standard = (points - mean) / scale
    if C is None:
        fit = hard_margin(standard, labels)
    else:
        fit = soft_margin(standard, labels, balanced_penalties(labels, C))
    if isinstance(fit, Unsolved):
        return fit
    if not isinstance(fit, Classifier):
        return Unsolved("overlap", "The hulls of the two authors meet.")
    f = Hyperplane(fit.w / scale, float(fit.b - fit.w @ (mean / scale)))
    return replace(fit, f=f, norm=float(np.linalg.norm(f.w)))


def leave_out(plane: Plane, so_far: LeftOut) -> LeftOut:
    """For some more known rows, whether a plane scaled and fitted without one has it right."""
    points, labels = plane.rows.features[plane.rows.known], plane.labels
    right = so_far.right
    for row in range(len(right), len(labels))[:_ROWS_A_SLICE]:
        classifier = _fit(np.delete(points, row, axis=0), np.delete(labels, row), plane.C)
        f = points[row] @ classifier.w + classifier.b if isinstance(classifier, Classifier) else 0
        right += (bool(labels[row] * f > 0),)
    return LeftOut(len(right) / len(labels), right)
