"""Linear equations solved as by hand: subtract one from another, and put in what is known."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sympy
from sympy import Expr, Symbol

from teaching.worked.notation import linear, number, signed_sum, unknowns_of
from teaching.worked.steps import Equation, Part


class Numbered(NamedTuple):
    """left = right, where only the left has unknowns, and only the right a constant."""

    left: Expr
    right: Expr
    tag: int

    def written(self, lead: str = "") -> Equation:
        return Equation(f"{linear(self.left)} = {number(self.right)}", lead, self.tag)


def independent(vectors: Sequence[Sequence[Expr]]) -> tuple[int, ...]:
    """The places of the vectors that are no combination of earlier ones."""
    return tuple(sympy.Matrix(vectors).T.rref()[1]) if vectors else ()


def coefficients(expressions: Iterable[Expr], unknowns: Sequence[Symbol]) -> list[list[Expr]]:
    """A row for each expression."""
    return [[each.coeff(unknown) for unknown in unknowns] for each in expressions]


def left_open(expressions: Sequence[Expr], unknowns: Sequence[Symbol]) -> list[Symbol]:
    """The last unknowns, which can be chosen at will when these expressions are given values."""
    settled = independent(list(zip(*coefficients(expressions, unknowns), strict=True)))
    return [unknown for place, unknown in enumerate(unknowns) if place not in settled]


def _effort(equation: Numbered) -> tuple[int, Expr]:
    """Of subtracting it from others. Few unknowns and small coefficients are easiest."""
    unknowns = unknowns_of(equation.left)
    return len(unknowns), sum(abs(equation.left.coeff(unknown)) for unknown in unknowns)


class Working:
    """The equations of one worked solution. It numbers them, and keeps what they have given."""

    def __init__(self) -> None:
        self.known: dict[Symbol, Expr] = {}
        self._count = 0

    def equation(self, left: Expr, right: Expr) -> Numbered:
        """With the next number, and its constants moved to the right."""
        left = sympy.expand(left)
        constant, rest = left.as_independent(*left.free_symbols, as_Add=True)
        self._count += 1
        return Numbered(rest, sympy.expand(right - constant), self._count)

    def value(self, expression: Expr) -> Expr:
        """With what is known put in."""
        return sympy.expand(expression.xreplace(self.known))

    def solve(self, equations: Sequence[Numbered]) -> list[Part]:
        """The lines that find all their unknowns. They must have exactly one solution."""
        unknowns = list({u: None for each in equations for u in self._unknowns(each)})
        simplest_first = sorted(equations, key=lambda each: len(self._unknowns(each)))
        needed = independent(coefficients((each.left for each in simplest_first), unknowns))
        waiting = sorted((simplest_first[place] for place in needed), key=lambda each: each.tag)
        spare = [each for each in equations if each not in waiting]
        used: list[Numbered] = []
        lines: list[Part] = []
        # Each round finds an unknown, or removes one from the waiting equations.
        for _ in range(2 * len(unknowns)):
            ready = [each for each in (*waiting, *used) if len(self._unknowns(each)) == 1]
            waiting = [each for each in waiting if self._unknowns(each)]
            if ready:
                lines.append(self._read_off(ready[0]))
            elif waiting:
                pivot, waiting, subtractions = self._eliminate(waiting)
                used.insert(0, pivot)
                lines += subtractions
        if spare:
            tags = ", ".join(f"({each.tag})" for each in spare)
            lines.append(f"These values also satisfy {tags}, which we did not need.")
        return lines

    def _unknowns(self, equation: Numbered) -> list[Symbol]:
        return [each for each in unknowns_of(equation.left) if each not in self.known]

    def _read_off(self, equation: Numbered) -> Equation:
        (unknown,) = self._unknowns(equation)
        filled_in = f"{linear(equation.left, self.known)} = {number(equation.right)}"
        rest = self.value(equation.left).xreplace({unknown: sympy.S.Zero})
        self.known[unknown] = sympy.expand((equation.right - rest) / equation.left.coeff(unknown))
        result = f"{unknown.name} = {number(self.known[unknown])}"
        maths = result if filled_in == result else f"{filled_in} ⇒ {result}"
        return Equation(maths, f"From ({equation.tag}):")

    def _eliminate(self, waiting: list[Numbered]) -> tuple[Numbered, list[Numbered], list[Part]]:
        """The subtracted equation, the others without one of its unknowns, and the lines."""
        lines: list[Part] = []
        waiting = list(waiting)
        for place, old in enumerate(waiting):
            if (left := self.value(old.left)) != old.left:
                waiting[place] = self.equation(left, old.right)
                lines.append(waiting[place].written(f"Then ({old.tag}) becomes"))
        pivot = min(waiting, key=_effort)
        unknown = min(reversed(unknowns_of(pivot.left)), key=lambda u: abs(pivot.left.coeff(u)))
        remaining = []
        for other in waiting:
            if other is pivot:
                continue
            ratio = other.left.coeff(unknown) / pivot.left.coeff(unknown)
            if ratio == 0:
                remaining.append(other)
                continue
            taken, kept = ratio.as_numer_denom()
            left = kept * other.left - taken * pivot.left
            remaining.append(self.equation(left, kept * other.right - taken * pivot.right))
            recipe = signed_sum([(kept, f"({other.tag})"), (-taken, f"({pivot.tag})")], " × ")
            lines.append(remaining[-1].written(f"${recipe}$:"))
        return pivot, remaining, lines
