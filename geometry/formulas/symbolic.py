"""A tree's exact value in SymPy. SymPy is slow to load, so import this only where it is needed."""

from collections.abc import Mapping, Sequence

import sympy

from geometry import exact_arithmetic as exact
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


def exact_value(node: Node, points: Mapping[str, Sequence[sympy.Expr]]) -> sympy.Expr:
    """SymPy's nan where it is not finite, or too large to be written exactly."""
    try:
        return exact.bounded(_value(node, points)[0])
    except exact.NoExactValue:
        return sympy.nan


def _value(node: Node, points: Mapping[str, Sequence[sympy.Expr]]) -> list[sympy.Expr]:
    """The coordinates of a vector, or a list of one number."""
    match node:
        # Without the root, a squared length is a polynomial, and is far cheaper.
        case Power(Norm(of, 2) | Call("abs", (of,)), Number(degree)) if degree % 2 == 0:
            vector = _value(of, points)
            return [exact.power(exact.dot(vector, vector), int(degree) // 2)]
    parts = [_value(child, points) for child in node.children]
    size = max(map(len, parts), default=1)
    rows = list(zip(*(part if len(part) == size else part * size for part in parts), strict=True))
    match node:
        case Number(value):
            return [sympy.Rational(value)]
        case Constant(name):
            return [sympy.pi if name == "pi" else sympy.E]
        case Point(name):
            return exact.point(points[name])
        case Coordinate(point):
            return exact.point([points[point][node.column]])
        case Negative():
            return [-each for each in parts[0]]
        case Sum():
            return [sympy.Add(*row) for row in rows]
        case Product():
            return [exact.product(*row) for row in rows]
        case Quotient():
            return [exact.product(above, exact.power(below, -1)) for above, below in rows]
        case Power():
            return [exact.power(*rows[0])]
        case Call(function):
            return [exact.call(function, *rows[0])]
        case Dot():
            return [exact.dot(*parts)]
        case Norm(_, 1):
            return [sympy.Add(*(exact.call("abs", each) for each in parts[0]))]
        case Norm():
            return [exact.norm(parts[0])]
    raise TypeError(node)
