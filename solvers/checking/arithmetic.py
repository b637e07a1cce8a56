"""Arrays of floats or of SymPy's exact numbers, so that one calculation serves for both."""

import math
from typing import Any, TypeAlias

import numpy as np
import sympy
from numpy.typing import NDArray

from geometry.arrays import Array
from geometry.exact_arithmetic import exact_number

Number: TypeAlias = Any
"""A float, or a SymPy number."""
Numbers: TypeAlias = NDArray[Any]

# With more, products of sums grow long.
_MOST_ROOTS = 2


def floats(values: Any) -> Array:
    """A number stays a number."""
    return np.asarray(values, dtype=float)[()]


def exactly(values: Any) -> Any:
    """A number or an array, with each float as the fraction that it stands for."""
    return np.frompyfunc(_exact, 1, 1)(values)


def _exact(value: Number) -> sympy.Expr:
    return value if isinstance(value, sympy.Expr) else exact_number(value)


def is_workable(values: Numbers) -> bool:
    """Whether they are made of fractions and of a few square roots of whole numbers."""
    exact = exactly(values).tolist()
    if any(value.atoms(sympy.Function, sympy.NumberSymbol) for value in exact):
        return False
    powers = set().union(*(value.atoms(sympy.Pow) for value in exact))
    are_roots = all(power.base.is_Integer and power.exp == sympy.S.Half for power in powers)
    return are_roots and len(powers) <= _MOST_ROOTS


def tidy(values: Any) -> Any:
    """Exact numbers multiplied out, so that equal ones look alike. Floats stay as they are."""
    return np.frompyfunc(_tidy, 1, 1)(values) if np.asarray(values).dtype == object else values


def _tidy(value: Number) -> Number:
    if not isinstance(value, sympy.Expr) or value.is_Number:
        return value
    return sympy.expand(sympy.radsimp(value))


def root(square: Number) -> Number:
    """Exact only for a fraction. Rounding can leave a float's square just under 0."""
    if isinstance(square, sympy.Rational) and square >= 0:
        return sympy.sqrt(square)
    return math.sqrt(max(0.0, float(square)))


def positive_part(values: Numbers) -> Numbers:
    return np.where(floats(values) > 0, values, 0 * values)


def least(values: Numbers) -> Number:
    return values[floats(values).argmin()]


def ascending(values: Numbers) -> Numbers:
    return values[floats(values).argsort()]


def size(values: Any) -> float:
    """The largest absolute value. For exact numbers it is 0 only if all are exactly 0."""
    return float(np.abs(floats(tidy(values))).max())
