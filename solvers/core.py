"""What every solver shares: rescaling, the call to Clarabel, and the check of an answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers, spread

Status: TypeAlias = Literal[
    "solved", "overlap", "empty", "flat", "incomplete", "repaired", "failed"
]

RELATIVE_GAP = 1e-6
# An answer may be this far from its optimality conditions, in units of the targets.
ACCEPTED_ERROR = 1e-5
# Hulls closer than this share of the data's spread count as touching.
TOUCHING = 1e-9
# What a polish leaves of an exact 0, on data of unit spread and with C up to some thousands.
RESIDUE = 1e-11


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
        normal = w / self.scale
        terms = abs(b) + np.abs(normal) @ np.abs(self.centre)
        return normal, float(chopped(b - normal @ self.centre, terms))


def run(
    problem: cp.Problem, tolerance: float = 1e-12, ridge: float = 1e-8, refined: bool = True
) -> bool:
    """Solve with Clarabel. True if there are values to check, which is not yet an answer.

    A problem must never be shared between threads: its answers would silently mix.
    """
    options = dict.fromkeys(("tol_gap_abs", "tol_gap_rel", "tol_feas"), tolerance)
    options |= {"accept_unknown": True, "max_threads": 1, "iterative_refinement_enable": refined}
    options["static_regularization_constant"] = ridge
    # These are the steps of `problem.solve`, less its warnings: the certificate is the judge.
    data, chain, inverse = problem.get_problem_data(cp.CLARABEL, solver_opts=options)
    solution = chain.invert(chain.solve_via_data(problem, data, solver_opts=options), inverse)
    if solution.status not in cp.settings.SOLUTION_PRESENT:
        return False
    problem.unpack(solution)
    return all(v.value is not None and np.isfinite(v.value).all() for v in problem.variables())


def value(expression: cp.Expression) -> Array:
    return np.asarray(expression.value, dtype=float)


def multipliers(constraint: cp.Constraint) -> Array:
    return np.asarray(constraint.dual_value, dtype=float)


def balanced(alpha: Array, labels: Integers, cap: Array | float = np.inf) -> Array:
    """α made exactly dual feasible: 0 ≤ α ≤ cap and Σαᵢyᵢ = 0."""
    alpha = np.clip(alpha, 0, cap)
    positive, negative = alpha[labels > 0].sum(), alpha[labels < 0].sum()
    if min(positive, negative) == 0:
        return np.zeros_like(alpha)
    return alpha * min(positive, negative) / np.where(labels > 0, positive, negative)


def middle_kink(kinks: Array, labels: Integers, C: Array | float = 1.0) -> float:
    """The middle of the interval of b with the least ΣCᵢξᵢ. At b = kinkᵢ, point i is on its margin.

    The sum's slope starts at minus the positive class's prices, and gains Cᵢ at each kink.
    """
    order = np.argsort(kinks)
    prices = np.ones(len(kinks)) if np.ptp(np.nan_to_num(C)) == 0 else np.asarray(C)
    slopes = (np.cumsum(prices[order]) - prices[labels > 0].sum()) / prices.sum()
    return float(kinks[order[np.searchsorted(slopes, [-1e-12, 1e-12])]].mean())


def midpoint_bias(scores: Array, labels: Integers, C: Array | float = 1.0) -> float:
    """The middle of the interval of b that minimises ΣCᵢ·max(0, 1 − yᵢ(scoreᵢ + b))."""
    return middle_kink(labels - scores, labels, C)


def nudged(objective: Callable[[float], float]) -> float:
    """The least primal value of an answer stretched by a factor just above 1, or not at all.

    A large C magnifies the rounding of points on the margin; a nudge outwards removes it.
    """
    return min(objective(1 + nudge) for nudge in (0, 1e-13, 1e-11, 1e-9, 1e-8, 1e-7, 4e-7))


def margin_value(norm_squared: float, margins: Array, p: Array, C: Array) -> float:
    """½‖w‖² + ΣCⱼ·max(0, pⱼ − yⱼf(xⱼ)), nudged. Under an infinite C, any slack is infinite."""

    def objective(stretch: float) -> float:
        slack = p - stretch * margins
        return float(stretch**2 * norm_squared / 2 + C[slack > 0] @ slack[slack > 0])

    return nudged(objective)


def chopped(values: Array | float, terms: Array | float, share: float = 1e-14) -> Array:
    """With exact zeros for what is only the rounding of a sum of terms of that size."""
    return np.where(np.abs(values) <= share * terms, 0.0, values)
