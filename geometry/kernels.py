"""The seven base kernels. r is ‖x − z‖₂."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from geometry.arrays import Array, whole_power
from geometry.kernel_base import (
    Kernel,
    Pairs,
    Parameter,
    anchored,
    plus,
    times,
)

if TYPE_CHECKING:
    import sympy

    from geometry.exact_arithmetic import ExactPair

Show: TypeAlias = Callable[[float], str]
SHORT: Show = "{:.3g}".format
SIGNED = (-1e30, 1e30)

# A step of the slider is 0.05. Nearer to 0, a hard margin of degree 8 can run out of digits.
OFFSET = Parameter("c", SIGNED, slider=(-2, 8), dimension=2)
DEGREE = Parameter("degree", (1, 20), slider=(1, 8), whole=True)
GAMMA = Parameter("γ", slider=(0.01, 300), dimension=-2, log=True, playable=True)
SIGMA = Parameter("σ", slider=(0.03, 30), dimension=1, log=True, playable=True)


@dataclass(frozen=True)
class Linear(Kernel):
    """x·z + c."""

    name, title = "linear", "linear"
    c: float = OFFSET(0.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return pairs.dot + self.c

    def evaluate_relative(self, x: Array, z: Array, origin: Array) -> Array:
        return (x - origin) @ (z - origin).T

    @property
    def always_psd(self) -> bool:
        return self.c >= 0

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.dot + pair.number(self.c)

    def formula(self, show: Show = SHORT) -> str:
        return plus("x·z", self.c, show)

    def expression(self) -> str:
        return f"dot + {self.c!r}"


@dataclass(frozen=True)
class Polynomial(Kernel):
    """(x·z + c)^degree."""

    name, title = "polynomial", "polynomial"
    degree: int = DEGREE(2)
    c: float = OFFSET(1.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return whole_power(pairs.dot + self.c, self.degree)

    def evaluate_relative(self, x: Array, z: Array, origin: Array) -> Array:
        # x·z + c = s + a(x) + b(z) + e(x, z). Each power splits likewise, and e is the answer.
        s = np.sum(origin**2) + self.c
        a, b, e = (x - origin) @ origin.T, origin @ (z - origin).T, (x - origin) @ (z - origin).T
        base = s + a + b + e
        s_power, a_power, b_power, e_power = s, a, b, e
        for _ in range(self.degree - 1):
            e_power = e_power * base + (s_power + a_power + b_power) * e
            e_power += np.hstack([a_power, a]) @ np.vstack([b, b_power])
            a_power, b_power = a_power * (s + a) + s_power * a, b_power * (s + b) + s_power * b
            s_power = s_power * s
        return e_power

    @property
    def always_psd(self) -> bool:
        return self.c >= 0

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.power(pair.dot + pair.number(self.c), self.degree)

    def formula(self, show: Show = SHORT) -> str:
        return f"({plus('x·z', self.c, show)})^{{{self.degree}}}"

    def expression(self) -> str:
        return f"(dot + {self.c!r}) ** {self.degree}"


@dataclass(frozen=True)
class Decaying(Kernel):
    """exp(−decay(r²)): it depends on the distance alone, and k(x, x) = 1."""

    @abstractmethod
    def decay(self, squared_distance: Array) -> Array: ...

    def evaluate(self, pairs: Pairs) -> Array:
        return np.exp(-self.decay(pairs.squared_distance))

    def evaluate_relative(self, x: Array, z: Array, origin: Array) -> Array:
        # k − 1 keeps its digits where a wide kernel is nearly 1 everywhere.
        return anchored(lambda pairs: np.expm1(-self.decay(pairs.squared_distance)), x, z, origin)


@dataclass(frozen=True)
class RBF(Decaying):
    """exp(−γr²), with γ = 1/(2σ²)."""

    name, title = "rbf", "rbf"
    gamma: float = GAMMA(1.0)

    @property
    def sigma(self) -> float:
        return float((2 * self.gamma) ** -0.5)

    def decay(self, squared_distance: Array) -> Array:
        return self.gamma * squared_distance

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.call("exp", -pair.number(self.gamma) * pair.squared_distance)

    def formula(self, show: Show = SHORT) -> str:
        return f"exp(−{times(self.gamma, '‖x − z‖^2', show)})"

    def expression(self) -> str:
        return f"np.exp(-{self.gamma!r} * r2)"


@dataclass(frozen=True)
class Exponential(Decaying):
    """exp(−r/(2σ²))."""

    name, title = "exponential", "exponential"
    sigma: float = Parameter("σ", slider=(0.1, 10), dimension=0.5, log=True, playable=True)(1.0)

    def decay(self, squared_distance: Array) -> Array:
        return np.sqrt(squared_distance) / (2 * self.sigma**2)

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.call("exp", -pair.distance / (2 * pair.number(self.sigma) ** 2))

    def formula(self, show: Show = SHORT) -> str:
        return f"exp(−‖x − z‖/{show(2 * self.sigma**2)})"

    def expression(self) -> str:
        return f"np.exp(-np.sqrt(r2) / (2 * {self.sigma!r}**2))"


@dataclass(frozen=True)
class Laplace(Decaying):
    """exp(−r/σ)."""

    name, title = "laplace", "Laplace"
    sigma: float = SIGMA(1.0)

    def decay(self, squared_distance: Array) -> Array:
        return np.sqrt(squared_distance) / self.sigma

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.call("exp", -pair.distance / pair.number(self.sigma))

    def formula(self, show: Show = SHORT) -> str:
        return f"exp(−‖x − z‖/{show(self.sigma)})"

    def expression(self) -> str:
        return f"np.exp(-np.sqrt(r2) / {self.sigma!r})"


@dataclass(frozen=True)
class RationalQuadratic(Decaying):
    """1 − r²/(r² + c), which is c/(r² + c)."""

    name, title = "rational-quadratic", "rational quadratic"
    c: float = Parameter("c", slider=(0.003, 100), dimension=2, log=True, playable=True)(1.0)

    def decay(self, squared_distance: Array) -> Array:
        return np.log1p(squared_distance / self.c)

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.number(self.c) / (pair.squared_distance + pair.number(self.c))

    def formula(self, show: Show = SHORT) -> str:
        return f"{show(self.c)}/(‖x − z‖^2 + {show(self.c)})"

    def expression(self) -> str:
        return f"{self.c!r} / (r2 + {self.c!r})"


@dataclass(frozen=True)
class Sigmoid(Kernel):
    """tanh(a·x·z + c). In general it is not positive semidefinite."""

    name, title = "sigmoid", "sigmoid"
    a: float = Parameter("a", slider=(0.01, 30), dimension=-2, log=True, playable=True)(1.0)
    # Further down, a wide sigmoid is so flat that a hard margin is lost in its rounding.
    c: float = Parameter("c", SIGNED, slider=(-1, 3))(0.0)

    def evaluate(self, pairs: Pairs) -> Array:
        return np.tanh(self.a * pairs.dot + self.c)

    @property
    def always_psd(self) -> bool:
        return False

    def evaluate_exactly(self, pair: ExactPair) -> sympy.Expr:
        return pair.call("tanh", pair.number(self.a) * pair.dot + pair.number(self.c))

    def formula(self, show: Show = SHORT) -> str:
        return f"tanh({plus(times(self.a, 'x·z', show), self.c, show)})"

    def expression(self) -> str:
        return f"np.tanh({self.a!r} * dot + {self.c!r})"


BASE_KERNELS: dict[str, type[Kernel]] = {
    kind.name: kind
    for kind in (Linear, Polynomial, RBF, Exponential, Laplace, RationalQuadratic, Sigmoid)
}
