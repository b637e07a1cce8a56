"""A typed equation, such as “x2 = x1 − 1/2”, or a function, such as “f(x) = 2x + 1”."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from lark import Token

from geometry.formulas import punctuation
from geometry.formulas.errors import FormulaError, error_at
from geometry.formulas.grammar import extent, parse
from geometry.formulas.reading import Reader
from geometry.formulas.tokens import span, tokenise
from geometry.formulas.tree import Coordinate, Node
from geometry.formulas.typesetting import maths

if TYPE_CHECKING:
    import sympy

# The other names of the first and the second axis.
_ALIASES = (("x", "x1"), ("y", "x2"))


def read_equation(text: str, names: Sequence[str]) -> sympy.Expr:
    """Left minus right, or the function itself, in `sympy.Symbol(name)`. Raises FormulaError."""
    import sympy

    from geometry.formulas.symbolic import exact_value

    points: dict[str, list[sympy.Expr]] = {}
    for name in names:
        points.setdefault(name[0], []).append(sympy.Symbol(name))
    left, *right = (exact_value(side, points) for side in _sides(text, names))
    difference = left - sum(right)
    if difference.has(sympy.nan):
        raise FormulaError("The formula has no exact value that is short enough to work with.")
    return difference


def is_equation(text: str) -> bool:
    """False for a bare expression, and for “f(x) = …”. Raises FormulaError."""
    return any(token.type == "EQUALS" for token in _without_heading(text))


def equation_maths(text: str, names: Sequence[str]) -> str:
    """As it was understood, in Unicode maths. A function begins with “f(x) =”."""
    sides = [maths(side) for side in _sides(text, names)]
    return " = ".join(sides if len(sides) == 2 else ["f(x)", *sides])


def _without_heading(text: str) -> Sequence[Token]:
    tokens = tokenise(text)
    punctuation.check_brackets(text, tokens)
    heading, rest = punctuation.split_heading(tokens)
    is_function = heading[:1] in (["f"], ["g"], ["h"]) or (
        heading[:1] == ["y"] and tokens[1] == "("
    )
    return rest if is_function else tokens


def _sides(text: str, names: Sequence[str]) -> list[Node]:
    tokens = punctuation.with_decimal_commas(_without_heading(text))
    signs = [index for index, token in enumerate(tokens) if token.type == "EQUALS"]
    for count, index in enumerate(signs):
        if count or punctuation.levels(tokens)[index]:
            raise error_at(text, *span(tokens[index]), "cannot stand there.")
        if index in (0, len(tokens) - 1):
            raise error_at(text, *span(tokens[index]), "needs something on both sides.")
    reader = _reader(text, names, {token.value for token in tokens if token.type == "NAME"})
    sides = []
    for side in [tokens[: signs[0]], tokens[signs[0] + 1 :]] if signs else [tokens]:
        syntax, *others = parse(text, side)
        if others:
            raise error_at(text, *extent(others[0]), "follows a comma. Type one equation.")
        sides.append(reader.number(syntax))
    return sides


def _reader(text: str, names: Sequence[str], used: set[str]) -> Reader:
    """An axis may go by another name, unless its own is used too."""
    meanings: dict[str, Node] = {
        name: Coordinate(name[0], int(name[1:]) if name[1:] else None) for name in names
    }
    for name, aliases in zip(names, _ALIASES, strict=False):
        if name not in used:
            meanings = dict.fromkeys(aliases, meanings[name]) | meanings
    return Reader(text, meanings, f"Use {' and '.join(names)}, and numbers.")
