"""The plane between two authors in the two or three features that are drawn."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from geometry.arrays import Array, Integers
from pages.authorship.corpus import Rows, axes, compared, load
from scenes.scene import Settings
from solvers.balanced_svm import balanced_margin
from solvers.core import Status
from solvers.fast_fits import Learner
from solvers.linear_svm import Classifier, hard_margin
from solvers.splits import Split
from teaching.memo import Memo

# Where a hard margin is asked for and the hulls meet.
FALLBACK_C = 1.0
_NEARLY_HARD = 1e5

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


def standardised(rows: Rows) -> tuple[Array, Array, Array]:
    """All rows, the mean and the scale. The rows in question have no part in either."""
    known = rows.features[rows.known]
    mean, scale = known.mean(axis=0), np.where(np.ptp(known, axis=0) > 0, known.std(axis=0), 1)
    return (rows.features - mean) / scale, mean, scale


def plane_key(settings: Settings) -> Hashable:
    rest = (settings["unit"], settings["C"], *axes(settings))
    return load(settings["texts"]).key, tuple(settings["authors"]), *rest


def plane_of(settings: Settings) -> Plane:
    return _planes.get(plane_key(settings), lambda: _solve(settings))


def _solve(settings: Settings) -> Plane:
    rows = load(settings["texts"]).rows(settings["unit"], axes(settings)).of(compared(settings))
    labels = np.where(rows.authors[rows.known] == settings["authors"][0], 1, -1)
    everything, mean, scale = standardised(rows)
    points, C = everything[rows.known], settings["C"]
    hard = hard_margin(points, labels) if C is None else None
    if isinstance(hard, Classifier):
        found: Classifier | Status = hard
    else:
        C = C or FALLBACK_C
        found = balanced_margin(points, labels, C)
    if isinstance(found, Classifier):
        found = replace(found, w=found.w / scale, b=float(found.b - found.w @ (mean / scale)))
    return Plane(rows, labels, C, found)


def right_when_left_out(plane: Plane) -> int:
    """How many known rows are on their own side of a plane scaled and fitted without them."""
    known = plane.rows.known
    learner = Learner(
        plane.rows.features[known], plane.labels, "linear", standardise=True, weigh_classes=True
    )
    right = 0
    for row in known:
        split = Split(np.delete(known, row), np.array([row]))
        fit = learner.fit(split, learner.grams(split), plane.C or _NEARLY_HARD)
        right += int(fit.scores[0, 1] * plane.labels[row] > 0)
    return right
