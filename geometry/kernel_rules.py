"""The ten rules that keep a kernel a kernel, and subtraction, which does not."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from geometry.arrays import Array
from geometry.kernel_base import Kernel, Pairs, Parameter, plus, times, whole_power
from geometry.kernels import BASE_KERNELS, DEGREE, GAMMA, RBF, SHORT, SIGMA, Show


class Function(NamedTuple):
    """A function f of u = x/σ. In its two texts, `{x}` is the point and `{s}` is σ."""

    title: str
    evaluate: Callable[[Array], Array]
    formula: str
    expression: str


FUNCTIONS = {
    "bump": Function(
        "exp(−‖x‖²/2σ²)",
        lambda u: np.exp(-np.sum(u**2, axis=1) / 2),
        "exp(−½‖{x}{s}‖^2)",
        "np.exp(-(({x} / {s}) ** 2).sum(axis=1) / 2)",
    ),
    "coordinate": Function("x₁/σ", lambda u: u[:, 0], "({x}_1{s})", "{x}[:, 0] / {s}"),
    "norm": Function(
        "‖x‖/σ",
        lambda u: np.linalg.norm(u, axis=1),
        "‖{x}{s}‖",
        "np.linalg.norm({x} / {s}, axis=1)",
    ),
    "wave": Function(
        "cos(x₁/σ)", lambda u: np.cos(u[:, 0]), "cos({x}_1{s})", "np.cos({x}[:, 0] / {s})"
    ),
}
FUNCTION = Parameter("f(x)", options={name: f.title for name, f in FUNCTIONS.items()})
WEIGHT = Parameter("a", (0, 1e30), slider=(0, 5))


def _factor(kernel: Kernel, show: Show) -> str:
    """The formula, in brackets if it has more than one term."""
    formula, level = kernel.formula(show), 0
    for letter in formula.replace("‖x − z‖", "r"):
        level += (letter == "(") - (letter == ")")
        if level == 0 and letter in "+−/·":
            return f"({formula})"
    return formula


@dataclass(frozen=True)
class Sum(Kernel):
    name, title = "sum", "sum k₁ + k₂"
    left: Kernel
    right: Kernel

    def evaluate(self, pairs: Pairs) -> Array:
        return self.left.evaluate(pairs) + self.right.evaluate(pairs)

    def evaluate_relative(self, x: Array, z: Array, origin: Array) -> Array:
        left, right = (part.evaluate_relative(x, z, origin) for part in (self.left, self.right))
        return left + right

    def formula(self, show: Show = SHORT) -> str:
        return f"{self.left.formula(show)} + {self.right.formula(show)}"

    def expression(self) -> str:
        return f"{self.left.expression()} + ({self.right.expression()})"


@dataclass(frozen=True)
class Difference(Kernel):
    name, title = "difference", "difference k₁ − k₂"
    left: Kernel
    right: Kernel

    def evaluate(self, pairs: Pairs) -> Array:
        return self.left.evaluate(pairs) - self.right.evaluate(pairs)

    def evaluate_relative(self, x: Array, z: Array, origin: Array) -> Array:
        left, right = (part.evaluate_relative(x, z, origin) for part in (self.left, self.right))
        return left - right

    @property
    def always_psd(self) -> bool:
        return False

    def formula(self, show: Show = SHORT) -> str:
        return f"{self.left.formula(show)} − {_factor(self.right, show)}"

    def expression(self) -> str:
        return f"{self.left.expression()} - ({self.right.expression()})"


@dataclass(frozen=True)
class Product(Kernel):
    name, title = "product", "product k₁k₂"
    left: Kernel
    right: Kernel

    def evaluate(self, pairs: Pairs) -> Array:
        return self.left.evaluate(pairs) * self.right.evaluate(pairs)

    def formula(self, show: Show = SHORT) -> str:
        return f"{_factor(self.left, show)} {_factor(self.right, show)}"

    def expression(self) -> str:
        return f"({self.left.expression()}) * ({self.right.expression()})"


@dataclass(frozen=True)
class Multiple(Kernel):
    name, title = "multiple", "multiple a·k"
    of: Kernel
    a: float = WEIGHT(1.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return self.a * self.of.evaluate(pairs)

    def evaluate_relative(self, x: Array, z: Array, origin: Array) -> Array:
        return self.a * self.of.evaluate_relative(x, z, origin)

    def formula(self, show: Show = SHORT) -> str:
        inner = _factor(self.of, show)
        return f"{show(self.a)}{' × ' if inner[0].isdigit() else ' '}{inner}"

    def expression(self) -> str:
        return f"{self.a!r} * ({self.of.expression()})"


@dataclass(frozen=True)
class Power(Kernel):
    name, title = "power", "power kᵈ"
    of: Kernel
    degree: int = DEGREE(2)

    def evaluate(self, pairs: Pairs) -> Array:
        return whole_power(self.of.evaluate(pairs), self.degree)

    def formula(self, show: Show = SHORT) -> str:
        return f"({self.of.formula(show)})^{{{self.degree}}}"

    def expression(self) -> str:
        return f"({self.of.expression()}) ** {self.degree}"


@dataclass(frozen=True)
class PlusConstant(Kernel):
    name, title = "plus-constant", "constant added k + c"
    of: Kernel
    c: float = replace(WEIGHT, symbol="c")(1.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return self.of.evaluate(pairs) + self.c

    def evaluate_relative(self, x: Array, z: Array, origin: Array) -> Array:
        return self.of.evaluate_relative(x, z, origin)

    def formula(self, show: Show = SHORT) -> str:
        return plus(self.of.formula(show), self.c, show)

    def expression(self) -> str:
        return f"{self.of.expression()} + {self.c!r}"


@dataclass(frozen=True)
class PolynomialOf(Kernel):
    """a₀ + a₁k + a₂k² + a₃k³."""

    name, title = "polynomial-of", "polynomial of k"
    of: Kernel
    a0: float = replace(WEIGHT, symbol="a_0")(0.0)
    a1: float = replace(WEIGHT, symbol="a_1")(1.0)
    a2: float = replace(WEIGHT, symbol="a_2")(1.0)
    a3: float = replace(WEIGHT, symbol="a_3")(0.0)

    def evaluate(self, pairs: Pairs) -> Array:
        k = self.of.evaluate(pairs)
        return self.a0 + k * (self.a1 + k * (self.a2 + k * self.a3))

    def formula(self, show: Show = SHORT) -> str:
        powers = ((self.a1, "t"), (self.a2, "t^2"), (self.a3, "t^3"))
        terms = [show(self.a0)] * bool(self.a0) + [times(a, t, show) for a, t in powers if a]
        return f"(t ↦ {' + '.join(terms) or 0})({self.of.formula(show)})"

    def expression(self) -> str:
        return f"np.polyval({[self.a3, self.a2, self.a1, self.a0]!r}, {self.of.expression()})"


@dataclass(frozen=True)
class Exp(Kernel):
    name, title = "exp", "exponential of k"
    of: Kernel

    def evaluate(self, pairs: Pairs) -> Array:
        return np.exp(self.of.evaluate(pairs))

    def formula(self, show: Show = SHORT) -> str:
        return f"exp({self.of.formula(show)})"

    def expression(self) -> str:
        return f"np.exp({self.of.expression()})"


@dataclass(frozen=True)
class OneFeature(Kernel):
    """f(x)f(z): the feature map is f itself."""

    name, title = "one-feature", "one feature f(x)f(z)"
    f: str = FUNCTION("bump")
    sigma: float = SIGMA(1.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return pairs.product(lambda x: FUNCTIONS[self.f].evaluate(x / self.sigma))

    def formula(self, show: Show = SHORT) -> str:
        divisor = "" if self.sigma == 1 else f"/{show(self.sigma)}"
        return " ".join(FUNCTIONS[self.f].formula.format(x=x, s=divisor) for x in "xz")

    def expression(self) -> str:
        left, right = (FUNCTIONS[self.f].expression.format(x=x, s=self.sigma) for x in "XZ")
        return f"np.outer({left}, {right})"


@dataclass(frozen=True)
class Weighted(Kernel):
    """f(x)k(x, z)f(z)."""

    name, title = "weighted", "weighted f(x)k f(z)"
    of: Kernel
    f: str = FUNCTION("bump")
    sigma: float = SIGMA(1.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return self._product.evaluate(pairs)

    def formula(self, show: Show = SHORT) -> str:
        return self._product.formula(show)

    def expression(self) -> str:
        return self._product.expression()

    @property
    def _product(self) -> Kernel:
        return Product(OneFeature(self.f, self.sigma), self.of)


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

    def formula(self, show: Show = SHORT) -> str:
        bumps = f"exp(−{times(self.gamma, '(‖x‖^2 + ‖z‖^2)', show)})"
        return f"{bumps} Σ_{{j≤{self.degree}}} ({times(2 * self.gamma, 'x·z', show)})^j/j!"

    def expression(self) -> str:
        term = f"({2 * self.gamma!r} * dot) ** j / np.prod(np.arange(1.0, j + 1))"
        bumps = OneFeature("bump", self.limit.sigma).expression()
        return f"{bumps} * sum({term} for j in range({self.degree + 1}))"


RULES: dict[str, type[Kernel]] = {
    kind.name: kind
    for kind in (
        *(Sum, Multiple, Product, Power, PlusConstant, OneFeature),
        *(PolynomialOf, Weighted, RBFSeries, Exp, Difference),
    )
}
KINDS = {**BASE_KERNELS, **RULES}


def kernel_from(document: Mapping[str, Any]) -> Kernel:
    """The kernel of a document that `KernelSetting` has checked."""
    given = {
        name: kernel_from(entry) if isinstance(entry, Mapping) else entry
        for name, entry in document.items()
        if name != "name"
    }
    return KINDS[document["name"]](**given)
