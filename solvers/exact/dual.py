"""The dual that margins, tubes and hulls share, solved and proved in fractions.

    max Σpⱼαⱼ − ½‖Σαⱼyⱼφ(xⱼ)‖²   with 0 ≤ αⱼ ≤ Cⱼ, and a given Σαⱼyⱼ in each group

The floats only suggest which αⱼ are 0, at the cap, or between. The KKT equations are solved for
that guess, and every KKT condition is checked. In a convex problem that proves the optimum.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sympy import QQ, Expr, Rational, S
from sympy.polys.matrices import DomainMatrix

from geometry.arrays import Array
from solvers import tolerances
from solvers.exact.gram import MOST_DIGITS, ExactGram, NotExact, TooManyDigits, dot


class Constraint(NamedTuple):
    """y·(w·φ(x) + b) ≥ p − ξ for the point `row`, with the b of its group."""

    row: int
    y: int
    p: Expr
    cap: Expr = S.Infinity
    ridge: Expr = S.Zero
    """Under squared slack, ξ is this times α."""
    group: int = 0


class DualOptimum(NamedTuple):
    alpha: list[Rational]
    """For each constraint."""
    g: list[Rational]
    """For each point, the sum of its αⱼyⱼ."""
    scores: list[Rational]
    """w·φ(xᵢ)."""
    bias_ranges: list[tuple[Expr, Expr]]
    """For each group, the interval of its optimal b."""

    @property
    def squared_norm(self) -> Rational:
        return dot(self.g, self.scores)


@dataclass(frozen=True)
class Dual:
    gram: ExactGram
    constraints: Sequence[Constraint]
    sums: Sequence[int] = (0,)
    """Σαⱼyⱼ in each group. Without any, there is no b."""

    def proved(self, alpha: Array) -> DualOptimum:
        """The optimum that these floats are near, which must be a corner. Raises NotExact."""
        guesses = dict.fromkeys(self._guess(alpha, near) for near in tolerances.ROLE_GUESSES)
        for guess in guesses:
            solved = self._solved(guess)
            if solved is not None and (optimum := self._checked(solved)):
                self._require_convexity()
                return optimum
        raise NotExact

    def _guess(self, alpha: Array, near: float) -> tuple[Expr | None, ...]:
        """Each multiplier's bound, or None if it seems to lie between them."""
        room = near * alpha.max()
        guess: list[Expr | None] = []
        for value, constraint in zip(alpha.tolist(), self.constraints, strict=True):
            if value <= room:
                guess.append(S.Zero)
            else:
                guess.append(constraint.cap if value >= float(constraint.cap) - room else None)
        return tuple(guess)

    def _solved(self, guess: Sequence[Expr | None]) -> list[Rational] | None:
        """α from the equations of the free points' margins and of the sums, if they settle it."""
        free = [j for j, bound in enumerate(guess) if bound is None]
        capped = [(self.constraints[j], bound) for j, bound in enumerate(guess) if bound]
        unknowns = [self.constraints[j] for j in free]
        groups = sorted({each.group for each in unknowns}) if self.sums else []
        rows = []
        for place, own in enumerate(unknowns):
            pulls = [other.y * self.gram(own.row, other.row) for other in unknowns]
            pulls[place] += own.y * own.ridge
            known = sum(other.y * cap * self.gram(own.row, other.row) for other, cap in capped)
            rows.append([*pulls, *(int(own.group == k) for k in groups), own.y * own.p - known])
        for group in groups:
            known = sum(other.y * cap for other, cap in capped if other.group == group)
            signs = [other.y * (other.group == group) for other in unknowns]
            rows.append([*signs, *[0] * len(groups), self.sums[group] - known])
        values = _unique_solution(rows) if rows else []
        if values is None:
            return None
        found = dict(zip(free, values, strict=False))
        return [found.get(j, bound) for j, bound in enumerate(guess)]

    def _checked(self, alpha: list[Rational]) -> DualOptimum | None:
        pairs = list(zip(self.constraints, alpha, strict=True))
        if not all(0 <= value <= each.cap for each, value in pairs):
            return None
        g = [S.Zero] * len(self.gram.points)
        for each, value in pairs:
            g[each.row] += each.y * value
        support = [row for row, value in enumerate(g) if value]
        scores = [
            dot([g[row] for row in support], [self.gram(row, at) for row in support])
            for at in range(len(g))
        ]
        ranges = []
        for group, total in enumerate(self.sums or [None]):
            members = [(each, value) for each, value in pairs if each.group == group]
            low, high = _bias_range(members, scores)
            if total is None:
                low, high = max(low, S.Zero), min(high, S.Zero)
            elif sum(each.y * value for each, value in members) != total:
                return None
            if low > high:
                return None
            ranges.append((low, high))
        return DualOptimum(alpha, g, scores, ranges)

    def _require_convexity(self) -> None:
        """For a kernel that is not known to be one: elimination meets no negative pivot."""
        if self.gram.kernel.always_psd:
            return
        k, rows = self.gram, range(1, len(self.gram.points))
        # Since Σαⱼyⱼ is fixed, only differences from one point count.
        matrix = _fractions([[k(i, j) - k(i, 0) - k(0, j) + k(0, 0) for j in rows] for i in rows])
        for _ in rows:
            (pivot, *first), *rest = matrix
            if pivot < 0 or (pivot == 0 and any(first)):
                raise NotExact
            matrix = [
                [a - lead * b / pivot for a, b in zip(row, first, strict=True)] if lead else row
                for lead, *row in rest
            ]


def _bias_range(
    members: Sequence[tuple[Constraint, Rational]], scores: Sequence[Rational]
) -> tuple[Expr, Expr]:
    """The b with y f(x) ≥ p wherever α < C, and y f(x) ≤ p wherever α > 0."""
    floors: list[Expr] = []
    ceilings: list[Expr] = []
    for each, alpha in members:
        on_margin = each.y * (each.p - each.ridge * alpha) - scores[each.row]
        if alpha < each.cap:
            (floors if each.y > 0 else ceilings).append(on_margin)
        if alpha > 0:
            (ceilings if each.y > 0 else floors).append(on_margin)
    return max(floors, default=S.NegativeInfinity), min(ceilings, default=S.Infinity)


def _unique_solution(augmented: list[list[Expr]]) -> list[Rational] | None:
    size = len(augmented)
    reduced, pivots = DomainMatrix(_fractions(augmented), (size, size + 1), QQ).rref()
    if pivots != tuple(range(size)):
        return None
    return [QQ.to_sympy(row[-1]) for row in reduced.to_list()]


def _fractions(rows: list[list[Expr]]) -> list[list[QQ.dtype]]:
    """In SymPy's fast type, once it is clear that elimination will be quick."""
    entries = [[QQ.convert(entry) for entry in row] for row in rows]
    numbers = (abs(each.numerator) + each.denominator for row in entries for each in row)
    # Each equation adds the digits of the longest number to the answer's.
    if len(rows) * math.log10(int(max(numbers, default=1))) > MOST_DIGITS:
        raise TooManyDigits
    return entries
