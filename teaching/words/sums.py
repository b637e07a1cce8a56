"""Sums that a reader can check: the terms, as they are printed, add up to the printed total."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from figures.text import number

# A longer number is no longer read, and has no room beside a bar.
_MOST_DIGITS = 10
# A total is written at least to this share of its usual size, and may then be 0.
_NEGLIGIBLE = 0.01
_MOST_OPERAND_DIGITS = 12


class PrintedSum(NamedTuple):
    terms: list[str]
    total: str


def printed_sum(
    terms: Sequence[float], total: float, digits: int, usual: float = 0
) -> PrintedSum | None:
    """The total to so many significant digits, and the terms to the same decimal place.

    A total far below its `usual` size gets fewer digits. None if the terms would be too long, or
    if rounding errors keep them from adding up.
    """
    size = max(abs(total), _NEGLIGIBLE * usual)
    largest = max(size, *map(abs, terms))
    if not largest < 1e200 or size < 1e-200:
        return None if largest else PrintedSum(["0"] * len(terms), "0")
    place = math.floor(math.log10(size)) + 1 - digits
    exact = np.array(terms) / 10.0**place
    if largest >= 10.0 ** (place + _MOST_DIGITS) or abs(exact.sum() - total / 10.0**place) > 0.1:
        return None
    units, goal = np.round(exact), round(round(total, -place) / 10.0**place)
    # What rounding has lost goes to the terms that were nearest to being rounded the other way.
    lost = goal - int(units.sum())
    units[np.argsort(np.sign(lost) * (units - exact), kind="stable")[: abs(lost)]] += np.sign(lost)
    return PrintedSum([_written(int(each), place) for each in units], _written(goal, place))


def _written(units: int, place: int) -> str:
    return number(float(f"{units}e{place}"), len(str(abs(units))))


def digits_for(result: Callable[..., float], operands: Sequence[float], digits: int = 3) -> int:
    """How many digits the operands need to give their result, when that is printed to `digits`."""
    wanted = number(result(*operands), digits)
    for tried in range(digits, _MOST_OPERAND_DIGITS):
        if number(result(*(float(f"{each:.{tried}g}") for each in operands)), digits) == wanted:
            return tried
    return _MOST_OPERAND_DIGITS
