"""A problem to practise on, an attempt at one of its questions, and what is said about that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from sympy import Expr

from figures.marks import Mark
from figures.view import Panel
from geometry.arrays import Array
from geometry.window import Window
from scenes.errors import InputError
from scenes.scene import Scene
from solvers.exact.answers import ExactAnswer, ExactHulls, ExactMargin, ExactShift
from teaching.answer import answer
from teaching.exercises.kinds import KINDS
from teaching.exercises.moves import with_rows
from teaching.exercises.questions import Proved
from teaching.exercises.records import Exercise, Question, Subject
from teaching.exercises.variants import variants_of_kind
from teaching.lesson import Lesson
from teaching.slow_work import finished


class Attempt(NamedTuple):
    """Only the part that suits the question is read."""

    rows: Sequence[int] = ()
    grips: Sequence[tuple[float, float]] = ()
    """Two places on a line. An `equation` goes before them."""
    equation: str = ""
    numbers: Sequence[str] = ()
    choice: int | None = None


class Miss(NamedTuple):
    """Why an attempt is wrong, and how it looks in the picture."""

    reason: str
    marks: Sequence[Mark] = ()


class Unfinished(Exception):
    """An attempt cannot be judged yet, and so is no miss. The message says what it needs."""


@dataclass(frozen=True, eq=False)
class Practice:
    lesson: Lesson
    exercise: Exercise
    proved: Proved
    """Drawn in the one window that all its questions share."""

    @property
    def scene(self) -> Scene:
        return self.proved.scene

    @property
    def exact(self) -> ExactAnswer:
        return self.proved.exact

    @property
    def hulls(self) -> ExactHulls | None:
        return hulls_of(self.exact)

    @property
    def slack(self) -> Sequence[Expr]:
        """Of each point, if the problem is a margin."""
        return self.exact.slack if isinstance(self.exact, ExactMargin) else ()

    @property
    def window(self) -> Window:
        return self.scene.window()

    @property
    def solved_plane(self) -> Panel:
        return next(plane for plane in self.proved.view.planes if plane.key == "plane")

    def question(self, subject: Subject) -> Question:
        return next(each for each in self.exercise.questions if each.subject == subject)

    @property
    def new_place(self) -> Array:
        """Of the new point: (2,), or (1,) on a line and for regression."""
        return _new_place(self.question("new-point"))

    @property
    def removed_row(self) -> int:
        rest = self.question("removal").scene
        assert rest is not None
        kept = rest.points.tolist()
        return next(row for row, at in enumerate(self.scene.points.tolist()) if at not in kept)

    def solved_with(self, rows: Sequence[int]) -> Proved | None:
        """The same problem for some of its points. None if that has no solution to draw."""
        scene = with_rows(self.scene, list(rows))
        return Proved.of(scene, answer(self.lesson, scene))


def hulls_of(exact: ExactAnswer) -> ExactHulls | None:
    if isinstance(exact, ExactShift):
        return exact.hulls
    return exact if isinstance(exact, ExactHulls) else None


def practice_of(lesson: Lesson, kind: str, problem: int) -> Practice:
    """`problem` counts from 1, and `lesson` is the kind's."""
    # No lecturer's seed is negative, so a sheet's seed does not lead to its solutions.
    seed = -problem
    found = finished(variants_of_kind(KINDS[kind], {lesson.name: lesson}, 1, seed))
    if not found:
        raise InputError("No problem has this number. Choose another problem.")
    scene = replace(found[0].scene, ranges=_window(found[0]))
    proved = Proved.of(scene, answer(lesson, scene))
    assert proved is not None
    return Practice(lesson, found[0], proved)


def _window(exercise: Exercise) -> Window:
    """Around all that is given, so that it does not hint at the solution."""
    scene, exact = exercise.scene, exercise.view.exact
    shown = [np.array(exact.hulls.points, float)] if isinstance(exact, ExactShift) else []
    for question in exercise.questions:
        if question.subject == "new-point":
            place = _new_place(question)
            shown.append(np.append(place, scene.points[0, len(place) :])[None])
    return scene.window(*shown)


def _new_place(question: Question) -> Array:
    assert question.scene is not None
    return np.atleast_1d(np.array(question.scene.settings["query"], float))
