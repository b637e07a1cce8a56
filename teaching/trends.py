"""Judges for predictions whose choices are "it falls", "it stays" and "it rises"."""

from collections.abc import Callable

import numpy as np

from teaching.steps import Answered


def trend(before: float, after: float) -> int:
    """0, 1 or 2, for a positive number. A change within the solver's accuracy is none."""
    return 1 + int(np.sign(round(after / before - 1, 4)))


def trend_of(name: str) -> Callable[[Answered, Answered], int]:
    """The judge of one of a view's values."""
    return lambda before, after: trend(before.view.values[name], after.view.values[name])
