"""The linear support vector machine in any dimension: hard margin and four soft margins."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.closest_points import ClosestPoints, closest_points
from solvers.core import Certificate, Scaling, Status, balanced, multipliers, run, value
from solvers.posing import Data, posed
from solvers.soft_problem import Norm, Slack, SoftAnswer, SoftProblem
from solvers.support import sparse_proof


@dataclass(frozen=True)
class Classifier:
    """f(x) = w·x + b in the user's units. `decision` is f at the training points."""

    w: Array
    b: float
    alpha: Array
    decision: Array
    certificate: Certificate

    @property
    def flat(self) -> bool:
        return not self.w.any()

    @property
    def width(self) -> float:
        return np.inf if self.flat else float(2 / np.linalg.norm(self.w))


def hard_margin(
    points: Array, labels: Integers, through_origin: bool = False
) -> Classifier | ClosestPoints | Status:
    """min ½‖w‖² with yᵢf(xᵢ) ≥ 1. If there is no such f, the point that lies in both hulls."""
    if len(np.unique(labels)) < 2:
        return "incomplete"
    scaling = Scaling.of(points, keep_origin=through_origin)
    x = scaling.apply(points)
    if found := _checked(x, labels, scaling, _canonical(x, labels, through_origin)):
        return found
    hulls = obstacle(points, labels, through_origin)
    if isinstance(hulls, str) or hulls.meet:
        return hulls
    # The classes are a hair apart. In units of that hair, w has a length the solver can reach.
    scaling = Scaling(scaling.centre if through_origin else (hulls.c + hulls.d) / 2, hulls.distance)
    x = scaling.apply(points)
    for attempt in _across_a_hair(x, labels, hulls, through_origin):
        if found := _checked(x, labels, scaling, attempt):
            return found
    return "failed"


def obstacle(points: Array, labels: Integers, through_origin: bool) -> ClosestPoints | Status:
    """The dual of the hard margin. With b = 0, it is between conv{yᵢxᵢ} and the origin."""
    if not through_origin:
        return closest_points(points, labels)
    mirrored = np.vstack([labels[:, None] * points, np.zeros(points.shape[1])])
    return closest_points(mirrored, np.append(np.ones_like(labels), -1))


class _Candidate(NamedTuple):
    w: Array
    b: float
    alpha: Array


def _widest_band(
    yx: Data, y: Data, through_origin: bool
) -> tuple[cp.Problem, cp.Variable, cp.Expression]:
    w = cp.Variable(yx.shape[1])
    b = cp.Constant(0.0) if through_origin else cp.Variable()
    outside_band = yx @ w + cp.multiply(y, b) >= 1
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [outside_band]), w, b


def _canonical(x: Array, labels: Integers, through_origin: bool) -> _Candidate | None:
    problem, w, b = posed(_widest_band, labels[:, None] * x, labels, through_origin=through_origin)
    if not run(problem):
        return None
    alpha = np.maximum(multipliers(problem.constraints[0]), 0)
    return _Candidate(
        value(w), float(value(b)), alpha if through_origin else balanced(alpha, labels)
    )


def _across_a_hair(
    x: Array, labels: Integers, hulls: ClosestPoints, through_origin: bool
) -> Iterator[_Candidate]:
    """Solve on the points nearest the band, ever more of them: far ones swamp the solver."""
    heights = np.abs(x @ (hulls.c - hulls.d)) / hulls.distance
    for reach in (10, 1e3, np.inf):
        near = heights <= reach
        if found := _canonical(x[near], labels[near], through_origin):
            alpha = np.zeros(len(x))
            alpha[near] = found.alpha
            yield found._replace(alpha=alpha)


def _checked(
    x: Array, labels: Integers, scaling: Scaling, found: _Candidate | None
) -> Classifier | None:
    """A candidate made exactly feasible on all points, if its primal and dual values agree."""
    if found is None:
        return None
    w, b, alpha = found
    decision = x @ w + b
    nearest = np.min(labels * decision)
    if nearest <= 0:
        return None
    normal, bias, decision = w / nearest, float(b / nearest), decision / nearest

    def dual(alpha: Array) -> float:
        pull = (alpha * labels) @ x
        return float(alpha.sum() - pull @ pull / 2)

    certificate = Certificate(float(normal @ normal / 2), dual(alpha))
    if not certificate.passed:
        return None
    unit = scaling.scale**-2
    return Classifier(
        *scaling.restore_plane(normal, bias),
        sparse_proof(alpha, labels * decision, dual) * unit,
        decision,
        certificate.times(unit),
    )


def soft_margin(
    points: Array, labels: Integers, C: float, norm: Norm = "squared", slack: Slack = "linear"
) -> Classifier | Status:
    """min ½‖w‖² (or ‖w‖) + CΣξᵢ (or CΣξᵢ²) with yᵢf(xᵢ) ≥ 1 − ξᵢ and ξ ≥ 0."""
    if len(np.unique(labels)) < 2:
        return "incomplete"
    scaling = Scaling.of(points)
    x = scaling.apply(points)
    unit = scaling.scale ** (-2 if norm == "squared" else -1)
    problem = SoftProblem(x, labels, C / unit, norm, slack)
    found = problem.solve() or _hard_limit(problem)
    if found is None:
        return "failed"
    decision = x @ found.w + found.b
    return Classifier(
        *scaling.restore_plane(found.w, found.b),
        sparse_proof(found.alpha, labels * decision, problem.dual) * unit,
        decision,
        found.certificate.times(unit),
    )


def _hard_limit(problem: SoftProblem) -> SoftAnswer | None:
    """A C too large for the solver may be large enough for the hard margin to be the optimum."""
    hard = hard_margin(problem.x, problem.labels)
    if not isinstance(hard, Classifier):
        return None
    alpha = hard.alpha if problem.norm == "squared" else hard.alpha * hard.width / 2
    return problem.checked(hard.w, hard.b, alpha)
