"""Typed numbers: what they are, and whether they stand for an exact value."""

import math
import re
from collections.abc import Sequence

from sympy import Expr, Rational

from figures.text import verbatim
from geometry.formulas import FormulaError
from teaching.exercises.practice.records import Unfinished
from teaching.exercises.records import Blank
from teaching.own_answer.reading import typed_numbers

_DIGITS = 3
_LARGEST = 1000
_DECIMAL = re.compile(r"[.,]\d")
_LIKE_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")


def read_blanks(blanks: Sequence[Blank], texts: Sequence[str]) -> list[Expr]:
    """A number that stands for its blank's value becomes that value. Raises Unfinished."""
    if len(texts) != len(blanks) or not all(text.strip() for text in texts):
        many = "Fill in every box. Type 0 where a number is zero."
        raise Unfinished(many if len(blanks) > 1 else "Type your answer in the box.")
    values, rough = [], []
    for blank, text in zip(blanks, texts, strict=True):
        typed = _number(blank, text)
        if stands_for(typed, blank.value, text):
            typed = blank.value
        elif _is_rough(typed, blank.value, text):
            rough.append(blank.label)
            typed = blank.value
        values.append(typed)
    if rough and values == [blank.value for blank in blanks]:
        raise Unfinished(f"Your {rough[0]} is close. Give it exactly, or to three digits.")
    return values


def stands_for(typed: Expr, value: Expr, text: str) -> bool:
    """Whether it is the value, or a decimal that has the value's first three digits."""
    return abs(float(typed) - float(value)) < 1e-12 or _is_rounded(typed, value, text, _DIGITS)


def without_thousands(text: str) -> str:
    """No answer is in the thousands, so 1,333 is a decimal."""
    return _LIKE_THOUSANDS.sub(".", text)


def check_size(values: Sequence[Expr]) -> None:
    if any(abs(value) > _LARGEST for value in values):
        raise Unfinished(f"No number in this problem needs to be larger than {_LARGEST}.")


def _number(blank: Blank, text: str) -> Expr:
    try:
        typed, *others = typed_numbers(without_thousands(text), 1)
    except FormulaError as error:
        raise Unfinished(f"In the box for {blank.label}: {verbatim(str(error))}") from error
    if others:
        raise Unfinished(f"The box for {blank.label} takes one number, such as 3/2 or 1.5.")
    check_size([typed])
    return typed


def _is_rough(typed: Expr, value: Expr, text: str) -> bool:
    """Whether it is right as far as it goes, and one digit short."""
    digits = _DIGITS - 1
    return _is_rounded(typed, value, text, digits) and (typed / _unit(value, digits)).is_Integer


def _unit(value: Expr, digits: int) -> Expr:
    """Of the last of so many significant digits."""
    return Rational(10) ** (math.floor(math.log10(abs(value))) + 1 - digits)


def _is_rounded(typed: Expr, value: Expr, text: str, digits: int) -> bool:
    """Or cut off, as 0.666 is. Only a decimal is ever taken for a rounded number."""
    is_decimal = _DECIMAL.search(text) and typed.is_Rational and 10**30 % typed.q == 0
    if not is_decimal or value == 0:
        return False
    unit = _unit(value, digits)
    if (value / unit).is_Integer:
        return False
    return bool(abs(typed - value) <= unit / 2 or typed == int(value / unit) * unit)
