"""What the parts of a linear classifier are called, which depends on where the points lie."""

from typing import NamedTuple

from scenes.scene import Scene


class Nouns(NamedTuple):
    """Each takes an "s" in the plural."""

    line: str
    """Where f = 0."""
    margin_line: str
    """Where f = +1, or −1."""


def nouns(scene: Scene) -> Nouns:
    """Among points with one coordinate, both are points."""
    return Nouns("threshold", "margin edge") if scene.on_a_line else Nouns("line", "margin line")
