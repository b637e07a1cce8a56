"""Whether the rules for building kernels make a typed k(x, z), as it is written."""

from collections import Counter
from math import prod

from geometry.formulas.numeric import constant_value
from geometry.formulas.tree import (
    Call,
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

_ORDERS = [(Point("x"), Point("z")), (Point("z"), Point("x"))]
_DOTS = {Dot(*pair) for pair in _ORDERS}
_DISTANCES = {Norm(Sum((one, Negative(other)))) for one, other in _ORDERS}


def follows_from_rules(node: Node) -> bool:
    """True proves that it is a kernel. False proves nothing.

    From x·z, xᵢzᵢ, exp(−c‖x − z‖²), exp(−c‖x − z‖) and constants that are not negative, the rules
    make sums, products, whole powers and exponentials.
    """
    constant, factors = _factorised(node)
    of_x, of_z = (
        Counter(f.index for f in factors if isinstance(f, Coordinate) and f.point == name)
        for name in "xz"
    )
    others = (factor for factor in factors if not isinstance(factor, Coordinate))
    return constant >= 0 and of_x == of_z and all(map(_is_kernel_factor, others))


def _is_kernel_factor(node: Node) -> bool:
    match node:
        case Sum(terms):
            return all(map(follows_from_rules, terms))
        case Power(base, Number(degree)):
            return degree.denominator == 1 and follows_from_rules(base)
        case Call("exp", (exponent,)):
            return follows_from_rules(exponent) or _falls_with_distance(exponent)
    return node in _DOTS


def _falls_with_distance(node: Node) -> bool:
    """Whether it is −c‖x − z‖ or −c‖x − z‖², with c ≥ 0."""
    match _factorised(node):
        case constant, [Power(base, Number(2))] | [base]:
            return constant <= 0 and base in _DISTANCES
    return False


def _factorised(node: Node) -> tuple[float, list[Node]]:
    """Its constant factor, and the others."""
    if node.is_constant:
        return constant_value(node), []
    match node:
        case Negative(of):
            constant, factors = _factorised(of)
            return -constant, factors
        case Quotient(above, below) if below.is_constant and constant_value(below):
            constant, factors = _factorised(above)
            return constant / constant_value(below), factors
        case Product(parts):
            constants, groups = zip(*map(_factorised, parts), strict=True)
            return prod(constants), [factor for group in groups for factor in group]
    return 1.0, [node]
