"""A tree as NumPy source, for Show the code. It is written from the tree, never from the text."""

from collections.abc import Mapping
from functools import reduce

from geometry.formulas.numeric import FUNCTIONS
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
from geometry.formulas.typesetting import decimal_text

_COMPOUND = (Sum, Negative, Product, Quotient)


def source(node: Node, points: Mapping[str, str], named: Mapping[Node, str]) -> str:
    """`points` has each point's array with `{}` for its last index, such as "X[:, {}]".

    `named` has the parts that a variable holds already.
    """

    def part(child: Node, *bracketed: type[Node]) -> str:
        written = source(child, points, named)
        if node.is_vector and not child.is_vector and not child.is_constant:
            return f"({written})[..., None]"
        return f"({written})" if isinstance(child, bracketed) and child not in named else written

    if node in named:
        return named[node]
    match node:
        case Number(value):
            # NumPy's functions refuse Python's integers beyond 64 bits.
            return decimal_text(value) if value < 1000 else repr(float(value))
        case Constant(name):
            return f"np.{name}"
        case Point(name):
            return points[name].format(":")
        case Coordinate(point):
            return points[point].format(node.column)
        case Negative(of):
            return "-" + part(of, Sum, Negative)
        case Sum((first, *others)):
            return part(first) + "".join(
                f" - {part(term.of, Sum)}"
                if isinstance(term, Negative)
                else f" + {part(term, Sum)}"
                for term in others
            )
        case Product(factors):
            return " * ".join(part(factor, *_COMPOUND) for factor in factors)
        case Quotient(above, below):
            return f"{part(above, Sum)} / {part(below, *_COMPOUND)}"
        case Power(base, exponent) if base.is_constant and not isinstance(exponent, Coordinate):
            return f"np.float_power({part(base)}, {part(exponent)})"
        case Power(base, exponent):
            return f"{part(base, *_COMPOUND, Power)} ** {part(exponent, *_COMPOUND)}"
        case Call(function, arguments):
            name = "np.abs" if function == "abs" else f"np.{FUNCTIONS[function].__name__}"
            if len(arguments) == 1:
                return f"{name}({part(arguments[0])})"
            return reduce(lambda left, right: f"{name}({left}, {right})", map(part, arguments))
        case Dot(left, right):
            return f"np.sum({part(left, Sum)} * {part(right, *_COMPOUND)}, axis=-1)"
        case Norm(of, order):
            return f"np.linalg.norm({part(of)}, {'1, ' if order == 1 else ''}axis=-1)"
    raise TypeError(node)
