"""ε_min, the least ε at which a straight tube holds every point, as a fraction."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations

from sympy import Rational

from solvers.exact.gram import Vector


def least_epsilon(points: Sequence[Vector]) -> Rational:
    """The tube's height is convex in its slope, with corners at the slopes between two points."""
    rows = [(Fraction(x.p, x.q), Fraction(t.p, t.q)) for x, t in points]
    pairs = combinations(rows, 2)
    slopes = sorted({(t - u) / (x - z) for (x, t), (z, u) in pairs if x != z}) or [Fraction(0)]

    def height(index: int) -> Fraction:
        residuals = [t - slopes[index] * x for x, t in rows]
        return max(residuals) - min(residuals)

    first_rise = bisect_left(range(len(slopes) - 1), True, key=lambda i: height(i) <= height(i + 1))
    return Rational(*(height(first_rise) / 2).as_integer_ratio())
