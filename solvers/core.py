"""What every solver shares: rescaling, the call to Clarabel, and the check of an answer."""

import warnings
from dataclasses import dataclass
from typing import Literal, TypeAlias

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers, spread

Status: TypeAlias = Literal[
    "solved", "overlap", "empty", "flat", "incomplete", "repaired", "failed"
]

RELATIVE_GAP = 1e-6
# Hulls closer than this share of the data's spread count as touching.
TOUCHING = 1e-9

# The certificate judges an answer, not the solver's own opinion of it.
warnings.filterwarnings("ignore", message="Solution may be inaccurate")


@dataclass(frozen=True)
class Certificate:
    """The values of a feasible primal point and a feasible dual point. The optimum is between."""

    primal: float
    dual: float
    floor: float = 0.0
    """A gap that is always accepted, for problems whose optimum may be 0."""

    @property
    def gap(self) -> float:
        return abs(self.primal - self.dual)

    @property
    def passed(self) -> bool:
        size = max(abs(self.primal), abs(self.dual))
        return bool(np.isfinite(self.gap) and self.gap <= RELATIVE_GAP * size + self.floor)

    def times(self, factor: float) -> "Certificate":
        return Certificate(self.primal * factor, self.dual * factor, self.floor * factor)


@dataclass(frozen=True)
class Scaling:
    """x ↦ (x − centre)/scale. One factor serves every axis, so angles are kept."""

    centre: Array
    scale: float

    @classmethod
    def of(cls, points: Array, keep_origin: bool = False) -> "Scaling":
        if keep_origin:
            return cls(np.zeros(points.shape[1]), spread(np.vstack([points, -points])))
        # A plain mean would miss even identical points by its rounding.
        return cls(points[0] + (points - points[0]).mean(axis=0), spread(points))

    @property
    def resolution(self) -> float:
        """The least rescaled distance that counts. Points far from the origin have fewer digits."""
        return float(np.clip(1e-15 * np.abs(self.centre).max() / self.scale, TOUCHING, 1e-7))

    def apply(self, points: Array) -> Array:
        return (points - self.centre) / self.scale

    def restore(self, points: Array) -> Array:
        return points * self.scale + self.centre

    def restore_plane(self, w: Array, b: float) -> tuple[Array, float]:
        """w and b in the user's units, with the same values of f."""
        return w / self.scale, float(b - w @ self.centre / self.scale)


def run(problem: cp.Problem, tolerance: float = 1e-12) -> bool:
    """Solve with Clarabel. True if there are values to check, which is not yet an answer.

    A problem must never be shared between threads: its answers would silently mix.
    """
    try:
        problem.solve(
            solver=cp.CLARABEL,
            tol_gap_abs=tolerance,
            tol_gap_rel=tolerance,
            tol_feas=tolerance,
            accept_unknown=True,
            max_threads=1,
            warm_start=False,
        )
    except cp.SolverError:
        return False
    return all(v.value is not None and np.isfinite(v.value).all() for v in problem.variables())


def value(expression: cp.Expression) -> Array:
    return np.asarray(expression.value, dtype=float)


def multipliers(constraint: cp.Constraint) -> Array:
    return np.asarray(constraint.dual_value, dtype=float)


def balanced(alpha: Array, labels: Integers, cap: float = np.inf) -> Array:
    """α made exactly dual feasible: 0 ≤ α ≤ cap and Σαᵢyᵢ = 0."""
    alpha = np.clip(alpha, 0, cap)
    positive, negative = alpha[labels > 0].sum(), alpha[labels < 0].sum()
    if min(positive, negative) == 0:
        return np.zeros_like(alpha)
    return alpha * min(positive, negative) / np.where(labels > 0, positive, negative)


def midpoint_bias(scores: Array, labels: Integers) -> float:
    """The middle of the interval of b that minimises Σ max(0, 1 − yᵢ(scoreᵢ + b)).

    The sum's slope starts at −n₊ and gains 1 at each kink, so it is 0 after kink number n₊.
    """
    positives = int(np.sum(labels > 0))
    return float(np.sort(labels - scores)[positives - 1 : positives + 1].mean())
