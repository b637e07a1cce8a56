"""How someone else's answer to an SVM stands against its constraints and its KKT conditions."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers, Mask
from geometry.kernel_base import Kernel
from solvers import tolerances

NEGATIVE, ABOVE_C, MARGIN = "α ≥ 0", "α ≤ C", "y f(x) ≥ 1"


class Candidate(NamedTuple):
    weights: Array
    """w or, with a kernel, αᵢyᵢ."""
    b: float
    alpha: Array | None = None
    decision: Array | None = None
    """f at the points, where that is known better than from the weights: a model's own."""


@dataclass(frozen=True, eq=False)
class Svm:
    """min ½‖w‖² + ΣCᵢξᵢ, with its known optimum."""

    points: Array
    labels: Integers
    kernel: Kernel | None
    """None for x·z, which needs no n × n matrix."""
    C: Array
    """(n,), and infinite for a hard margin."""
    has_bias: bool
    best_alpha: Array

    @property
    def hard(self) -> bool:
        return bool(np.isinf(self.C).all())

    def from_alpha(self, alpha: Array, b: float | None = None) -> Candidate:
        """Without a b, it gets the one that breaks the conditions least."""
        signed = alpha * self.labels
        # Far from the origin, the rounding in Σαᵢyᵢ = 0 would tilt w.
        balanced = abs(signed.sum()) <= tolerances.FEASIBLE * np.abs(alpha).sum()
        weights = signed if self.kernel else signed @ (self.points - balanced * self.points.mean(0))
        if b is None and self.has_bias:
            zero, full = self._at_bounds(alpha, tolerances.ROUGH_RESIDUE)
            on_margin, positive = self.labels - self._design @ weights, self.labels > 0
            floors = on_margin[np.where(positive, ~full, ~zero)]
            ceilings = on_margin[np.where(positive, ~zero, ~full)]
            ends = [end(side) for end, side in ((max, floors), (min, ceilings)) if len(side)]
            b = float(np.mean(ends))
        return Candidate(weights, b or 0.0, alpha)

    def f(self, given: Candidate, at: Array) -> Array:
        if self.kernel is None:
            return at @ given.weights + given.b
        used = given.weights != 0
        return self.kernel(at, self.points[used]) @ given.weights[used] + given.b

    def size_of_terms(self, given: Candidate, at: Array) -> Array:
        """What f would be if none of its terms cancelled. Rounding grows with it."""
        if given.alpha is None:
            return np.abs(at) @ np.abs(given.weights) + abs(given.b)
        used = self.points[given.alpha != 0]
        values = self.kernel(at, used) if self.kernel else at @ used.T
        return np.abs(values) @ np.abs(given.alpha[given.alpha != 0]) + abs(given.b)

    def norm(self, weights: Array) -> float:
        squared = weights @ (self._design @ weights if self.kernel else weights)
        return float(np.sqrt(max(0.0, float(squared))))

    @cached_property
    def best_weights(self) -> Array:
        return self.from_alpha(self.best_alpha, 0).weights

    def distance(self, given: Candidate) -> float:
        """‖w − w*‖ / ‖w*‖. The optimal w is unique, though α and b need not be."""
        return self.norm(given.weights - self.best_weights) / self.norm(self.best_weights)

    def scaled_to(self, given: Candidate) -> "Svm":
        """The problem with the same ν and the same direction, if its w were as long as this one."""
        ratio = self.norm(given.weights) / self.norm(self.best_weights) or 1
        return replace(self, C=ratio * self.C, best_alpha=ratio * self.best_alpha)

    def objective(self, given: Candidate) -> float:
        """The dual's for an α, and else the primal's."""
        half = self.norm(given.weights) ** 2 / 2
        if given.alpha is not None:
            return float(given.alpha.sum() - half)
        return half + (0 if self.hard else float(self.C @ np.maximum(0, 1 - self.margins(given))))

    def margins(self, given: Candidate) -> Array:
        if given.decision is not None:
            return self.labels * given.decision
        return self.labels * (self._design @ given.weights + given.b)

    def imbalance(self, given: Candidate, tolerance: float) -> float:
        """Σαᵢyᵢ, if it must be 0 and is not."""
        total = 0.0 if given.alpha is None else float(given.alpha @ self.labels)
        return total if self.has_bias and abs(total) > tolerance * self.best_alpha.max() else 0.0

    def violations(self, given: Candidate, tolerance: float) -> dict[str, Integers]:
        """The points that break each condition. Any optimal w and b must suit the optimum's α."""
        own = given.alpha is not None
        alpha = self.best_alpha if given.alpha is None else given.alpha
        zero, full = self._at_bounds(alpha, tolerance if own else tolerances.ROUGH_RESIDUE)
        margins, room = self.margins(given), tolerance * self._unit
        inside, beyond = margins < 1 - tolerance, margins > 1 + tolerance
        broken = {NEGATIVE: alpha < -room, ABOVE_C: alpha > self.C + room}
        if self.hard:
            broken |= {MARGIN: inside, "α > 0 ⇒ y f(x) = 1": ~zero & beyond}
        else:
            broken |= {
                "α = 0 ⇒ y f(x) ≥ 1": zero & inside,
                "0 < α < C ⇒ y f(x) = 1": ~zero & ~full & (inside | beyond),
                "α = C ⇒ y f(x) ≤ 1": full & beyond,
            }
        return {name: np.flatnonzero(mask) for name, mask in broken.items() if mask.any()}

    def is_optimal(self, given: Candidate, tolerance: float) -> bool:
        return (
            self.distance(given) <= tolerance
            and (self.has_bias or abs(given.b) <= tolerance)
            and not self.imbalance(given, tolerance)
            and not self.violations(given, tolerance)
        )

    @cached_property
    def _design(self) -> Array:
        return self.kernel(self.points) if self.kernel else self.points

    @property
    def _unit(self) -> Array:
        """The size of each point's α."""
        return np.minimum(self.C, self.best_alpha.max())

    def _at_bounds(self, alpha: Array, tolerance: float) -> tuple[Mask, Mask]:
        return alpha <= tolerance * self._unit, alpha >= self.C - tolerance * self._unit
