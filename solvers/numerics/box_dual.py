"""A hinge problem with its Gram matrix, and how near a feasible α is to the optimum of its dual."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import EPSILON
from geometry.gram_rows import GramRows
from solvers import tolerances
from solvers.numerics.hinge import Hinge
from solvers.results import Certificate


def feature_lengths(diagonal: Array) -> Array:
    """Each point's distance from the origin, but no less than the median distance."""
    squares = np.abs(diagonal)
    # Near repeats of the origin must not set the scale.
    positive = np.sort(squares[squares > tolerances.REPEATED_POINT * squares.max()])
    median = positive[len(positive) // 2] if len(positive) else tolerances.TINY
    return np.sqrt(np.maximum(squares, median))


def anchored(gram: Array) -> Array:
    """In place, with the origin moved to the point nearest to it. Steps sum to 0, so this changes
    no value, and only the result need be convex. Centring would let outliers swamp the rest."""
    anchor = int(np.argmin(gram.diagonal()))
    halves = gram[anchor] - gram[anchor, anchor] / 2
    gram -= halves[:, None] + halves
    return gram


@dataclass(frozen=True, eq=False)
class BoxDual:
    hinge: Hinge
    gram: Array | GramRows
    """(n, n), positive semidefinite at least after centring."""

    @cached_property
    def lengths(self) -> Array:
        return feature_lengths(self.gram.diagonal())

    def block(self, chosen: Integers) -> Array:
        rows = self.hinge.rows[chosen]
        return self.gram[rows].take(rows, axis=1)

    def point(self, alpha: Array) -> "DualPoint":
        g = self.hinge.coefficients(alpha)
        support = np.flatnonzero(g)
        sparse = 4 * len(support) < len(g)
        scores = g[support] @ self.gram[support] if sparse else g @ np.asarray(self.gram)
        return DualPoint(self.hinge, self.lengths, self.hinge.multipliers(g), g, scores, self)


@dataclass(frozen=True, eq=False)
class DualValues:
    """A feasible α, with f(x) = Σgᵢk(xᵢ, x) + b. `scores` is Kg."""

    hinge: Hinge
    lengths: Array
    """The points' `feature_lengths`."""
    alpha: Array
    g: Array
    scores: Array

    @cached_property
    def wanted(self) -> Array:
        """For each constraint, the b that would put its point exactly on the margin."""
        return self.hinge.edges - self.scores[self.hinge.rows]

    @cached_property
    def can_rise(self) -> Array:
        """How far each yⱼαⱼ is below its upper bound."""
        return np.where(self.hinge.labels > 0, self.hinge.C - self.alpha, self.alpha)

    @cached_property
    def can_fall(self) -> Array:
        return np.where(self.hinge.labels > 0, self.alpha, self.hinge.C - self.alpha)

    @cached_property
    def free(self) -> Integers:
        return np.flatnonzero((self.alpha > 0) & (self.alpha < self.hinge.C))

    @cached_property
    def violation(self) -> float:
        """0 exactly at the optimum, where one b suits every constraint."""
        wanted = self.wanted
        return max(0.0, float(wanted[self.can_rise > 0].max() - wanted[self.can_fall > 0].min()))

    @cached_property
    def b(self) -> float:
        """The middle of the interval of b with the least total slack."""
        return self.hinge.best_bias(self.scores)

    @property
    def norm_squared(self) -> float:
        """‖w‖² = gᵀKg."""
        return max(0.0, float(self.g @ (self.scores - self.scores.mean())))

    @cached_property
    def rounding(self) -> float:
        """About how much of f is lost in the rounding of K's entries."""
        return float(EPSILON * self.lengths.max() * np.linalg.norm(self.lengths * self.g))

    @property
    def flat(self) -> bool:
        """Whether f is constant, but for rounding."""
        size = float(np.abs(self.scores + self.b).max())
        return bool(np.ptp(self.scores) <= max(100 * self.rounding, tolerances.CONSTANT_F * size))

    @cached_property
    def certificate(self) -> Certificate:
        squared = self.norm_squared
        return self.hinge.certificate(squared, self.scores + self.b, self.alpha, squared)

    @property
    def balanced(self) -> bool:
        allowed = tolerances.FEASIBLE * self.alpha.sum()
        return bool(np.isfinite(self.alpha).all() and abs(self.g.sum()) <= allowed)

    @property
    def certified(self) -> bool:
        """Feasible, with no duality gap, and with f known well enough to draw."""
        exact = self.balanced and max(self.violation, self.rounding) <= tolerances.ACCEPTED_ERROR
        return exact and self.certificate.passed

    def improves_on(self, other: "DualValues") -> bool:
        """A higher dual value or, where rounding hides that, much nearer to optimal."""
        if not self.balanced:
            return False
        change = self.hinge.labels * (self.alpha - other.alpha)
        gain = change @ ((self.wanted + other.wanted) / 2 - other.b)
        hidden = tolerances.HIDDEN_GAIN * other.alpha.sum()
        return bool(gain > 0 or (gain > -hidden and self.violation < other.violation / 2))


@dataclass(frozen=True, eq=False)
class DualPoint(DualValues):
    """The same, in a problem whose Gram matrix can be read."""

    problem: BoxDual
