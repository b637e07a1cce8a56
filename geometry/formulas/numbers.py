"""Typed numbers, kept exact: “(1/2, −3/4)”, “2/5 4/5”, “0,5; 1,5”, “2√5/5”."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from lark import Token

from geometry.formulas import punctuation
from geometry.formulas.errors import FormulaError, error_at
from geometry.formulas.grammar import Syntax, extent, parse
from geometry.formulas.reading import Reader
from geometry.formulas.tokens import OPERAND_ENDS, OPERAND_STARTS, span, tokenise, touch
from geometry.formulas.typesetting import maths

if TYPE_CHECKING:
    import sympy

_KNOWN = "Type numbers, such as 1/2, -0.75 or 2√5."


def read_numbers(text: str, count: int | None = None) -> list[sympy.Expr]:
    """Raises FormulaError. How many are expected only settles whether “1,5” is one or two."""
    from geometry.formulas.symbolic import exact_value

    reader, numbers = Reader(text, {}, _KNOWN), []
    for syntax in _entries(text, count):
        numbers.append(exact_value(reader.number(syntax), {}))
        if not numbers[-1].is_finite:
            raise reader.error(syntax, "has no exact value that is short enough to work with.")
    return numbers


def numbers_maths(text: str, count: int | None = None) -> list[str]:
    """Each number of `read_numbers` as it was understood, in Unicode maths."""
    return [maths(Reader(text, {}, _KNOWN).number(each)) for each in _entries(text, count)]


def _entries(text: str, count: int | None) -> list[Syntax]:
    typed: Sequence[Token] = tokenise(text)
    punctuation.check_brackets(text, typed)
    typed = punctuation.split_heading(typed)[1]
    tokens = punctuation.unwrapped(typed)
    if not tokens:
        raise FormulaError("Type a number.", len(text))
    if _has_decimal_commas(tokens, count, is_bracketed=len(tokens) < len(typed)):
        tokens = punctuation.with_decimal_commas(tokens)
        _check_thousands(text, tokens)
    if not any(token.type == "COMMA" for token in tokens):
        tokens = _split_at_spaces(text, tokens)
    entries = parse(text, tokens)
    _check_denominators(text, tokens, entries)
    return entries


def _has_decimal_commas(tokens: Sequence[Token], count: int | None, is_bracketed: bool) -> bool:
    """Whether a comma between digits is a decimal comma. Otherwise it separates."""
    if ";" in tokens:
        return True
    joined = punctuation.with_decimal_commas(tokens)
    is_chain = any(
        [token.type for token in joined[index : index + 3]] == ["NUMBER", "COMMA", "NUMBER"]
        and touch(joined[index + 1], joined[index + 2])
        for index in range(len(joined))
    )
    if is_chain or any(token.type == "SLASH" or "." in token for token in tokens):
        return False
    is_spaced = any(
        before.type == "NUMBER" and after.type in ("NUMBER", "SIGN") and not touch(before, after)
        for before, after in pairwise(joined)
    )
    if count is not None and not is_spaced:
        return tokens.count(",") + 1 != count
    # In 1,0,-1 no comma is followed by a space, so all are alike.
    has_tight_separator = any(a == "," and touch(a, b) for a, b in pairwise(joined))
    return is_spaced or not (has_tight_separator or (is_bracketed and "," not in joined))


def _check_thousands(text: str, tokens: Sequence[Token]) -> None:
    for token in tokens:
        start, end = span(token)
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text[start:end]):
            either = f"{float(token):g} or {token.replace('.', '')}"
            raise error_at(text, start, end, f"may be {either}. Type the one that you mean.")


def _split_at_spaces(text: str, tokens: Sequence[Token]) -> list[Token]:
    """With a comma at each space between two numbers. “1 -2” is two, and “1 - 2” is one."""
    split = [tokens[0]]
    for index, level in enumerate(punctuation.levels(tokens)[:-1]):
        before, token, following = tokens[index], tokens[index + 1], tokens[index + 2 : index + 3]
        is_signed = token.type == "SIGN" and any(touch(token, each) for each in following)
        is_gap = level == 0 and before.type in OPERAND_ENDS and not touch(before, token)
        if is_gap and (is_signed or token.type == "NUMBER"):
            split.append(token.update("COMMA", ","))
        elif is_gap and token.type in OPERAND_STARTS:
            fault = "may be a factor or another number. Put * or a comma before it."
            raise error_at(text, *span(token), fault)
        split.append(token)
    return split


def _check_denominators(text: str, tokens: Sequence[Token], entries: list[Syntax]) -> None:
    """People mean either of two numbers by 1/2√5."""
    for slash, number, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        is_factor = after.type in OPERAND_STARTS and touch(number, after)
        if (slash.type, number.type) == ("SLASH", "NUMBER") and is_factor:
            start, end = next(extent(each) for each in entries if extent(each)[1] > span(slash)[0])
            fault = "is not clear. Put brackets around all that is divided by."
            raise error_at(text, start, end, fault)
