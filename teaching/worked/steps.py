"""A worked solution as a plain record. Texts and maths are written as in `figures.text`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias


@dataclass(frozen=True)
class Equation:
    """A displayed line of maths, without dollar signs."""

    maths: str
    lead: str = ""
    """A few words before it, such as "(2) − (1):"."""
    tag: int | None = None
    """The number by which later lines refer to it."""


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Matrix:
    """Its name and its entries are maths, without dollar signs."""

    name: str
    rows: Sequence[Sequence[str]]


Part: TypeAlias = str | Equation | Table | Matrix
"""A string is a short paragraph."""
Place: TypeAlias = tuple[float, ...]


@dataclass(frozen=True)
class Lit:
    """What a step speaks of in the picture."""

    points: Sequence[int] = ()
    """Rows of the scene's points, from 0."""
    layers: Sequence[str] = ()
    places: Mapping[str, Place] = field(default_factory=dict)
    """Corners of hulls and copies of points, by their names in maths."""
    strokes: Sequence[tuple[Place, Place]] = ()


@dataclass(frozen=True)
class WorkedStep:
    heading: str
    parts: Sequence[Part]
    lit: Lit = field(default_factory=Lit)
    finds: Sequence[str] = ()
    """Which of "support", "pair", "function" and "multipliers" are known from this step on."""


@dataclass(frozen=True)
class WorkedSolution:
    steps: Sequence[WorkedStep] = ()
    reason: str = ""
    """If there are no steps: why not, and what would give some."""
