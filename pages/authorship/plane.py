"""The plane between two authors in the two or three features that are drawn."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from geometry.arrays import Array, Integers
from pages.authorship.corpus import Rows, axes, compared, load
from scenes.scene import Settings
from solvers.balanced_svm import balanced_margin
from solvers.core import Status
from solvers.linear_svm import Classifier, hard_margin
from teaching.memo import Memo

# Where a hard margin is asked for and the hulls meet.
FALLBACK_C = 1.0

_planes: Memo["Plane"] = Memo()


@dataclass(frozen=True, eq=False)
class Plane:
    rows: Rows
    labels: Integers
    """Of the known rows: +1 for the first author, −1 for the other or the rest."""
    C: float | None
    """None for a hard margin."""
    found: Classifier | Status
    """With w and b in the features' own units."""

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


def mean_and_scale(known: Array) -> tuple[Array, Array]:
    return known.mean(axis=0), np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), 1)


def plane_key(settings: Settings) -> Hashable:
    rest = (settings["unit"], settings["C"], *axes(settings))
    return load(settings["texts"]).key, tuple(settings["authors"]), *rest


def plane_of(settings: Settings) -> Plane:
    return _planes.get(plane_key(settings), lambda: _solve(settings))


def _solve(settings: Settings) -> Plane:
    rows = load(settings["texts"]).rows(settings["unit"], axes(settings)).of(compared(settings))
    labels = np.where(rows.authors[rows.known] == settings["authors"][0], 1, -1)
    points, C = rows.features[rows.known], settings["C"]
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


def right_when_left_out(plane: Plane) -> Iterator[bool]:
    """For each known row, whether a plane scaled and fitted without it has it on its own side."""
    points = plane.rows.features[plane.rows.known]
    for row, (point, label) in enumerate(zip(points, plane.labels, strict=True)):
        found = _fit(np.delete(points, row, axis=0), np.delete(plane.labels, row), plane.C)
        yield isinstance(found, Classifier) and bool(label * (point @ found.w + found.b) > 0)
