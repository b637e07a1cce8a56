"""Kernels written down from their features: one function f, and the rbf's power series."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from geometry.arrays import Array
from geometry.kernel_base import Kernel, Pairs, Parameter, times
from geometry.kernels import GAMMA, RBF, SHORT, SIGMA, Show

if TYPE_CHECKING:
    import sympy

    from geometry.exact_arithmetic import ExactPair


class Function(NamedTuple):
    """A function f of u = x/σ. In its two texts, `{x}` is the point and `{s}` is σ."""

    title: str
    evaluate: Callable[[Array], Array]
    evaluate_exactly: Callable[[ExactPair], sympy.Expr]
    """From the pair of u with itself."""
    formula: str
    expression: str


FUNCTIONS = {
    "bump": Function(
        "exp(−‖x‖²/2σ²)",
        lambda u: np.exp(-np.sum(u**2, axis=1) / 2),
        lambda u: u.call("exp", -u.dot / 2),
        "exp(−½‖{x}{s}‖^2)",
        "np.exp(-(({x} / {s}) ** 2).sum(axis=1) / 2)",
    ),
    "coordinate": Function(
        "x₁/σ", lambda u: u[:, 0], lambda u: u.x[0], "({x}_1{s})", "{x}[:, 0] / {s}"
    ),
    "norm": Function(
        "‖x‖/σ",
        lambda u: np.linalg.norm(u, axis=1),
        lambda u: u.call("sqrt", u.dot),
        "‖{x}{s}‖",
        "np.linalg.norm({x} / {s}, axis=1)",
    ),
    "wave": Function(
        "cos(x₁/σ)",
        lambda u: np.cos(u[:, 0]),
        lambda u: u.call("cos", u.x[0]),
        "cos({x}_1{s})",
        "np.cos({x}[:, 0] / {s})",
    ),
}
FUNCTION = Parameter("f(x)", options={name: f.title for name, f in FUNCTIONS.items()})


@dataclass(frozen=True)
class OneFeature(Kernel):
    """f(x)f(z): the feature map is f itself."""

    name, title = "one-feature", "one feature f(x)f(z)"
    f: str = FUNCTION("bump")
    sigma: float = SIGMA(1.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return pairs.product(lambda x: FUNCTIONS[self.f].evaluate(x / self.sigma))

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        scaled = ([each / pair.number(self.sigma) for each in point] for point in (pair.x, pair.z))
        f = FUNCTIONS[self.f].evaluate_exactly
        return pair.product(*(f(replace(pair, x=u, z=u)) for u in scaled))

    def formula(self, show: Show = SHORT) -> str:
        divisor = "" if self.sigma == 1 else f"/{show(self.sigma)}"
        return " ".join(FUNCTIONS[self.f].formula.format(x=x, s=divisor) for x in "xz")

    def expression(self) -> str:
        left, right = (FUNCTIONS[self.f].expression.format(x=x, s=self.sigma) for x in "XZ")
        return f"np.outer({left}, {right})"


@dataclass(frozen=True)
class RBFSeries(Kernel):
    """exp(−γ‖x‖²) Σ_{j ≤ degree} (2γ x·z)ʲ/j! exp(−γ‖z‖²), whose pointwise limit is the rbf."""

    name, title = "rbf-series", "limit: rbf as a series"
    degree: int = Parameter("degree", (0, 40), slider=(0, 20), whole=True, playable=True)(3)
    gamma: float = replace(GAMMA, playable=False)(1.0)

    @property
    def limit(self) -> RBF:
        return RBF(self.gamma)

    def evaluate(self, pairs: Pairs) -> Array:
        # Each term carries the two bumps, so none passes 1 and nothing overflows.
        term = OneFeature("bump", self.limit.sigma).evaluate(pairs)
        total, argument = term.copy(), 2 * self.gamma * pairs.dot
        for j in range(1, self.degree + 1):
            term *= argument
            term /= j
            total += term
        return total

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        gamma = pair.number(self.gamma)
        terms = (
            pair.power(2 * gamma * pair.dot, j) / math.factorial(j) for j in range(self.degree + 1)
        )
        # ‖x‖² + ‖z‖² is ‖x − z‖² + 2x·z.
        return pair.call("exp", -gamma * (pair.squared_distance + 2 * pair.dot)) * sum(terms)

    def formula(self, show: Show = SHORT) -> str:
        bumps = f"exp(−{times(self.gamma, '(‖x‖^2 + ‖z‖^2)', show)})"
        return f"{bumps} Σ_{{j≤{self.degree}}} ({times(2 * self.gamma, 'x·z', show)})^j/j!"

    def expression(self) -> str:
        term = f"({2 * self.gamma!r} * dot) ** j / np.prod(np.arange(1.0, j + 1))"
        bumps = OneFeature("bump", self.limit.sigma).expression()
        return f"{bumps} * sum({term} for j in range({self.degree + 1}))"
