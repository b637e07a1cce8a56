"""The four algorithms on one problem, whose optimum is known."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.linalg import eigh

from geometry.arrays import Array, Integers
from geometry.gram import centred
from geometry.gram_rows import relative_gram
from pages.algorithms.settings import MOST_STEPS, Algorithm, Settings
from scenes.scene import Scene
from solvers.algorithms.decomposition import decomposition
from solvers.algorithms.dual import Dual, Iterate
from solvers.algorithms.nearest_points import nearest_points
from solvers.algorithms.projected_gradient import projected_gradient
from solvers.algorithms.runs import Run, follow
from solvers.algorithms.smo import smo
from solvers.classifier import KernelClassifier
from solvers.functions import KernelSum
from solvers.numerics.hinge import margin_problem

# A run keeps at most this many values of α.
_MOST_NUMBERS = 1_000_000


class Entry(NamedTuple):
    """One algorithm in the race, with the settings that its run depends on."""

    algorithm: Algorithm
    limit: int
    working_set: int
    """0 unless it is decomposition."""


def most_steps(scene: Scene[Settings]) -> int:
    return min(MOST_STEPS, _MOST_NUMBERS // max(1, len(scene.points)))


def entry_of(scene: Scene[Settings], algorithm: Algorithm) -> Entry:
    size = scene.settings.working_set if algorithm == "decomposition" else 0
    return Entry(algorithm, min(scene.settings.limit, most_steps(scene)), size)


@dataclass(frozen=True, eq=False)
class Race:
    labels: Integers
    C: float
    best: KernelClassifier

    @property
    def optimum(self) -> float:
        return self.best.certificate.dual

    @property
    def mu(self) -> float:
        """The cap at which the reduced hulls have the same solution as this C."""
        smaller_class = min(np.sum(self.labels == y) for y in (1, -1))
        return float(np.clip(2 * self.C / self.best.alpha.sum(), 1 / smaller_class, 1))

    def dual(self) -> Dual:
        f = self.best.f
        return Dual(centred(relative_gram(f.kernel, f.points)), self.labels, self.C)

    def run(self, entry: Entry, dual: Dual | None = None) -> Run:
        """Give the `dual` if it is at hand."""
        return follow(self._iterates(entry, dual or self.dual()), self.optimum, entry.limit)

    def classifier(self, g: Array) -> KernelClassifier:
        """The f of an unfinished g, with the b that suits it best. Its certificate is not g's."""
        unbiased = KernelSum(self.best.f.kernel, self.best.f.points, g, level=0.0)
        scores = unbiased(unbiased.points)
        level = margin_problem(self.labels, self.C).best_bias(scores)
        varies = np.ptp(scores) > 1e-9 * abs(level)
        norm = max(0.0, float(g @ scores)) ** 0.5 if varies else 0.0
        f = replace(unbiased, level=level)
        return replace(self.best, f=f, alpha=np.abs(g), decision=scores + level, norm=norm)

    def shadow(self, gram: Array) -> Array:
        """(n, 2): φ(xᵢ) along the optimal w, and along the widest direction across it."""
        best, last = self.best, len(gram) - 1
        along = np.zeros(len(gram)) if best.flat else gram @ best.f.coefficients / best.norm
        value, vector = eigh(gram - np.outer(along, along), subset_by_index=(last, last))
        across = vector[:, 0] * np.sqrt(max(value[0], 0))
        # The sign is fixed, so that the picture does not flip while a point is dragged.
        return np.column_stack([along, across if np.sum(across**3) >= 0 else -across])

    def _iterates(self, entry: Entry, dual: Dual) -> Iterator[Iterate]:
        if entry.algorithm == "decomposition":
            return decomposition(dual, entry.working_set)
        if entry.algorithm == "nearest":
            return nearest_points(dual, self.mu)
        if entry.algorithm == "smo":
            return smo(dual)
        return projected_gradient(dual)
