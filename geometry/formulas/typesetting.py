"""A tree as the project's Unicode maths (`figures.text`), with every bracket that it needs."""

from decimal import Context, Decimal
from fractions import Fraction

from geometry.formulas.limits import MAX_DIGITS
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

# `figures.formula` sets six levels. Exponents take three and a subscript one, so deeper roots
# have brackets instead of a bar.
_LEVELS_FOR_ROOTS = 2


def maths(node: Node, level: int = 0) -> str:
    """Without dollar signs. `level` counts the roots and exponents that it stands in."""

    def part(child: Node, *bracketed: type[Node]) -> str:
        return f"({maths(child, level)})" if isinstance(child, bracketed) else maths(child, level)

    match node:
        case Number(value):
            return decimal_text(value)
        case Constant(name):
            return "π" if name == "pi" else name
        case Point(name) | Coordinate(name, None):
            return name
        case Coordinate(point, index):
            return point + _script("_", str(index))
        case Negative(of):
            return "−" + part(of, Sum, Negative)
        case Sum((first, *others)):
            return part(first, Sum) + "".join(
                f" − {part(term.of, Sum, Negative)}"
                if isinstance(term, Negative)
                else f" + {part(term, Sum)}"
                for term in others
            )
        case Product((Number() as factor, Dot(Point(), Point()) as dot)):
            return f"{part(factor)} {part(dot)}"
        case Product(factors):
            lead, *rest = (part(each, Sum, Negative, Quotient, Product, Dot) for each in factors)
            return lead + "".join((" × " if each[0].isdigit() else " ") + each for each in rest)
        case Quotient(above, below):
            compound = (Sum, Negative, Quotient, Dot)
            return f"{part(above, *compound)}/{part(below, *compound, Product)}"
        case Power(base, exponent):
            is_bare = isinstance(base, Number | Constant | Coordinate) or _has_bars(base)
            lower = part(base) if is_bare else part(base, Node)
            return lower + _script("^", maths(exponent, level + 1))
        case Call("abs", (of,)):
            return f"|{part(of)}|"
        case Call("sqrt", (of,)):
            if level < _LEVELS_FOR_ROOTS:
                return rf"\sqrt{{{maths(of, level + 1)}}}"
            return f"√({part(of)})"
        case Call(function, arguments):
            return f"{function}({', '.join(map(part, arguments))})"
        case Dot(left, right):
            return "·".join(part(side, Sum, Negative, Quotient, Product) for side in (left, right))
        case Norm(of, order):
            return f"‖{part(of)}‖" + ("_1" if order == 1 else "")
    raise TypeError(node)


def decimal_text(value: Fraction) -> str:
    exact = Context(prec=3 * MAX_DIGITS).divide(Decimal(value.numerator), value.denominator)
    return f"{exact:f}"


def _script(sign: str, text: str) -> str:
    return sign + (text if len(text) == 1 else f"{{{text}}}")


def _has_bars(node: Node) -> bool:
    return isinstance(node, Norm) or (isinstance(node, Call) and node.function == "abs")
