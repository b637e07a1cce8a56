"""The four soft-margin problems on points of unit spread, each with its dual."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.closest_points import closest_points
from solvers.core import (
    TOUCHING,
    Certificate,
    Scaling,
    balanced,
    midpoint_bias,
    multipliers,
    run,
    value,
)
from solvers.posing import Data, posed

Norm: TypeAlias = Literal["squared", "plain"]
Slack: TypeAlias = Literal["linear", "squared"]


class SoftAnswer(NamedTuple):
    w: Array
    b: float
    alpha: Array
    certificate: Certificate


def least_useful_price(points: Array, labels: Integers, slack: Slack) -> float | None:
    """Under the plain norm, the C up to which w = 0. None if it is 0 for every C.

    w = 0 is optimal as long as some α that goes with it has ‖Σαᵢyᵢxᵢ‖ ≤ 1.
    """
    if slack == "squared":
        scaling = Scaling.of(points)
        pull = 2 * float(np.linalg.norm((labels - labels.mean()) @ scaling.apply(points)))
        return 1 / (pull * scaling.scale) if pull > TOUCHING * len(points) else None
    smaller = int(min(np.sum(labels > 0), np.sum(labels < 0)))
    pair = closest_points(points, labels, 1 / smaller)
    return None if isinstance(pair, str) or pair.meet else 1 / (smaller * pair.distance)


def _soft_band(
    yx: Data, y: Data, unit: Data, C: Data, norm: Norm, slack: Slack
) -> tuple[cp.Problem, cp.Variable, cp.Variable]:
    w, b, xi = cp.Variable(yx.shape[1]), cp.Variable(), cp.Variable(yx.shape[0])
    outside_band = yx @ w + cp.multiply(y, b) >= 1 - xi
    length = cp.sum_squares(w) / 2 if norm == "squared" else cp.norm(w)
    if slack == "linear":
        loss, constraints = cp.sum(xi), [outside_band, xi >= 0]
    else:
        loss, constraints = cp.sum_squares(xi), [outside_band]
    return cp.Problem(cp.Minimize(unit * length + C * loss), constraints), w, b


@dataclass(frozen=True)
class SoftProblem:
    x: Array
    labels: Integers
    C: float
    norm: Norm
    slack: Slack

    def solve(self) -> SoftAnswer | None:
        """An answer that passed its check, if the solver finds one."""
        if (self.norm, self.slack) == ("squared", "linear") and self._least_C() > self.C:
            return self._scaled_down()
        if self.norm == "plain" and (flat := self._without_line()):
            return flat
        # The objective is of the order of C, unless C is large and the classes are separable.
        sizes = (self.C, 1.0) if self.C < 1 or self.C > 1e4 else (1.0, self.C)
        rough = None
        for size in (*sizes, np.sqrt(self.C)):
            found = self._solved(size)
            # Divided by too much, the solver may stop while ‖w‖ is still far from settled.
            if found and (size <= 1 or found.certificate.primal >= size / 1000):
                return found
            rough = rough or found
        return rough

    def _without_line(self) -> SoftAnswer | None:
        """w = 0, if the evenest α that goes with it already proves it the optimum."""
        slack = 1 - self.labels * self.labels.mean()
        alpha = self.C * (2 * slack if self.slack == "squared" else np.ones_like(slack))
        return self.checked(np.zeros(self.x.shape[1]), 0.0, alpha)

    def _least_C(self) -> float:
        """Below this C the band covers the whole smaller class, so w and α are multiples of C."""
        smaller = min(np.sum(self.labels > 0), np.sum(self.labels < 0))
        return float(1 / (4 * smaller * max(1.0, np.sum(self.x**2, axis=1).max())))

    def _scaled_down(self) -> SoftAnswer | None:
        """At a tiny C, ½‖w‖² is lost beside CΣξ, and with it the direction of w."""
        larger = replace(self, C=self._least_C())
        if (found := larger.solve()) is None:
            return None
        w, alpha = found.w * (self.C / larger.C), found.alpha * (self.C / larger.C)
        b = midpoint_bias(self.x @ w, self.labels)
        certificate = Certificate(self.primal(w, b), self.dual(alpha))
        return SoftAnswer(w, b, alpha, certificate) if certificate.passed else None

    def _solved(self, size: float) -> SoftAnswer | None:
        data = self.labels[:, None] * self.x, self.labels, 1 / size, self.C / size
        problem, w, b = posed(_soft_band, *data, norm=self.norm, slack=self.slack)
        if not run(problem):
            return None
        return self.checked(value(w), float(value(b)), multipliers(problem.constraints[0]) * size)

    def checked(self, w: Array, b: float, alpha: Array) -> SoftAnswer | None:
        """A candidate made exactly feasible, if its primal and dual values then agree."""
        x, labels = self.x, self.labels
        alpha = balanced(alpha, labels, self.C if self.slack == "linear" else np.inf)
        if self.slack == "squared" and self.norm == "squared" and alpha.sum() < 1e-3:
            w = (alpha * labels) @ x  # So short a w keeps more digits in α.
        if self._is_flat(w, b, alpha):
            w, b = np.zeros_like(w), float(labels.mean())
        b = midpoint_bias(x @ w, labels) if self.slack == "linear" else b
        # A large C magnifies the rounding of points on the margin; a nudge outwards removes it.
        primal = min(self.primal(w * k, b * k) for k in (1, 1 + 1e-9, 1 + 1e-7))
        certificate = Certificate(primal, self.dual(alpha))
        return SoftAnswer(w, b, alpha, certificate) if certificate.passed else None

    def _is_flat(self, w: Array, b: float, alpha: Array) -> bool:
        # Under the squared norm, ‖w‖ = ‖c − d‖·Σα/2 is rightly small when C is.
        if np.linalg.norm(w) <= 1e-7 * (min(1, alpha.sum()) if self.norm == "squared" else 1):
            return True
        if self.slack == "squared":
            return self.norm == "plain" and self.primal(0 * w, self.labels.mean()) <= self.primal(
                w, b
            )
        values = [self.primal(v, midpoint_bias(self.x @ v, self.labels)) for v in (0 * w, w)]
        return values[0] <= values[1] * (1 + 1e-15)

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
