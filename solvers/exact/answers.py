"""A problem's exact answer. Every number is SymPy's: a fraction, or one with square roots."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import sympy
from sympy import Expr, Rational, S

from solvers.exact.gram import ExactGram, Vector, dot
from solvers.exact.thinnest import least_epsilon

Fields: TypeAlias = dict[str, Expr | Sequence[Expr]]
"""By the names that `solve` prints."""


@dataclass(frozen=True, eq=False)
class ExactFunction:
    """f(x) = Σgᵢk(xᵢ, x) + b, where b is the middle of its optimal range."""

    gram: ExactGram
    g: list[Rational]
    scores: list[Rational]
    """f − b at the points."""
    b_range: tuple[Rational, Rational]

    @property
    def b(self) -> Rational:
        return sum(self.b_range) / 2

    @cached_property
    def decision(self) -> list[Rational]:
        return [score + self.b for score in self.scores]

    @cached_property
    def squared_norm(self) -> Rational:
        return dot(self.g, self.scores)

    @cached_property
    def norm(self) -> Expr:
        return sympy.sqrt(self.squared_norm)

    @cached_property
    def w(self) -> Vector | None:
        """None if only a kernel is known."""
        images = self.gram.images
        if images is None:
            return None
        return tuple(dot(self.g, column) for column in zip(*images, strict=True))

    def f(self, x: Sequence[Expr]) -> Expr:
        """At exact coordinates, or at symbols. Raises NotExact if the kernel has no closed form."""
        terms = (g * self.gram.with_point(row, x) for row, g in enumerate(self.g) if g)
        return sympy.Add(*terms, self.b)


@dataclass(frozen=True, eq=False)
class ExactMargin(ExactFunction):
    """In the canonical form, where y f(x) = 1 on the margins."""

    labels: list[int]
    penalties: list[Expr]
    """Each Cᵢ: infinite for the hard margin, and 0 for a point that is held out."""
    objective: Rational
    unit_normal: bool

    @property
    def alpha(self) -> list[Rational]:
        return [abs(g) for g in self.g]

    @property
    def margins(self) -> list[Rational]:
        """yᵢf(xᵢ)."""
        return [y * f for y, f in zip(self.labels, self.decision, strict=True)]

    @property
    def slack(self) -> list[Rational]:
        pairs = zip(self.margins, self.penalties, strict=True)
        return [max(1 - margin, S.Zero) if C else S.Zero for margin, C in pairs]

    def fields(self) -> Fields:
        unit, total = (self.norm, sum(self.alpha)) if self.unit_normal else (S.One, S.One)
        fields: Fields = {"w": [each / unit for each in self.w]} if self.w else {}
        fields |= {"b": self.b / unit, "alpha": [alpha / total for alpha in self.alpha]}
        if self.norm:
            fields |= {"width": 2 / self.norm, "margin": 1 / self.norm}
        fields |= {"norm": self.norm / unit, "decision": [f / unit for f in self.decision]}
        if any(C.is_finite and C for C in self.penalties):
            fields |= {"slack": self.slack, "objective": self.objective}
        if self.b_range[0] < self.b_range[1]:
            fields["b_range"] = self.b_range
        return fields


@dataclass(frozen=True, eq=False)
class ExactTube(ExactFunction):
    """Its g is β, which is positive for a point above the tube's middle."""

    targets: list[Rational]
    epsilon: Rational
    C: Expr
    """Infinite for the flattest tube."""
    is_line: bool

    @property
    def errors(self) -> list[Rational]:
        return [t - f for t, f in zip(self.targets, self.decision, strict=True)]

    @property
    def slack(self) -> list[Rational]:
        return [max(abs(error) - self.epsilon, S.Zero) for error in self.errors]

    @property
    def objective(self) -> Rational:
        return self.squared_norm / 2 + (self.C * sum(self.slack) if self.C.is_finite else 0)

    def fields(self) -> Fields:
        bias = "intercept" if self.is_line else "b"
        fields: Fields = {"slope": self.w[0]} if self.is_line and self.w else {"norm": self.norm}
        fields |= {bias: self.b, "beta": self.g, "fitted": self.decision, "slack": self.slack}
        if self.b_range[0] < self.b_range[1]:
            fields[f"{bias}_range"] = self.b_range
        if self.is_line:
            rows = [(x, t) for (x,), t in zip(self.gram.points, self.targets, strict=True)]
            fields["epsilon_min"] = least_epsilon(rows)
        return fields | {"objective": self.objective}


@dataclass(frozen=True, eq=False)
class ExactHulls:
    """For hulls that are apart."""

    points: list[Vector]
    labels: list[int]
    mu: Rational
    weights: list[Rational]

    @cached_property
    def c(self) -> Vector:
        return self._mixture(1)

    @cached_property
    def d(self) -> Vector:
        return self._mixture(-1)

    @cached_property
    def normal(self) -> Vector:
        """c − d."""
        return tuple(c - d for c, d in zip(self.c, self.d, strict=True))

    @cached_property
    def distance(self) -> Expr:
        return sympy.sqrt(dot(self.normal, self.normal))

    @cached_property
    def scores(self) -> list[Rational]:
        """(c − d)·xᵢ."""
        return [dot(self.normal, point) for point in self.points]

    def ranked(self, label: int) -> list[Rational]:
        """A class's scores, from the one that faces the other class."""
        own = (score for score, y in zip(self.scores, self.labels, strict=True) if y == label)
        return sorted(own, reverse=label < 0)

    @cached_property
    def edges(self) -> tuple[Rational, Rational]:
        """The scores of the band's two edges, each of which has reached ⌈1/μ⌉ points."""
        rank = int(sympy.ceiling(1 / self.mu)) - 1
        return self.ranked(1)[rank], self.ranked(-1)[rank]

    def fields(self) -> Fields:
        upper, lower = self.edges
        return {
            "positive_point": self.c,
            "negative_point": self.d,
            "distance": self.distance,
            "weights": self.weights,
            "w": [each / self.distance for each in self.normal],
            "b": -(upper + lower) / 2 / self.distance,
            "width": (upper - lower) / self.distance,
        }

    def _mixture(self, label: int) -> Vector:
        own = [u if y == label else S.Zero for u, y in zip(self.weights, self.labels, strict=True)]
        return tuple(dot(own, column) for column in zip(*self.points, strict=True))


@dataclass(frozen=True, eq=False)
class ExactShift:
    """The bisector of c and d, where c − d = δ(−slope, 1)."""

    points: list[Vector]
    epsilon: Rational
    hulls: ExactHulls
    """Of Up, and then Down."""

    @property
    def delta(self) -> Rational:
        return self.hulls.normal[1]

    @property
    def slope(self) -> Rational:
        return -self.hulls.normal[0] / self.delta

    @property
    def intercept(self) -> Rational:
        x, t = ((c + d) / 2 for c, d in zip(self.hulls.c, self.hulls.d, strict=True))
        return t - self.slope * x

    @property
    def fitted(self) -> list[Rational]:
        return [self.slope * x + self.intercept for x, _ in self.points]

    def fields(self) -> Fields:
        bottom, top = self._tube_edges()
        fields: Fields = {
            "slope": self.slope,
            "intercept": self.intercept,
            "fitted": self.fitted,
            "distance": self.hulls.distance,
            "positive_point": self.hulls.c,
            "negative_point": self.hulls.d,
            "weights": self.hulls.weights,
            "matching_epsilon": (top - bottom) / 2,
            "epsilon_min": least_epsilon(self.points),
        }
        if self.hulls.mu < 1 and top >= bottom:
            fields["matching_C"] = self.hulls.mu / self.delta
            fields["matching_intercept"] = (top + bottom) / 2
        return fields

    def _tube_edges(self) -> tuple[Rational, Rational]:
        """As `geometry.shift.tube_edges`."""
        ranked, count = sorted(t - self.slope * x for x, t in self.points), 1 / self.hulls.mu
        first = last = int(sympy.ceiling(count)) - 1
        if count > 1 and count.is_Integer:
            last = min(first + 1, len(ranked) - 1)
        return (ranked[first] + ranked[last]) / 2, (ranked[~first] + ranked[~last]) / 2


ExactAnswer: TypeAlias = ExactMargin | ExactTube | ExactHulls | ExactShift
