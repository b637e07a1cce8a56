"""Sums that are printed for a student to check."""

from collections.abc import Callable, Sequence

from figures.text import number

_MOST_DIGITS = 12


def digits_for(result: Callable[..., float], operands: Sequence[float], digits: int = 3) -> int:
    """How many digits the operands need to give their result, when that is printed to `digits`."""
    wanted = number(result(*operands), digits)
    for tried in range(digits, _MOST_DIGITS):
        if number(result(*(float(f"{each:.{tried}g}") for each in operands)), digits) == wanted:
            return tried
    return _MOST_DIGITS
