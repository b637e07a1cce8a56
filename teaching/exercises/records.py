"""An exercise as a plain record. Texts are written as in `figures.text`, and rows count from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self, TypeAlias

from sympy import Expr

from figures.view import View
from scenes.scene import Scene
from solvers.exact.answers import Fields
from teaching.worked.steps import Table

Subject: TypeAlias = Literal[
    "kernel", "support", "pair", "line", "function", "multipliers", "width", "new-point", "removal"
]
"""What a question is about. An exercise has each at most once."""


class Rows(NamedTuple):
    """Some of the points."""

    rows: tuple[int, ...]


class Line(NamedTuple):
    """To be drawn: normal·z + offset = 0, for the places z of the picture."""

    normal: tuple[Expr, ...]
    offset: Expr


class Blank(NamedTuple):
    """One number to be filled in."""

    label: str
    value: Expr


class Numbers(NamedTuple):
    blanks: Mapping[str, Sequence[Blank]]
    """Those that stand on one line, by the name of their field in `exact` if they have one."""


class Choice(NamedTuple):
    options: Sequence[str]
    right: int


Answer: TypeAlias = Rows | Line | Numbers | Choice


@dataclass(frozen=True)
class Question:
    subject: Subject
    text: str
    answer: Answer
    key: str
    """The answer in a line."""
    working: str = ""
    """How to get it, where the worked solution does not say. Like that, it is always English."""
    scene: Scene | None = None
    """If its answer is seen in another picture: with the new point, or without a point."""


@dataclass(frozen=True, eq=False)
class Exercise:
    title: str
    scene: Scene
    """On squared paper, with numbered points and without its solution."""
    view: View
    """From `teaching.answer`, and so with the solution."""
    statement: str
    points: Table
    questions: Sequence[Question]

    def worded(self, words: Mapping[str, Any]) -> Self:
        """Under a wording, which whatever shows it applies to its texts and its figure."""
        return replace(self, scene=replace(self.scene, words=words))

    @property
    def answers(self) -> Fields:
        """The fields of `exact` that are asked for."""
        fields = self.view.exact.fields() if self.view.exact else {}
        asked = [q.answer.blanks for q in self.questions if isinstance(q.answer, Numbers)]
        return {name: fields[name] for blanks in asked for name in blanks if name in fields}
