"""A laid-out figure: shapes in points, y upwards, already clipped, in the order of drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from geometry.arrays import Array


@dataclass(frozen=True, eq=False)
class Stroke:
    lines: Sequence[Array]
    colour: str
    width: float
    dash: tuple[float, ...] = ()
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Fill:
    rings: Sequence[Array]
    """A hole runs the other way round."""
    colour: str
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Discs:
    """Circles, which stay true curves. With a `width` they are only outlined."""

    centres: Array
    radii: Array
    colour: str
    width: float = 0
    opacity: float = 1


@dataclass(frozen=True, eq=False)
class Words:
    at: tuple[float, float]
    """On the text's middle line."""
    text: str
    size: float
    colour: str
    align: float = 0.5
    """The share of the text that comes before `at`: 0, ½ or 1."""
    angle: float = 0
    """In degrees, anticlockwise."""
    room: float | None = None
    """The width that it must keep to, also in the wider font of a LaTeX document."""

    def offset(self, along: float, up: float) -> Array:
        """The place so far from `at` in the text's own directions."""
        cos, sin = np.cos(np.radians(self.angle)), np.sin(np.radians(self.angle))
        return np.array([self.at[0] + cos * along - sin * up, self.at[1] + sin * along + cos * up])


Shape: TypeAlias = Stroke | Fill | Discs | Words


@dataclass(frozen=True)
class Sheet:
    width: float
    height: float
    shapes: Sequence[Shape]
    margin: float = 0
    """Blank paper all round, for a page of its own."""


def mixed(colour: str, other: str, share: float) -> str:
    """`share` of a #rrggbb colour, and the rest of another."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(share * a + (1 - share) * b) for a, b in pairs).hex()
