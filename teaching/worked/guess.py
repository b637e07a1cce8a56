"""What a student reads off the picture of a margin or a tube, in the form that both share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sympy
from sympy import Expr, Symbol

from teaching.worked.notation import indexed

B = Symbol("b")
GUESS_WAS_RIGHT = "These are the KKT conditions, the test for an optimum. So the guess was right."


class Words(NamedTuple):
    """How a margin, or a tube, names the things that both have. All but `on_it` are maths."""

    multiplier: str
    """α or β."""
    coefficient: str
    """Of point i in w."""
    argument: str
    """The letter of what f is applied to."""
    on_it: str
    """Where the points lie that give equations."""


@dataclass(frozen=True)
class Guess:
    """All by the rows of the points. A multiplier times its sign is the point's share of w."""

    words: Words
    signs: Mapping[int, int]
    heights: Mapping[int, Expr]
    """The value that f must have at each point on a margin line, or on the tube's edge."""
    limits: Mapping[int, tuple[Expr, Expr]]
    """The least and the greatest f at each other point. One of them may be infinite."""
    settled: Mapping[int, Expr]
    """The multipliers of those other points, which their places decide."""
    trials: Mapping[int, Expr]
    """For the points with `heights`: what to try for a multiplier that no equation settles."""
    at_a_bound: Sequence[int]
    """Those whose trial is 0 or C. They are the first to be tried, rather than solved for."""
    has_b: bool = True

    @property
    def b(self) -> Expr:
        return B if self.has_b else sympy.S.Zero

    def symbol(self, row: int) -> Symbol:
        return Symbol(indexed(self.words.multiplier, row))

    @property
    def unknown_rows(self) -> list[int]:
        return sorted(self.heights, key=lambda row: row in self.at_a_bound)

    def argument(self, row: int) -> str:
        return indexed(self.words.argument, row)
