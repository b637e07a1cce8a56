"""Points and kernel values as exact numbers."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

import sympy
from sympy import Expr, Rational

from geometry.arrays import Array
from geometry.exact_arithmetic import exact_number
from geometry.kernels import Kernel, Linear
from solvers.problems import Features

Vector: TypeAlias = tuple[Expr, ...]
# No exact work is begun whose fractions would get longer than this.
MOST_DIGITS = 600


class NotExact(Exception):
    """The numbers are not rational, or too long, or the guess that was made from floats fails."""


class TooManyDigits(NotExact):
    """The numbers are rational, but too long."""


def exact_points(points: Array) -> list[Vector]:
    return [tuple(map(exact_number, point)) for point in points.tolist()]


def dot(left: Sequence[Expr], right: Sequence[Expr]) -> Expr:
    total = sum((a * b for a, b in zip(left, right, strict=True)), sympy.S.Zero)
    return total if total.is_Rational else sympy.expand(total)


class ExactGram:
    """k(xᵢ, xⱼ), each worked out when it is first needed. Raises NotExact if it is not rational."""

    def __init__(
        self, points: list[Vector], kernel: Kernel | None = None, features: Features | None = None
    ) -> None:
        self.points, self.kernel, self.features = points, kernel or Linear(), features
        self._entries: dict[tuple[int, int], Rational] = {}
        self._common_denominator = 1

    @cached_property
    def images(self) -> list[Vector] | None:
        """φ(xᵢ), unless only a kernel is known."""
        if not isinstance(self.kernel, Linear):
            return None
        return [self.image(point) for point in self.points]

    def image(self, x: Sequence[Expr]) -> Vector:
        return tuple(self.features.symbolic(x) if self.features else x)

    def with_point(self, row: int, x: Sequence[Expr]) -> Expr:
        """k(xᵢ, x) for any x, which may be symbols."""
        if self.images is not None:
            return dot(self.images[row], self.image(x))
        value = self.kernel.symbolic(self.points[row], x)
        if value is None:
            raise NotExact
        return value

    def __call__(self, row: int, column: int) -> Rational:
        pair = min(row, column), max(row, column)
        if pair not in self._entries:
            if self.images is None:
                value = self.with_point(row, self.points[column])
            else:
                value = dot(self.images[row], self.images[column])
            if not value.is_Rational:
                raise NotExact
            # Under a kernel that divides, each entry brings its own denominator into every sum.
            self._common_denominator = math.lcm(self._common_denominator, value.q)
            if self._common_denominator > 10**MOST_DIGITS:
                raise TooManyDigits
            self._entries[pair] = value
        return self._entries[pair]

    def matrix(self) -> list[list[Rational]]:
        rows = range(len(self.points))
        return [[self(row, column) for column in rows] for row in rows]
