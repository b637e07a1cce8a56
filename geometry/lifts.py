"""Feature maps φ that are written out, and the kernels φ(x)·φ(z) that they induce.

Each takes (..., d) points to (..., m) features, and has `offsets`, `kernel` and `symbolic`.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

import numpy as np

from geometry.arrays import Array
from geometry.formulas import FeatureFormula
from geometry.rationals import rational

if TYPE_CHECKING:
    import sympy

MapName: TypeAlias = Literal["paraboloid", "product", "quadratic", "bump"]
MAP_NAMES: tuple[MapName, ...] = ("paraboloid", "product", "quadratic", "bump")


@dataclass(frozen=True)
class Lift:
    """One of the four maps of the plane. Only the bump has a γ and a centre.

    paraboloid (x₁, x₂, x₁² + x₂²)      product (x₁, x₂, x₁x₂)
    quadratic  (x₁², √2x₁x₂, x₂²)       bump    (x₁, x₂, exp(−γ‖x − centre‖²))
    """

    name: MapName
    gamma: float = 1.0
    centre: tuple[float, float] = (0.0, 0.0)

    def __call__(self, points: Array) -> Array:
        """φ of (..., 2) points, as (..., 3)."""
        x1, x2 = points[..., 0], points[..., 1]
        match self.name:
            case "paraboloid":
                features = x1, x2, x1**2 + x2**2
            case "product":
                features = x1, x2, x1 * x2
            case "quadratic":
                features = x1**2, np.sqrt(2) * x1 * x2, x2**2
            case "bump":
                features = x1, x2, np.exp(-self.gamma * np.sum((points - self.centre) ** 2, -1))
        return np.stack(features, axis=-1)

    def offsets(self, points: Array, origin: Array) -> Array:
        """φ(x) − φ(origin), without the cancellation that squares of far-off points suffer."""
        u1, u2 = np.moveaxis(points - origin, -1, 0)
        square1, square2 = u1 * (u1 + 2 * origin[0]), u2 * (u2 + 2 * origin[1])
        product = u1 * u2 + u1 * origin[1] + u2 * origin[0]
        match self.name:
            case "paraboloid":
                return np.stack([u1, u2, square1 + square2], axis=-1)
            case "product":
                return np.stack([u1, u2, product], axis=-1)
            case "quadratic":
                return np.stack([square1, np.sqrt(2) * product, square2], axis=-1)
            case "bump":
                return self(points) - self(origin)

    def kernel(self, x: Array, z: Array) -> Array:
        """The (n, m) values of k(x, z) = φ(x)·φ(z), from its closed form."""
        dot = x @ z.T
        if self.name == "quadratic":
            return dot**2
        return np.asarray(dot + np.outer(self(x)[:, 2], self(z)[:, 2]))

    def symbolic(self, x: Sequence[sympy.Expr]) -> list[sympy.Expr]:
        """The exact features of one point."""
        import sympy  # It is slow to load.

        x1, x2 = x
        match self.name:
            case "paraboloid":
                return [x1, x2, x1**2 + x2**2]
            case "product":
                return [x1, x2, x1 * x2]
            case "quadratic":
                return [x1**2, sympy.sqrt(2) * x1 * x2, x2**2]
            case "bump":
                gamma, c1, c2 = (sympy.Rational(rational(v)) for v in (self.gamma, *self.centre))
                return [x1, x2, sympy.exp(-gamma * ((x1 - c1) ** 2 + (x2 - c2) ** 2))]


@dataclass(frozen=True)
class LineLift:
    """A map of the plane along the axis x₂ = 0, without the features that are 0 there.

    paraboloid (x, x²)      quadratic (x²)      bump (x, exp(−γ(x − centre)²))
    """

    name: Literal["paraboloid", "quadratic", "bump"]
    gamma: float = 1.0
    centre: tuple[float] = (0.0,)

    @property
    def _of_the_plane(self) -> Lift:
        return Lift(self.name, self.gamma, (*self.centre, 0.0))

    @property
    def _kept(self) -> list[int]:
        return [0] if self.name == "quadratic" else [0, 2]

    def __call__(self, points: Array) -> Array:
        return self._of_the_plane(_on_the_axis(points))[..., self._kept]

    def offsets(self, points: Array, origin: Array) -> Array:
        offsets = self._of_the_plane.offsets(_on_the_axis(points), _on_the_axis(origin))
        return offsets[..., self._kept]

    def kernel(self, x: Array, z: Array) -> Array:
        return self._of_the_plane.kernel(_on_the_axis(x), _on_the_axis(z))

    def symbolic(self, x: Sequence[sympy.Expr]) -> list[sympy.Expr]:
        features = self._of_the_plane.symbolic([x[0], 0 * x[0]])
        return [features[index] for index in self._kept]


def _on_the_axis(points: Array) -> Array:
    return np.concatenate([points, np.zeros_like(points)], axis=-1)


@dataclass(frozen=True)
class FormulaLift:
    """A typed map. A feature is NaN where it has no finite value."""

    formula: FeatureFormula
    name: ClassVar[Literal["formula"]] = "formula"

    def __call__(self, points: Array) -> Array:
        return self.formula(points)

    def offsets(self, points: Array, origin: Array) -> Array:
        return self(points) - self(origin)

    def kernel(self, x: Array, z: Array) -> Array:
        return self(x) @ self(z).T

    def symbolic(self, x: Sequence[sympy.Expr]) -> list[sympy.Expr]:
        return self.formula.symbolic(x)


FeatureMap: TypeAlias = Lift | LineLift | FormulaLift


def may_jump(lift: FeatureMap) -> bool:
    return isinstance(lift, FormulaLift) and not lift.formula.is_continuous
