"""The problems that the lessons pose, as records of what a sheet of paper would give.

Exact answers, the worked solution, leave-one-out and the check of a user's answer all start here.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from sympy import Expr

from geometry.arrays import Array, Integers, Mask
from geometry.kernels import Kernel, Linear
from geometry.lifts import FormulaLift, may_jump
from solvers.numerics.hinge import Slack
from solvers.results import UNIQUE, OtherOptima


class Features(Protocol):
    """A feature map φ that is written out."""

    def __call__(self, points: Array, /) -> Array: ...

    def symbolic(self, x: Sequence[Expr], /) -> list[Expr]: ...


@dataclass(frozen=True, eq=False)
class MarginProblem:
    """min ½‖w‖² + ΣCᵢξᵢ with yᵢf(xᵢ) ≥ 1 − ξᵢ and ξ ≥ 0, where f(x) = w·φ(x) + b."""

    points: Array
    labels: Integers
    C: float | None = None
    """None for the hard margin."""
    positive_weight: float = 1.0
    """Cᵢ is C in class −1, and C times this in class +1."""
    kernel: Kernel = field(default_factory=Linear)
    features: Features | None = None
    """If there is a map, the kernel is linear in its features."""
    slack: Slack = "linear"
    through_origin: bool = False
    unit_normal: bool = False
    """Whether the lesson gives w and b divided by ‖w‖, and α divided by their sum."""
    held_out: Mask | None = None
    """Points that take no part. Their α is 0."""
    from_nu: bool = False
    """Whether C was searched for, to meet a ν. Then it is no exact number."""

    @property
    def training(self) -> Mask:
        return np.ones(len(self.points), bool) if self.held_out is None else ~self.held_out

    @property
    def may_jump(self) -> bool:
        """Whether f might have a jump or a pole."""
        if isinstance(self.features, FormulaLift):
            return may_jump(self.features)
        return self.kernel.may_jump

    @property
    def penalties(self) -> Array:
        """Each point's Cᵢ, which is infinite for the hard margin."""
        weights = np.where(self.labels > 0, self.positive_weight, 1.0)
        return weights * (np.inf if self.C is None else self.C)


@dataclass(frozen=True, eq=False)
class HullProblem:
    """min ‖c − d‖, where c and d mix the points of a class each, with weights of at most μ."""

    points: Array
    labels: Integers
    mu: float


@dataclass(frozen=True, eq=False)
class TubeProblem:
    """min ½‖w‖² + CΣξᵢ with |tᵢ − f(xᵢ)| ≤ ε + ξᵢ and ξ ≥ 0, for rows [x, t]."""

    points: Array
    epsilon: float
    C: float | None
    """None for the flattest tube that holds every point."""
    kernel: Kernel | None = None
    """None for a line, whose w and b are called its slope and its intercept."""


@dataclass(frozen=True, eq=False)
class ShiftProblem:
    """The line that bisects the closest points of Up and Down, for rows [x, t]."""

    points: Array
    epsilon: float
    mu: float


@dataclass(frozen=True, eq=False)
class RidgeProblem:
    """(aK + s²I)α = t, for rows [x, t]. A Gaussian process's mean is f(x) = aΣαᵢk(xᵢ, x)."""

    points: Array
    kernel: Kernel
    signal: float
    noise: float


Problem: TypeAlias = MarginProblem | HullProblem | TubeProblem | ShiftProblem | RidgeProblem


class Optimisation(NamedTuple):
    """A scene's problem, and what the solver has found for it."""

    problem: Problem
    multipliers: Array | None = None
    """α, a tube's β, or the hull weights: for a shift, Up's and then Down's. None if unsolved."""
    others: OtherOptima = UNIQUE
