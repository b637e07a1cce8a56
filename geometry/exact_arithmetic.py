"""SymPy's arithmetic, within bounds: it gives up before a number or an expansion grows huge.

SymPy is slow to load, so import this only where it is needed.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import sympy

from geometry.rationals import rational

_MOST_BITS = 4000
_MOST_TERMS = 1000
_MOST_TERMS_IN_A_FUNCTION = 100
# SymPy tries to factor a number under a root.
_MOST_BITS_UNDER_A_ROOT = 160
# SymPy evaluates nested functions again at each level, to learn their signs.
_MOST_NESTED_FUNCTIONS = 3
# The exponential of more is not a float.
_LARGEST_ARGUMENT = 700
_SMOOTH = {
    **{"exp": sympy.exp, "log": sympy.log, "sin": sympy.sin, "cos": sympy.cos, "tan": sympy.tan},
    **{"sinh": sympy.sinh, "cosh": sympy.cosh, "tanh": sympy.tanh},
}
_PIECEWISE = {"abs": sympy.Abs, "sign": sympy.sign, "min": sympy.Min, "max": sympy.Max}


class NoExactValue(ArithmeticError):
    """The value is not a finite real number, or is too large to be written exactly."""


class _Size(NamedTuple):
    """Upper bounds for an expression, were it multiplied out."""

    terms: float
    bits: float
    nesting: int


def exact_number(value: float) -> sympy.Rational:
    return sympy.Rational(rational(float(value)))


def point(coordinates: Sequence[sympy.Expr]) -> list[sympy.Expr]:
    """With Python's integers and fractions as SymPy's."""
    return [sympy.S.One * coordinate for coordinate in coordinates]


def bounded(value: sympy.Expr) -> sympy.Expr:
    if value is sympy.nan:
        raise NoExactValue
    _check(_size(value))
    return value


def product(*factors: sympy.Expr) -> sympy.Expr:
    # SymPy joins roots into one, and factors what is under it.
    roots = [
        _size(part).bits
        for factor in factors
        for part in sympy.Mul.make_args(factor)
        if part.is_Pow and part.base.is_Rational
    ]
    if len(roots) > 1 and sum(roots) > _MOST_BITS_UNDER_A_ROOT:
        raise NoExactValue
    return bounded(sympy.Mul(*factors))


def dot(x: Sequence[sympy.Expr], z: Sequence[sympy.Expr]) -> sympy.Expr:
    return sympy.Add(*(product(a, b) for a, b in zip(x, z, strict=True)))


def norm(x: Sequence[sympy.Expr]) -> sympy.Expr:
    return call("abs", x[0]) if len(x) == 1 else call("sqrt", dot(x, x))


def power(base: sympy.Expr, exponent: sympy.Expr | int) -> sympy.Expr:
    bounded(base)
    raised = sympy.Integer(exponent) if isinstance(exponent, int) else exponent
    if base.is_number and raised.is_number and not (raised.is_Integer and raised >= 0):
        sign = _sign(base)
        if (sign == 0 and _sign(raised) < 0) or (sign < 0 and not raised.is_Integer):
            raise NoExactValue
    size = _size_of_power(base, raised)
    _check(size)
    if not raised.is_Integer and size.bits > _MOST_BITS_UNDER_A_ROOT:
        raise NoExactValue
    if raised.is_number and not raised.is_Rational:
        _check_argument(raised)
    return base**raised


def call(function: str, *arguments: sympy.Expr) -> sympy.Expr:
    """For the name of any function that a formula may have."""
    first = bounded(arguments[0])
    if function == "sqrt":
        return power(first, sympy.S.Half)
    if function in _PIECEWISE:
        return _piecewise(function, arguments)
    if function == "exp" and first.has(sympy.log):
        # SymPy turns exp(n log a) into aⁿ, however large that is.
        for logarithm in first.atoms(sympy.log):
            size = _size_of_power(logarithm.args[0], first.xreplace({logarithm: sympy.pi}))
            if size.bits > _MOST_BITS_UNDER_A_ROOT:
                raise NoExactValue
    if function != "exp" and not first.is_number:
        # To learn whether it is real, SymPy multiplies out each symbol's real and imaginary part.
        split = first.xreplace({each: each + sympy.Dummy() for each in first.free_symbols})
        if _size(split).terms > _MOST_TERMS_IN_A_FUNCTION:
            raise NoExactValue
    if first.is_number and function == "log":
        if _sign(first) <= 0:
            raise NoExactValue
    elif first.is_number and not (first.is_Rational and (function != "exp" or first < 0)):
        _check_argument(first)
    if function == "tan" and call("cos", first) == 0:
        raise NoExactValue
    return bounded(_SMOOTH[function](first))


def _piecewise(function: str, arguments: Sequence[sympy.Expr]) -> sympy.Expr:
    if not all(argument.is_number for argument in arguments):
        return bounded(_PIECEWISE[function](*arguments, evaluate=False))
    chosen = arguments[0]
    if function in ("abs", "sign"):
        return _sign(chosen) * (chosen if function == "abs" else sympy.S.One)
    for other in arguments[1:]:
        if _sign(other - chosen) == (1 if function == "max" else -1):
            chosen = other
    return chosen


def _sign(value: sympy.Expr) -> int:
    if value.is_Rational:
        return (value.p > 0) - (value.p < 0)
    try:
        return 1 if bounded(value).evalf(15, strict=True) > 0 else -1
    except (sympy.PrecisionExhausted, TypeError):
        raise NoExactValue from None


def _check_argument(value: sympy.Expr) -> None:
    if not abs(complex(value)) <= _LARGEST_ARGUMENT:
        raise NoExactValue


def _check(size: _Size) -> None:
    if size.terms > _MOST_TERMS or size.bits > _MOST_BITS or size.nesting > _MOST_NESTED_FUNCTIONS:
        raise NoExactValue


def _size(value: sympy.Expr) -> _Size:
    if value.is_Rational:
        return _Size(1, max(value.p.bit_length(), value.q.bit_length()), 0)
    return _size_of_compound(value) if value.args else _Size(1, 2, 0)


@lru_cache(maxsize=4096)
def _size_of_compound(value: sympy.Expr) -> _Size:
    if value.is_Pow:
        return _size_of_power(*value.args)
    terms, bits, nesting = zip(*map(_size, value.args), strict=True)
    if value.is_Add:
        return _Size(sum(terms), max(bits) + 1, max(nesting))
    if value.is_Mul:
        return _Size(math.prod(terms), sum(bits), max(nesting))
    return _Size(max(terms), max(bits), max(nesting) + 1)


def _size_of_power(base: sympy.Expr, exponent: sympy.Expr) -> _Size:
    below, above = _size(base), _size(exponent)
    # Multiplying out splits 2^(x + 100) and 2^(100x), so any number in the exponent counts.
    degree = max((abs(each.p) for each in exponent.atoms(sympy.Rational)), default=1)
    if not exponent.is_Integer:
        degree = max([degree, *(each.q - 1 for each in exponent.atoms(sympy.Rational))])
    if degree > _MOST_BITS or below.terms > _MOST_TERMS:
        raise NoExactValue
    terms = math.comb(int(below.terms) + degree - 1, degree)
    is_plain = exponent.is_Integer or (exponent.is_Rational and base.is_Rational)
    nesting = max(below.nesting, above.nesting) + (not is_plain)
    return _Size(max(terms, above.terms), below.bits * max(degree, 1), nesting)


@dataclass(frozen=True)
class ExactPair:
    """Two points, with the arithmetic that a kernel's closed form needs."""

    x: Sequence[sympy.Expr]
    z: Sequence[sympy.Expr]

    number = staticmethod(exact_number)
    product = staticmethod(product)
    power = staticmethod(power)
    call = staticmethod(call)

    @property
    def dot(self) -> sympy.Expr:
        return dot(self.x, self.z)

    @property
    def squared_distance(self) -> sympy.Expr:
        return dot(self._difference, self._difference)

    @property
    def distance(self) -> sympy.Expr:
        return norm(self._difference)

    @property
    def _difference(self) -> list[sympy.Expr]:
        return [a - b for a, b in zip(self.x, self.z, strict=True)]
