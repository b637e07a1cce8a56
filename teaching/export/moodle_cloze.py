"""The fields of Moodle's cloze questions, such as {50:NUMERICAL:=0.667:0.001}, and their marks."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction

from sympy import Expr

from teaching.exercises.drafts import LARGEST_DENOMINATOR

MARKS = 100
"""Of each question. A field's marks must be a whole number."""
_MARKS_OF_A_FREE_ZERO = 2
_FEWEST_PLACES = 3


def tick_boxes(options: Sequence[str], right: Sequence[int]) -> str:
    """The options are HTML. A wrong tick cancels a right one or more, and all ticks earn 0."""
    penalty = math.ceil(100 / (min(len(right), len(options) - len(right)) or 1))
    grades = ("=" if place in right else f"%-{penalty}%" for place in range(len(options)))
    return _choices("MULTIRESPONSE_H", grades, options)


def radio_buttons(options: Sequence[str], right: int) -> str:
    """The options are HTML. A menu could show no maths."""
    grades = ("=" if place == right else "" for place in range(len(options)))
    return _choices("MULTICHOICE_V", grades, options)


def _choices(kind: str, grades: Iterable[str], options: Sequence[str]) -> str:
    # An entity's # would begin a comment, and a leading = or % would be read as a grade.
    texts = ("<span>" + option.replace("#", r"\#") + "</span>" for option in options)
    graded = (grade + text for grade, text in zip(grades, texts, strict=True))
    return f"{{{MARKS}:{kind}:{'~'.join(graded)}}}"


def number_boxes(values: Sequence[Expr], places: int, zeros_are_free: bool) -> list[str]:
    """Each takes its rounded value, give or take one in the last place."""
    answers = [_decimal(round(_fraction(value) * 10**places), places) for value in values]
    # A box is as wide as its longest answer. A long wrong one keeps it from telling which are 0.
    filler = "9" * max(places + 4, *map(len, answers))
    marks = _shares([zeros_are_free and value == 0 for value in values])
    return [
        f"{{{share}:NUMERICAL:={answer}:{_decimal(1, places)}~{filler}}}"
        for share, answer in zip(marks, answers, strict=True)
    ]


def _decimal(units: int, places: int) -> str:
    return f"{Decimal(units).scaleb(-places):f}"


def _shares(are_free: Sequence[bool]) -> list[int]:
    """The marks of one question, as evenly as possible among the boxes that take work."""
    left, count = MARKS - _MARKS_OF_A_FREE_ZERO * sum(are_free), are_free.count(False)
    even = ((left + turn) // count for turn in range(count))
    return [_MARKS_OF_A_FREE_ZERO if is_free else next(even) for is_free in are_free]


def decimal_places(values: Iterable[Expr]) -> int:
    """So many that no box takes another small fraction, or its rounding, for its value."""
    return max((_places(_fraction(v)) for v in values if v != 0), default=_FEWEST_PLACES)


def _places(value: Fraction) -> int:
    """A tiny value is told from the small fractions of its own order of magnitude."""
    shift = max(0, math.ceil(-math.log10(abs(value) * LARGEST_DENOMINATOR)))
    value *= 10**shift
    rivals = {
        Fraction(round(value * denominator) + step, denominator)
        for denominator in range(1, LARGEST_DENOMINATOR + 1)
        for step in (-1, 0, 1)
    }
    gap = min(abs(rival - value) for rival in rivals - {value})
    # The gap must exceed two in the last place: one for the tolerance, and one for two roundings.
    return shift + max(_FEWEST_PLACES, math.floor(math.log10(2 / gap)) + 1)


def _fraction(value: Expr) -> Fraction:
    """A root is cut off far beyond any place that is asked for."""
    return Fraction(str(value if value.is_Rational else value.evalf(40)))
