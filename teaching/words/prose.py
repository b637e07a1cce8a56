"""A scene's numbers as LaTeX, for the derivations below the board."""

from collections.abc import Iterable

import numpy as np

from figures.tex import maths
from figures.text import number, vector
from geometry.arrays import Array


def tex_number(value: float, digits: int = 4) -> str:
    return maths(number(value, digits))


def tex_vector(values: Iterable[float], digits: int = 4) -> str:
    return maths(vector(values, digits)).replace(", ", r",\, ")


def _times(point: Array) -> str:
    if len(point) > 1:
        return rf"\,{tex_vector(point)}"
    factor = tex_number(point[0])
    return rf" \cdot ({factor})" if point[0] < 0 else rf" \cdot {factor}"


def tex_sum(coefficients: Array, points: Array, most: int = 4) -> str:
    """Σ coefficient · point written out, the largest terms first and the zeros left out."""
    shares = np.abs(coefficients) / (np.abs(coefficients).max() or 1)
    # Equal terms stay in the order of their points, whatever their last digits are.
    order = np.argsort(-shares.round(7), kind="stable")
    used = order[: np.sum(shares > 1e-7)]
    terms = [
        f"{'-' if coefficients[i] < 0 else '+'} {tex_number(abs(coefficients[i]), 3)}"
        + _times(points[i])
        for i in used[:most]
    ]
    return " ".join(terms).removeprefix("+ ") + (r" + \cdots" if len(used) > most else "")
