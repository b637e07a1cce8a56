"""The plane between two authors in the two or three features that are drawn."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from geometry.arrays import Array, Integers
from pages.authorship.corpus import Rows, axes, compared, load
from scenes.lesson_settings import SettingValues
from solvers.balanced_svm import balanced_margin
from solvers.core import Status
from solvers.linear_svm import Classifier, hard_margin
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
    found: Classifier | Status
    """With w and b in the features' own units."""

    @property
    def can_leave_out(self) -> bool:
        solved = isinstance(self.found, Classifier) and not self.found.flat
        return solved and bool(min(np.sum(self.labels > 0), np.sum(self.labels < 0)) > 1)

    def numbers(self) -> dict[str, Any]:
        """What `solve` prints of it."""
        if isinstance(found := self.found, str):
            return {}
        return {
            "w": found.w,
            "b": found.b,
            "separable": bool(np.all(self.labels * found.decision > 0)),
            "decision": found.decision,
            "questioned_decision": self.rows.features[self.rows.questioned] @ found.w + found.b,
        }


class LeftOut(NamedTuple):
    progress: float = 0
    right: tuple[bool, ...] = ()


def mean_and_scale(known: Array) -> tuple[Array, Array]:
    return known.mean(axis=0), np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), 1)


def plane_of(settings: SettingValues) -> Plane:
    """Raises Unavailable."""
    rows = load(settings["texts"]).rows(settings["unit"], axes(settings)).of(compared(settings))
    return _plane(rows, settings["authors"][0], settings["C"])


@cached
def _plane(rows: Rows, author: int, C: float | None) -> Plane:
    points, labels = rows.features[rows.known], np.where(rows.authors[rows.known] == author, 1, -1)
    found = _fit(points, labels, C)
    if C is None and not isinstance(found, Classifier):
        return Plane(rows, labels, FALLBACK_C, _fit(points, labels, FALLBACK_C))
    return Plane(rows, labels, C, found)


def _fit(points: Array, labels: Integers, C: float | None) -> Classifier | Status:
    mean, scale = mean_and_scale(points)
    standard = (points - mean) / scale
    found = hard_margin(standard, labels) if C is None else balanced_margin(standard, labels, C)
    if not isinstance(found, Classifier):
        return found if isinstance(found, str) else "overlap"
    return replace(found, w=found.w / scale, b=float(found.b - found.w @ (mean / scale)))


def leave_out(plane: Plane, so_far: LeftOut) -> LeftOut:
    """For some more known rows, whether a plane scaled and fitted without one has it right."""
    points, labels, right = plane.rows.features[plane.rows.known], plane.labels, so_far.right
    for row in range(len(right), len(labels))[:_ROWS_A_SLICE]:
        found = _fit(np.delete(points, row, axis=0), np.delete(labels, row), plane.C)
        f = points[row] @ found.w + found.b if isinstance(found, Classifier) else 0
        right += (bool(labels[row] * f > 0),)
    return LeftOut(len(right) / len(labels), right)
