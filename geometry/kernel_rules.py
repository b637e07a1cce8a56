"""The ten rules that keep a kernel a kernel, and subtraction, which does not."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from geometry.arrays import Array, whole_power
from geometry.feature_kernels import FUNCTION, OneFeature, RBFSeries
from geometry.formula_kernel import Formula
from geometry.kernel_base import Kernel, Pairs, Parameter, plus, times
from geometry.kernels import BASE_KERNELS, DEGREE, SHORT, SIGMA, Show

if TYPE_CHECKING:
    import sympy

    from geometry.exact_arithmetic import ExactPair

WEIGHT = Parameter("a", (0, 1e30), slider=(0, 5))


def _factor(kernel: Kernel, show: Show) -> str:
    """The formula, in brackets if it has more than one term."""
    formula, level = kernel.formula(show), 0
    for letter in formula.replace("‖x − z‖", "r"):
        level += (letter == "(") - (letter == ")")
        if level == 0 and letter in "+−/·":
            return f"({formula})"
    return formula


def _beside(first: str, second: str) -> str:
    return f"{first}{' × ' if second[0].isdigit() else ' '}{second}"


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

    def magnitude(self, x: Array) -> float:
        return self.left.magnitude(x) + self.right.magnitude(x)

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return self.left.evaluate_exactly(pair) + self.right.evaluate_exactly(pair)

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

    def magnitude(self, x: Array) -> float:
        return self.left.magnitude(x) + self.right.magnitude(x)

    @property
    def always_psd(self) -> bool:
        return False

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return self.left.evaluate_exactly(pair) - self.right.evaluate_exactly(pair)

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

    def magnitude(self, x: Array) -> float:
        return self.left.magnitude(x) * self.right.magnitude(x)

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.product(self.left.evaluate_exactly(pair), self.right.evaluate_exactly(pair))

    def formula(self, show: Show = SHORT) -> str:
        return _beside(_factor(self.left, show), _factor(self.right, show))

    def expression(self) -> str:
        return f"({self.left.expression()}) * ({self.right.expression()})"


@dataclass(frozen=True)
class Multiple(Kernel):
    name, title = "multiple", "multiple a·k₁"
    of: Kernel
    a: float = WEIGHT(1.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return self.a * self.of.evaluate(pairs)

    def evaluate_relative(self, x: Array, z: Array, origin: Array) -> Array:
        return self.a * self.of.evaluate_relative(x, z, origin)

    def magnitude(self, x: Array) -> float:
        return self.a * self.of.magnitude(x)

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.number(self.a) * self.of.evaluate_exactly(pair)

    def formula(self, show: Show = SHORT) -> str:
        return _beside(show(self.a), _factor(self.of, show))

    def expression(self) -> str:
        return f"{self.a!r} * ({self.of.expression()})"


@dataclass(frozen=True)
class Power(Kernel):
    name, title = "power", "power k₁ᵈ"
    of: Kernel
    degree: int = DEGREE(2)

    def evaluate(self, pairs: Pairs) -> Array:
        return whole_power(self.of.evaluate(pairs), self.degree)

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.power(self.of.evaluate_exactly(pair), self.degree)

    def formula(self, show: Show = SHORT) -> str:
        return f"({self.of.formula(show)})^{{{self.degree}}}"

    def expression(self) -> str:
        return f"({self.of.expression()}) ** {self.degree}"


@dataclass(frozen=True)
class PlusConstant(Kernel):
    name, title = "plus-constant", "plus a constant k₁ + c"
    of: Kernel
    c: float = replace(WEIGHT, symbol="c")(1.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return self.of.evaluate(pairs) + self.c

    def evaluate_relative(self, x: Array, z: Array, origin: Array) -> Array:
        return self.of.evaluate_relative(x, z, origin)

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return self.of.evaluate_exactly(pair) + pair.number(self.c)

    def formula(self, show: Show = SHORT) -> str:
        return plus(self.of.formula(show), self.c, show)

    def expression(self) -> str:
        return f"{self.of.expression()} + {self.c!r}"


@dataclass(frozen=True)
class PolynomialOf(Kernel):
    """a₀ + a₁k + a₂k² + a₃k³."""

    name, title = "polynomial-of", "polynomial of k₁"
    of: Kernel
    a0: float = replace(WEIGHT, symbol="a_0")(0.0)
    a1: float = replace(WEIGHT, symbol="a_1")(1.0)
    a2: float = replace(WEIGHT, symbol="a_2")(1.0)
    a3: float = replace(WEIGHT, symbol="a_3")(0.0)

    def evaluate(self, pairs: Pairs) -> Array:
        k = self.of.evaluate(pairs)
        return self.a0 + k * (self.a1 + k * (self.a2 + k * self.a3))

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        k, weights = self.of.evaluate_exactly(pair), (self.a0, self.a1, self.a2, self.a3)
        terms = (pair.number(a) * pair.power(k, j) for j, a in enumerate(weights) if a)
        return sum(terms, pair.number(0))

    def formula(self, show: Show = SHORT) -> str:
        powers = ((self.a1, "t"), (self.a2, "t^2"), (self.a3, "t^3"))
        terms = [show(self.a0)] if self.a0 else []
        terms += [times(a, t, show) for a, t in powers if a]
        return f"(t ↦ {' + '.join(terms) or 0})({self.of.formula(show)})"

    def expression(self) -> str:
        return f"np.polyval({[self.a3, self.a2, self.a1, self.a0]!r}, {self.of.expression()})"


@dataclass(frozen=True)
class Exp(Kernel):
    name, title = "exp", "exp(k₁)"
    of: Kernel

    def evaluate(self, pairs: Pairs) -> Array:
        return np.exp(self.of.evaluate(pairs))

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.call("exp", self.of.evaluate_exactly(pair))

    def formula(self, show: Show = SHORT) -> str:
        return f"exp({self.of.formula(show)})"

    def expression(self) -> str:
        return f"np.exp({self.of.expression()})"


@dataclass(frozen=True)
class Weighted(Kernel):
    """f(x)k(x, z)f(z)."""

    name, title = "weighted", "weighted f(x) k₁ f(z)"
    of: Kernel
    f: str = FUNCTION("bump")
    sigma: float = SIGMA(1.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return self._product.evaluate(pairs)

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return self._product.evaluate_exactly(pair)

    def formula(self, show: Show = SHORT) -> str:
        return self._product.formula(show)

    def expression(self) -> str:
        return self._product.expression()

    @property
    def _product(self) -> Kernel:
        return Product(OneFeature(self.f, self.sigma), self.of)


RULES: dict[str, type[Kernel]] = {
    kind.name: kind
    for kind in (
        *(Sum, Multiple, Product, Power, PlusConstant, OneFeature),
        *(PolynomialOf, Weighted, RBFSeries, Exp, Difference),
    )
}
KINDS: dict[str, type[Kernel]] = {**BASE_KERNELS, Formula.name: Formula, **RULES}


def kernel_from(document: Mapping[str, Any]) -> Kernel:
    """The kernel of a document that `KernelSetting` has checked."""
    if document["name"] == Formula.name:
        return Formula(document.get("formula", Formula.text))
    given = {
        name: kernel_from(entry) if isinstance(entry, Mapping) else entry
        for name, entry in document.items()
        if name != "name"
    }
    return KINDS[document["name"]](**given)


class Continuous(NamedTuple):
    path: tuple[str, ...]
    """The names of the parts that lead to it, and then its own."""
    part: Kernel
    parameter: Parameter
    value: float


def continuous_parameters(kernel: Kernel, path: tuple[str, ...] = ()) -> Iterator[Continuous]:
    for name, parameter in kernel.parameters().items():
        if not (parameter.whole or parameter.options):
            yield Continuous((*path, name), kernel, parameter, getattr(kernel, name))
    for name, part in kernel.parts().items():
        yield from continuous_parameters(part, (*path, name))


def with_parameter(kernel: Kernel, path: tuple[str, ...], value: float) -> Kernel:
    name, rest = path[0], path[1:]
    new: Any = with_parameter(getattr(kernel, name), rest, value) if rest else value
    return replace(kernel, **{name: new})
