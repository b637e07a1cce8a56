"""The kernel k(x, z) = φ(x)·φ(z) of a typed feature map: written out, and in short.

The short form gathers polynomial features into powers of x·z, in exact arithmetic, and a sine
with its cosine.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields, replace
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb
from typing import Any, NamedTuple, TypeAlias

from geometry.formulas.features import FeatureFormula
from geometry.formulas.tree import (
    Call,
    Constant,
    Coordinate,
    Dot,
    Negative,
    Node,
    Norm,
    Number,
    Point,
    Power,
    Product,
    Quotient,
    Sum,
)
from geometry.formulas.typesetting import maths

# These bound the work of multiplying a feature out.
HIGHEST_DEGREE = 6
_MOST_ROOTS = 3

Exponents: TypeAlias = tuple[int, ...]


class _Polynomial(NamedTuple):
    """The feature ±√weight · Σ coefficient · x^exponents."""

    weight: Fraction
    coefficients: dict[Exponents, Fraction]

    @property
    def degrees(self) -> frozenset[int]:
        return frozenset(map(sum, self.coefficients))


def kernel_terms(formula: FeatureFormula) -> list[str]:
    """φⱼ(x) φⱼ(z) for each feature, as Unicode maths."""
    return [maths(Product((feature, _at_z(feature)))) for feature in formula.features]


@lru_cache(maxsize=256)
def short_kernel_terms(formula: FeatureFormula) -> tuple[str, ...]:
    """Terms with the same sum, and fewer of them if that can be had."""
    written = kernel_terms(formula)
    read = {j: _polynomial(each, formula.dimension) for j, each in enumerate(formula.features)}
    polynomials = {j: polynomial for j, polynomial in read.items() if polynomial}
    by_degree = defaultdict(list)
    for j, polynomial in polynomials.items():
        by_degree[polynomial.degrees].append(j)
    powers: dict[int, Fraction] = defaultdict(Fraction)
    gathered: set[int] = set()
    for group in (list(polynomials), *by_degree.values()):
        if gathered.isdisjoint(group) and (found := _powers([polynomials[j] for j in group])):
            gathered.update(group)
            for degree, factor in found.items():
                powers[degree] += factor
    short = _power_terms(powers, "x·z" if formula.dimension > 1 else "x z")
    for j, feature in enumerate(formula.features):
        if isinstance(feature, Call) and feature.function == "cos":
            sine, [angle] = Call("sin", feature.arguments), feature.arguments
            free = [
                i for i, each in enumerate(formula.features) if each == sine and i not in gathered
            ]
            if free:
                gathered.update((j, free[0]))
                short.append(maths(Call("cos", (Sum((angle, Negative(_at_z(angle)))),))))
    short += [term for j, term in enumerate(written) if j not in gathered]
    return tuple(short if len(short) < len(written) else written)


def _at_z(part: Any) -> Any:
    """A node, or any of its fields, with z for x."""
    match part:
        case Point():
            return Point("z")
        case Coordinate():
            return replace(part, point="z")
        case Node():
            return replace(part, **{f.name: _at_z(getattr(part, f.name)) for f in fields(part)})
        case tuple():
            return tuple(map(_at_z, part))
    return part


def _degree(node: Node) -> float:
    """An upper bound on it, which is infinite for anything but a polynomial."""
    match node:
        case Number() | Call("sqrt", (Number() | Quotient(Number(), Number()),)):
            return 0
        case Point() | Coordinate():
            return 1
        case Power(Norm(of, 2) | Call("abs", (of,)), Number(n)) if n > 0 and n % 2 == 0:
            return int(n) * _degree(of)
        case Power(base, Number(n)) if n > 0 and n.denominator == 1:
            return int(n) * _degree(base)
        case Quotient(above, below) if _degree(below) == 0:
            return _degree(above)
        case Product() | Dot():
            return sum(map(_degree, node.children))
        case Power() | Quotient() | Call() | Norm() | Constant():
            return float("inf")
    return max(map(_degree, node.children))


def _polynomial(feature: Node, dimension: int) -> _Polynomial | None:
    roots = sum(isinstance(part, Call) for part in feature.walk())
    if _degree(feature) > HIGHEST_DEGREE or roots > _MOST_ROOTS:
        return None
    import sympy  # It is slow to load.

    x = sympy.symbols(f"x:{dimension}", real=True)
    [exact] = FeatureFormula((feature,), dimension).symbolic(x)
    if exact.has(sympy.nan):
        return None
    exponents, coefficients = zip(*sympy.Poly(exact, *x).terms(), strict=True)
    numbers = [coefficients[0] ** 2, *(each / (coefficients[0] or 1) for each in coefficients)]
    if not all(each.is_Rational for each in numbers):
        return None
    weight, *ratios = (Fraction(each.p, each.q) for each in numbers)
    return _Polynomial(weight, dict(zip(exponents, ratios, strict=True)))


def _powers(features: Sequence[_Polynomial]) -> dict[int, Fraction] | None:
    """The cₙ for which these features make the kernel Σ cₙ (x·z)ⁿ, if there are such."""
    kernel: dict[tuple[Exponents, Exponents], Fraction] = defaultdict(Fraction)
    for weight, coefficients in features:
        for (of_x, first), (of_z, second) in product(coefficients.items(), repeat=2):
            kernel[of_x, of_z] += weight * first * second
    terms = {exponents: factor for exponents, factor in kernel.items() if factor}
    powers = {sum(of_x): factor for (of_x, _), factor in terms.items() if of_x[0] == sum(of_x)}
    dimension = len(next(iter(terms))[0]) if terms else 0
    # The binomial theorem. On a line it has one term.
    expanded = {
        (exponents, exponents): factor * comb(n, exponents[0])
        for n, factor in powers.items()
        for exponents in product(range(n + 1), repeat=dimension)
        if sum(exponents) == n
    }
    return powers if expanded == terms else None


def _power_terms(powers: dict[int, Fraction], dot: str) -> list[str]:
    """Σ cₙ (x·z)ⁿ, as one power of a sum if it is one."""
    top = max(powers, default=0)
    if top > 1 and powers.get(top - 1):
        shift = powers[top - 1] / (top * powers[top])
        if powers == {n: powers[top] * comb(top, n) * shift ** (top - n) for n in range(top + 1)}:
            return [_times(powers[top], f"({shift} + {dot})^{top}")]
    names = {0: "", 1: dot}
    return [_times(powers[n], names.get(n, f"({dot})^{n}")) for n in sorted(powers)]


def _times(factor: Fraction, power: str) -> str:
    if not power or factor == 1:
        return power or str(factor)
    return f"{factor} {power}" if factor.denominator == 1 else f"({factor}) {power}"
