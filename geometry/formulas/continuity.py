"""Whether the form of a formula proves it continuous."""

from geometry.formulas.tree import Call, Node, Number, Power, Quotient

_CONTINUOUS = ("exp", "abs", "sin", "cos", "sinh", "cosh", "tanh", "min", "max")


def is_continuous(formula: Node) -> bool:
    """False if it might jump, or lack a value somewhere."""
    return all(map(_keeps_continuity, formula.walk()))


def _keeps_continuity(node: Node) -> bool:
    """Whether it is continuous, provided that its children are."""
    match node:
        case Quotient(_, below):
            return below.is_constant
        case Power(_, exponent):
            return node.is_constant or (isinstance(exponent, Number) and exponent.value % 1 == 0)
        case Call(function):
            return node.is_constant or function in _CONTINUOUS
    return True
