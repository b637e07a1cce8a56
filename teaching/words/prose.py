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


def tex_sum(coefficients: Array, points: Array, most: int = 4) -> str:
    """Σ coefficient · point written out, the largest terms first and the zeros left out."""
    order = np.argsort(-np.abs(coefficients), kind="stable")
    used = order[: np.sum(np.abs(coefficients) > 1e-7 * np.abs(coefficients).max())]
    terms = [
        f"{'-' if coefficients[i] < 0 else '+'} {tex_number(abs(coefficients[i]), 3)}"
        rf"\,{tex_vector(points[i])}"
        for i in used[:most]
    ]
    return " ".join(terms).removeprefix("+ ") + (r" + \cdots" if len(used) > most else "")
