"""A lesson's problem, to stand beside its picture with the numbers of the solution.

A line is a leading word and Unicode maths, in which `[slack:Σξ_i]` takes the colour of a layer.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from figures.marks import Label
from figures.text import number
from figures.view import View
from figures.wording import Wording
from geometry.arrays import Array
from teaching.words.sums import digits_for

Line: TypeAlias = tuple[str, str]
Coloured: TypeAlias = tuple[str, str]
"""Text, and a key of the palette."""

COLOURED = re.compile(r"\[([\w-]+):([^]]*)\]")


class Term(NamedTuple):
    maths: str
    value: float | None
    """None if there is no solution."""
    layer: str = ""
    factor: tuple[str, float] | None = None
    sign: int = 1


def objective(sense: str, *terms: Term) -> list[Line]:
    """The sum of the terms, and under it the same sum in numbers."""

    def written(parts: Sequence[tuple[str, str]]) -> str:
        return "".join(
            f" {'+' if term.sign > 0 else '−'} {factor}"
            + (f"[{term.layer}:{body}]" if term.layer else body)
            for term, (factor, body) in zip(terms, parts, strict=True)
        ).removeprefix(" + ")

    lines = [(sense, written([(f"{t.factor[0]} " if t.factor else "", t.maths) for t in terms]))]
    values = [term.value for term in terms if term.value is not None]
    if len(values) < len(terms):
        return lines
    factors = [term.factor[1] if term.factor else 1 for term in terms]

    def total(*operands: float) -> float:
        parts = zip(terms, operands[: len(terms)], operands[len(terms) :], strict=True)
        return sum(term.sign * factor * value for term, factor, value in parts)

    digits = digits_for(total, [*factors, *values])
    numbers = [
        (f"{number(factor, digits)} · " if term.factor else "", number(value, digits))
        for term, factor, value in zip(terms, factors, values, strict=True)
    ]
    result = f" = {number(total(*factors, *values), 3)}" if len(terms) > 1 else ""
    return [*lines, ("", f"= {written(numbers)}{result}")]


def half_norm(w: Array | float | None, layer: str = "width") -> Term:
    """From w, or from its length."""
    return Term("½‖w‖^2", None if w is None else float(np.sum(np.square(w))) / 2, layer)


def total_slack(slack: Array | None, C: float, layer: str = "slack") -> Term:
    return Term("Σξ_i", None if slack is None else float(slack.sum()), layer, ("C", C))


def subject_to(*constraints: str) -> list[Line]:
    return [("" if index else "subject to", each) for index, each in enumerate(constraints)]


def typeset(lines: Sequence[Line], view: View, say: Wording) -> list[tuple[str, list[Coloured]]]:
    marks = [m for panel in view.panels for m in panel.marks if not isinstance(m, Label)]
    colours = {mark.role.name: mark.style.colour for mark in reversed(marks)}

    def pieces(formula: str) -> list[Coloured]:
        first, *rest = COLOURED.split(formula)
        parts = [(first, "ink")]
        for layer, term, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            parts += [(term, colours.get(layer, "ink")), (after, "ink")]
        return [(say.notation(f"${text}$"), colour) for text, colour in parts if text]

    return [(say(lead), pieces(formula)) for lead, formula in lines]
