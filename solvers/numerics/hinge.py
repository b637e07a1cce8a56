"""The problem that the margins, the tubes and the ball all are, and the proof of an answer to it.

    primal   min ½‖w‖² + ΣCⱼξⱼ   with yⱼf(xⱼ) ≥ pⱼ − ξⱼ and ξ ≥ 0
    dual     max Σpⱼαⱼ − ½‖Σαⱼyⱼφ(xⱼ)‖²   with Σαⱼyⱼ = 0 and 0 ≤ α ≤ C

A classifier has pⱼ = 1, and a hard margin an infinite C. A tube takes each point twice, once in
each class. The record says nothing of where the points are: `primal` takes their coordinates, and
`dual` their Gram matrix.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import EPSILON
from solvers import tolerances
from solvers.numerics.rounding import least_when_nudged, snap_to_zero
from solvers.results import UNIQUE, Certificate, OtherOptima

Norm: TypeAlias = Literal["squared", "plain"]
Slack: TypeAlias = Literal["linear", "squared"]


@dataclass(frozen=True, eq=False)
class Optimum:
    """f(x) = w·φ(x) + b, where w is Σgᵢφ(xᵢ). The arrays have an entry for each point."""

    g: Array
    """αᵢyᵢ, or a tube's α − α*. Exactly 0 off the support and, with a kernel, ±C at the cap."""
    b: float
    decision: Array
    """f at the points."""
    norm: float
    """‖w‖. It is exactly 0 when f is constant."""
    certificate: Certificate
    w: Array | None = None
    """If it was solved on coordinates. Then w·φ + b has more digits than the sum over g."""
    others: OtherOptima = UNIQUE

    @property
    def alpha(self) -> Array:
        return np.abs(self.g)

    @property
    def flat(self) -> bool:
        return self.norm == 0


@dataclass(frozen=True, eq=False)
class Hinge:
    """The arrays have an entry for each constraint j."""

    rows: Integers
    """Which point it is about."""
    labels: Integers
    p: Array
    C: Array
    norm: Norm = "squared"
    """"plain" has ‖w‖ in place of ½‖w‖²."""
    slack: Slack = "linear"
    """"squared" has ξⱼ² in place of ξⱼ."""
    through_origin: bool = False
    """Whether b is held at 0."""

    @cached_property
    def hard(self) -> bool:
        return bool(np.isinf(self.C).all())

    @property
    def standard(self) -> bool:
        return self.norm == "squared" and self.slack == "linear"

    @cached_property
    def edges(self) -> Array:
        """yⱼpⱼ: the value of f at which each constraint is just met."""
        return self.labels * self.p

    def coefficients(self, alpha: Array) -> Array:
        """g: for each point, the sum of its αⱼyⱼ."""
        return np.bincount(self.rows, self.labels * alpha).astype(float)

    def multipliers(self, g: Array) -> Array:
        """The least α with these coefficients."""
        return np.maximum(self.labels * g[self.rows], 0)

    def excess(self, decision: Array) -> Array:
        """yⱼf(xⱼ) − pⱼ, from f at the points."""
        return self.labels * decision[self.rows] - self.p

    def feasible(self, alpha: Array) -> Array:
        """α moved to meet the dual's constraints."""
        cap = self.C if self.slack == "linear" else np.inf
        alpha = np.maximum(alpha, 0)
        # At ε = 0 a tube's α and α* can grow together for free. Only their difference counts.
        together = np.bincount(self.rows, alpha).astype(float)
        g = snap_to_zero(self.coefficients(alpha), together, tolerances.DOUBTFUL)
        alpha = np.minimum(self.multipliers(g), cap)
        return alpha if self.through_origin else balanced(alpha, self.labels)

    def best_bias(self, scores: Array) -> float:
        """The middle of `bias_range`."""
        return sum(self.bias_range(scores)) / 2

    def bias_range(self, scores: Array) -> tuple[float, float]:
        """The interval of b with the least ΣCⱼξⱼ, given f − b at the points."""
        if self.through_origin:
            return 0.0, 0.0
        # At b = kinkⱼ, point j is on its margin. The sum's slope starts at minus the positive
        # class's penalties, and gains Cⱼ at each kink.
        kinks = self.edges - scores[self.rows]
        order = np.argsort(kinks)
        penalties = np.ones(len(kinks)) if (self.C[0] == self.C).all() else self.C
        slopes = (np.cumsum(penalties[order]) - penalties[self.labels > 0].sum()) / penalties.sum()
        level = [-tolerances.LONG_ROUNDING, tolerances.LONG_ROUNDING]
        low, high = kinks[order[np.searchsorted(slopes, level)]].tolist()
        return low, high

    def primal_value(self, norm_squared: float, decision: Array) -> float:
        """From ‖w‖² and f at the points. Under an infinite C, any slack makes it infinite."""
        slack = -self.excess(decision)
        short = slack > 0
        loss = slack[short] if self.slack == "linear" else slack[short] ** 2
        length = norm_squared / 2 if self.norm == "squared" else np.sqrt(norm_squared)
        return float(length + self.C[short] @ loss)

    def dual_value(self, alpha: Array, pull_squared: float) -> float:
        """From a feasible α and ‖Σαⱼyⱼφ(xⱼ)‖²."""
        if self.norm == "plain":
            # Here the pull costs nothing, but may be no longer than 1.
            alpha, pull_squared = alpha / max(1.0, np.sqrt(pull_squared)), 0.0
        ridge = 0.0 if self.slack == "linear" else alpha @ (alpha / (4 * self.C))
        return float(alpha @ self.p - pull_squared / 2 - ridge)

    def certificate(
        self, norm_squared: float, decision: Array, alpha: Array, pull_squared: float
    ) -> Certificate:
        primal = least_when_nudged(lambda k: self.primal_value(k**2 * norm_squared, k * decision))
        return Certificate(primal, self.dual_value(alpha, pull_squared))

    def certify(
        self, x: Array, w: Array, b: float, alpha: Array, floor: float = 0.0, lifted: bool = False
    ) -> Optimum | None:
        """A candidate on the coordinates x, made exactly feasible, if its duality gap then closes.

        `floor` is a gap that is always accepted. For `lifted`, see `solve_ill_conditioned`.
        """
        alpha, scores = self.feasible(alpha), x @ w
        if self.slack == "linear":
            b = self.best_bias(scores)
        decision = scores + b
        if self.hard:
            nearest = float(np.min(self.labels * decision))
            if nearest <= 0:
                return None
            w, b, decision = w / nearest, b / nearest, decision / nearest
        g = self.coefficients(alpha)
        pull, terms = g @ x, np.abs(g) @ np.abs(x)
        if lifted:
            # Beside long features, the rounding of this sum alone would swamp the dual value.
            pull = w + snap_to_zero(pull - w, terms)
        elif self.norm == "squared":
            # A vast α can cancel by luck, so the rounding is counted against it.
            pull = np.abs(pull) + EPSILON * terms
        certificate = self.certificate(float(w @ w), decision, alpha, float(pull @ pull))
        certificate = replace(certificate, floor=floor)
        if not certificate.passed:
            return None
        return Optimum(g, b, decision, float(np.linalg.norm(w)), certificate, w)

    def restore(self, optimum: Optimum) -> Optimum:
        """With f in the user's units. A classifier's f has none."""
        return optimum


@dataclass(frozen=True, eq=False, kw_only=True)
class TubeHinge(Hinge):
    """f must stay above each t − ε and below each t + ε. The targets are rescaled to [−1, 1]."""

    targets: Array
    epsilon: float
    middle: float
    unit: float
    """The user's f is `middle` + `unit`·f."""
    given_C: float

    def restore(self, optimum: Optimum) -> Optimum:
        at_cap = optimum.alpha == self.C[0]
        return Optimum(
            np.where(at_cap, np.sign(optimum.g) * self.given_C, optimum.g * self.unit),
            optimum.b * self.unit + self.middle,
            optimum.decision * self.unit + self.middle,
            optimum.norm * self.unit,
            optimum.certificate.times(self.unit**2),
            None if optimum.w is None else optimum.w * self.unit,
        )


def margin_problem(
    labels: Integers,
    C: Array | float | None,
    norm: Norm = "squared",
    slack: Slack = "linear",
    through_origin: bool = False,
) -> Hinge:
    """A classifier's problem. C is one penalty, or one for each point, or None for no slack."""
    count = len(labels)
    penalties = np.full(count, np.inf if C is None else C, dtype=float)
    return Hinge(np.arange(count), labels, np.ones(count), penalties, norm, slack, through_origin)


def tube_problem(targets: Array, epsilon: float, C: float) -> TubeHinge:
    """min ½‖w‖² + CΣmax(0, |tᵢ − f(xᵢ)| − ε), for targets that are not all the same."""
    count, middle, unit = len(targets), midrange(targets), float(np.ptp(targets)) / 2
    labels = np.repeat([1, -1], count)
    return TubeHinge(
        np.tile(np.arange(count), 2),
        labels,
        (labels * np.tile(targets - middle, 2) - epsilon) / unit,
        np.full(2 * count, C / unit),
        targets=(targets - middle) / unit,
        epsilon=epsilon / unit,
        middle=middle,
        unit=unit,
        given_C=C,
    )


def unscaled_tube_problem(targets: Array, epsilon: float, C: float) -> Hinge:
    """The same in the user's units, to judge an answer by."""
    count, labels = len(targets), np.repeat([1, -1], len(targets))
    p = labels * np.tile(targets, 2) - epsilon
    return Hinge(np.tile(np.arange(count), 2), labels, p, np.full(2 * count, C))


def has_both_classes(labels: Integers) -> bool:
    return len(np.unique(labels)) >= 2


def midrange(values: Array) -> float:
    return float(values.max() + values.min()) / 2


def balanced(alpha: Array, labels: Integers, cap: Array | float = np.inf) -> Array:
    """α clipped to 0 ≤ α ≤ cap, and the heavier class's scaled down until Σαᵢyᵢ = 0."""
    alpha = np.clip(alpha, 0, cap)
    positive, negative = alpha[labels > 0].sum(), alpha[labels < 0].sum()
    if min(positive, negative) == 0:
        return np.zeros_like(alpha)
    return alpha * min(positive, negative) / np.where(labels > 0, positive, negative)
