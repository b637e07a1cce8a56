"""The linear support vector machine in any dimension: hard margin and four soft margins."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.closest_points import ClosestPoints, closest_points
from solvers.core import (
    Certificate,
    Scaling,
    Status,
    balanced,
    midpoint_bias,
    multipliers,
    run,
    value,
)
from solvers.support import without_residue

Norm: TypeAlias = Literal["squared", "plain"]
Slack: TypeAlias = Literal["linear", "squared"]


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
    if found := _canonical(points, labels, scaling, through_origin):
        return found
    hulls = obstacle(points, labels, through_origin)
    if isinstance(hulls, str) or hulls.meet:
        return hulls
    # The classes are a hair apart. In units of that hair, w has a length the solver can reach.
    centre = scaling.centre if through_origin else (hulls.c + hulls.d) / 2
    return _canonical(points, labels, Scaling(centre, hulls.distance), through_origin) or "failed"


def obstacle(points: Array, labels: Integers, through_origin: bool) -> ClosestPoints | Status:
    """The dual of the hard margin. With b = 0, it is between conv{yᵢxᵢ} and the origin."""
    if not through_origin:
        return closest_points(points, labels)
    mirrored = np.vstack([labels[:, None] * points, np.zeros(points.shape[1])])
    return closest_points(mirrored, np.append(np.ones_like(labels), -1))


def _canonical(
    points: Array, labels: Integers, scaling: Scaling, through_origin: bool
) -> Classifier | None:
    x = scaling.apply(points)
    w = cp.Variable(x.shape[1])
    b = cp.Constant(0.0) if through_origin else cp.Variable()
    outside_band = cp.multiply(labels, x @ w + b) >= 1
    if not run(cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [outside_band])):
        return None

    decision = x @ value(w) + value(b)
    nearest = np.min(labels * decision)
    if nearest <= 0:
        return None
    normal, bias, decision = value(w) / nearest, float(value(b) / nearest), decision / nearest
    alpha = np.maximum(multipliers(outside_band), 0)
    alpha = alpha if through_origin else balanced(alpha, labels)
    pull = (alpha * labels) @ x
    certificate = Certificate(float(normal @ normal / 2), float(alpha.sum() - pull @ pull / 2))
    if not certificate.passed:
        return None
    unit = scaling.scale**-2
    return Classifier(
        *scaling.restore_plane(normal, bias),
        without_residue(alpha, labels * decision) * unit,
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
    model = _SoftMargin(x, labels, C / unit, norm, slack)
    # The objective is of the order of C, unless C is large and the classes are separable.
    for size in (model.C, 1.0, np.sqrt(model.C)):
        if found := model.solve(size):
            return Classifier(
                *scaling.restore_plane(found.w, found.b),
                found.alpha * unit,
                found.decision,
                found.certificate.times(unit),
            )
    return "failed"


@dataclass(frozen=True)
class _SoftMargin:
    """The problem on rescaled points."""

    x: Array
    labels: Integers
    C: float
    norm: Norm
    slack: Slack

    def solve(self, size: float) -> Classifier | None:
        x, labels, C = self.x, self.labels, self.C
        w, b, slack = cp.Variable(x.shape[1]), cp.Variable(), cp.Variable(len(x))
        outside_band = cp.multiply(labels, x @ w + b) >= 1 - slack
        length = cp.sum_squares(w) / 2 if self.norm == "squared" else cp.norm(w)
        if self.slack == "linear":
            loss, constraints = cp.sum(slack), [outside_band, slack >= 0]
        else:
            loss, constraints = cp.sum_squares(slack), [outside_band]
        if not run(cp.Problem(cp.Minimize((length + C * loss) / size), constraints)):
            return None

        cap = C if self.slack == "linear" else np.inf
        alpha = balanced(multipliers(outside_band) * size, labels, cap)
        normal = value(w)
        # Under the squared norm, ‖w‖ = ‖c − d‖·Σα/2 is rightly small when C is.
        if np.linalg.norm(normal) <= 1e-6 * (min(1, alpha.sum()) if self.norm == "squared" else 1):
            normal = np.zeros_like(normal)
        bias = midpoint_bias(x @ normal, labels) if self.slack == "linear" else float(value(b))
        # A large C magnifies the rounding of points on the margin; a nudge outwards removes it.
        primal = min(self.primal(normal * k, bias * k) for k in (1, 1 + 1e-9))
        certificate = Certificate(primal, self.dual(alpha))
        # Scaled by a large C, the solver may stop while the first term is still far from settled.
        if not certificate.passed or (size > 1 and primal < size / 2):
            return None
        decision = x @ normal + bias
        alpha = without_residue(alpha, labels * decision)
        return Classifier(normal, bias, alpha, decision, certificate)

    def primal(self, w: Array, b: float) -> float:
        slack = np.maximum(0, 1 - self.labels * (self.x @ w + b))
        length = w @ w / 2 if self.norm == "squared" else np.linalg.norm(w)
        return float(length + self.C * (slack.sum() if self.slack == "linear" else slack @ slack))

    def dual(self, alpha: Array) -> float:
        pull = float(np.linalg.norm((alpha * self.labels) @ self.x))
        if self.norm == "plain":
            alpha, pull = alpha / max(1.0, pull), 0.0
        ridge = 0.0 if self.slack == "linear" else alpha @ alpha / (4 * self.C)
        return float(alpha.sum() - pull**2 / 2 - ridge)
