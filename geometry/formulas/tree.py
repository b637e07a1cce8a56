"""A formula as it was understood. Nodes are frozen, so they can be hashed and pickled."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property


@dataclass(frozen=True)
class Node:
    @property
    def children(self) -> tuple["Node", ...]:
        return ()

    @cached_property
    def height(self) -> int:
        return 1 + max((child.height for child in self.children), default=0)

    @cached_property
    def is_constant(self) -> bool:
        return not isinstance(self, Point | Coordinate) and all(
            child.is_constant for child in self.children
        )

    @cached_property
    def is_vector(self) -> bool:
        if isinstance(self, Dot | Norm):
            return False
        return isinstance(self, Point) or any(child.is_vector for child in self.children)

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Number(Node):
    value: Fraction
    """A decimal that is not negative."""


@dataclass(frozen=True)
class Constant(Node):
    name: str
    """Either "pi" or "e"."""


@dataclass(frozen=True)
class Point(Node):
    """A vector with all the coordinates of x or z."""

    name: str


@dataclass(frozen=True)
class Coordinate(Node):
    point: str
    index: int | None = None
    """From 1. None for the only one, on a line."""

    @property
    def column(self) -> int:
        return (self.index or 1) - 1


@dataclass(frozen=True)
class Negative(Node):
    of: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.of,)


@dataclass(frozen=True)
class Sum(Node):
    terms: tuple[Node, ...]
    """All numbers, or all vectors. One that is subtracted is a `Negative`."""

    @property
    def children(self) -> tuple[Node, ...]:
        return self.terms


@dataclass(frozen=True)
class Product(Node):
    factors: tuple[Node, ...]
    """At most one is a vector."""

    @property
    def children(self) -> tuple[Node, ...]:
        return self.factors


@dataclass(frozen=True)
class Quotient(Node):
    above: Node
    below: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.above, self.below)


@dataclass(frozen=True)
class Power(Node):
    base: Node
    exponent: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.base, self.exponent)


@dataclass(frozen=True)
class Call(Node):
    function: str
    """A key of `numeric.FUNCTIONS`."""
    arguments: tuple[Node, ...]

    @property
    def children(self) -> tuple[Node, ...]:
        return self.arguments


@dataclass(frozen=True)
class Dot(Node):
    left: Node
    right: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.left, self.right)


@dataclass(frozen=True)
class Norm(Node):
    of: Node
    order: int = 2
    """1 or 2."""

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.of,)


def component(vector: Node, index: int) -> Node:
    """One coordinate of a vector such as 2x/‖x‖, counted from 1. A number stays as it is."""
    match vector:
        case Point(name):
            return Coordinate(name, index)
        case Negative(of) if vector.is_vector:
            return Negative(component(of, index))
        case Sum(parts) | Product(parts) if vector.is_vector:
            each = tuple(component(part, index) for part in parts)
            return Sum(each) if isinstance(vector, Sum) else Product(each)
        case Quotient(above, below):
            return Quotient(component(above, index), below)
    return vector
