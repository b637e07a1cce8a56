"""The dual that every kernel machine here shares, and the check of an answer to it.

    primal   min ½‖w‖² + ΣCⱼξⱼ  with yⱼf(xⱼ) ≥ pⱼ − ξⱼ and ξ ≥ 0
    dual     max Σpⱼαⱼ − ½gᵀKg   with g = yα, Σg = 0 and 0 ≤ α ≤ C

A classifier has pⱼ = 1. A tube takes each point twice, once in each class.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import EPSILON
from solvers.core import ACCEPTED_ERROR, Certificate, margin_value, middle_kink


def feature_lengths(gram: Array) -> Array:
    """Each point's distance from the origin, but no less than the median distance."""
    squares = np.abs(gram.diagonal())
    # Near repeats of the origin must not set the scale.
    positive = np.sort(squares[squares > 1e-10 * squares.max()])
    return np.sqrt(np.maximum(squares, positive[len(positive) // 2] if len(positive) else 1e-100))


def anchored(gram: Array) -> Array:
    """In place, with the origin moved to the point nearest to it. Steps sum to 0, so this changes
    no value, and only the result need be convex. Centring would let outliers swamp the rest."""
    anchor = int(np.argmin(gram.diagonal()))
    halves = gram[anchor] - gram[anchor, anchor] / 2
    gram -= halves[:, None] + halves
    return gram


@dataclass(frozen=True, eq=False)
class BoxDual:
    gram: Array
    """(n, n), positive semidefinite at least after centring."""
    at: Integers
    """For each constraint j, the row of `gram` that belongs to its point."""
    labels: Integers
    targets: Array
    """yⱼpⱼ: the value of f at which constraint j is just met."""
    C: Array
    """The price of each constraint's slack, infinite in a hard margin."""

    @cached_property
    def lengths(self) -> Array:
        return feature_lengths(self.gram)

    def block(self, chosen: Integers) -> Array:
        return self.gram[self.at[chosen]].take(self.at[chosen], axis=1)

    def point(self, alpha: Array) -> "DualPoint":
        g = np.bincount(self.at, self.labels * alpha, len(self.gram)).astype(float)
        # At ε = 0 a tube's α and α* can grow together for free, until g has no digits left.
        alpha = np.maximum(self.labels * g[self.at], 0)
        support = np.flatnonzero(g)
        sparse = 4 * len(support) < len(g)
        return DualPoint(
            self, alpha, g, g[support] @ self.gram[support] if sparse else g @ self.gram
        )


@dataclass(frozen=True, eq=False)
class DualPoint:
    """A feasible α, with f(x) = Σgᵢk(xᵢ, x) + b. `scores` is Kg."""

    problem: BoxDual
    alpha: Array
    g: Array
    scores: Array

    @cached_property
    def wanted(self) -> Array:
        """For each constraint, the b that would put its point exactly on the margin."""
        return self.problem.targets - self.scores[self.problem.at]

    @cached_property
    def can_rise(self) -> Array:
        """How far each yⱼαⱼ is below its upper bound."""
        return np.where(self.problem.labels > 0, self.problem.C - self.alpha, self.alpha)

    @cached_property
    def can_fall(self) -> Array:
        return np.where(self.problem.labels > 0, self.alpha, self.problem.C - self.alpha)

    @cached_property
    def free(self) -> Integers:
        return np.flatnonzero((self.alpha > 0) & (self.alpha < self.problem.C))

    @cached_property
    def violation(self) -> float:
        """0 exactly at the optimum, where one b suits every constraint."""
        wanted = self.wanted
        return max(0.0, float(wanted[self.can_rise > 0].max() - wanted[self.can_fall > 0].min()))

    @cached_property
    def b(self) -> float:
        """The middle of the interval of b with the least total slack."""
        return middle_kink(self.wanted, self.problem.labels, self.problem.C)

    @property
    def norm_squared(self) -> float:
        """‖w‖² = gᵀKg."""
        return max(0.0, float(self.g @ (self.scores - self.scores.mean())))

    @cached_property
    def rounding(self) -> float:
        """About how much of f is lost in the rounding of K's entries."""
        lengths = self.problem.lengths
        return float(EPSILON * lengths.max() * np.linalg.norm(lengths * self.g))

    @cached_property
    def certificate(self) -> Certificate:
        y, p = self.problem.labels, self.problem.labels * self.problem.targets
        margins = y * (self.scores[self.problem.at] + self.b)
        primal = margin_value(self.norm_squared, margins, p, self.problem.C)
        return Certificate(primal, float(self.alpha @ p) - self.norm_squared / 2)

    @property
    def balanced(self) -> bool:
        return bool(np.isfinite(self.alpha).all() and abs(self.g.sum()) <= 1e-9 * self.alpha.sum())

    @property
    def certified(self) -> bool:
        """Feasible, with no duality gap, and with f known well enough to draw."""
        exact = self.balanced and max(self.violation, self.rounding) <= ACCEPTED_ERROR
        return exact and self.certificate.passed

    def improves_on(self, other: "DualPoint") -> bool:
        """A higher dual value or, where rounding hides that, much nearer to optimal."""
        if not self.balanced:
            return False
        change = self.problem.labels * (self.alpha - other.alpha)
        gain = change @ ((self.wanted + other.wanted) / 2 - other.b)
        hidden = 1e-10 * other.alpha.sum()
        return bool(gain > 0 or (gain > -hidden and self.violation < other.violation / 2))
