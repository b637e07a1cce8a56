"""The points on squared paper, with as much of the solution as the student has reached."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Role, Segments
from figures.view import Panel, View
from geometry.window import Window
from solvers.exact.answers import ExactMargin, ExactShift
from teaching.exercises.practice.judging import drawn, workings_of
from teaching.exercises.practice.lines import name_of
from teaching.exercises.practice.records import Practice
from teaching.exercises.records import Choice, Question, Subject
from teaching.marks import drawing
from teaching.own_answer.marks import PAIR
from teaching.paper import on_paper
from teaching.point_names import numbered
from teaching.query import NEW_POINT

_COPIES = Role("copies", "", "hollow-points")
_REMOVED = Role("without", "", "cross")
# The lesson's layers that an answer has earned.
_LAYERS: Mapping[Subject, set[str]] = {
    "pair": {"closest"},
    "line": {"boundary", "bisector", "fit"},
    "function": {"boundary", "margin", "curve", "sides", "slack", "tube"},
    "width": {"width"},
    "multipliers": {"boundary", "margin", "weights"},
}


def picture(practice: Practice, answered: int, marks: Sequence[Mark] = ()) -> Panel:
    """After so many of its questions, with some more marks."""
    known = [question.subject for question in practice.exercise.questions[:answered]]
    layers = {name for subject in known for name in _LAYERS.get(subject, ())}
    earned = _of_layers(practice, layers)
    if "support" in known:
        # All of one size, since the lesson's rings grow with α.
        at = practice.scene.points[list(practice.proved.support)]
        earned += [*hulls(practice), *drawing.support_rings(at, np.ones(len(at)), size=0.9)]
    shown = [*_copies(practice), *earned, *marks]
    given = [replace(mark, role=replace(mark.role, given=True)) for mark in shown]
    view = View("solved", [replace(practice.solved_plane, marks=given)])
    return replace(on_paper(practice.scene, view).planes[0], editable=False)


def lifted_picture(practice: Practice, answered: bool) -> Panel:
    """Of points on a line: the plane of (x, x²), true to scale, where their margin can be seen."""
    scene, exact = practice.scene, practice.exact
    assert isinstance(exact, ExactMargin)
    images = np.hstack([scene.points, scene.points**2])
    window = Window.around(images)
    x = np.linspace(window.left, window.right, 200)
    marks: list[Mark] = [Path(roles.GUIDE, np.column_stack([x, x**2]))]
    if answered:
        marks += drawing.band(window, np.array(exact.w, float), float(exact.b))
        marks += drawing.support_rings(images, np.sign(np.array(exact.alpha, float)), size=0.6)
    marks += drawing.class_points(images, scene.labels)
    plane = Panel("lifted", "", marks, window=window, axis_names=("$x$", "$x^2$"))
    (named,) = numbered(scene, View("solved", [plane])).panels
    assert isinstance(named, Panel)
    return named


def hulls(practice: Practice) -> list[Mark]:
    """If the problem is about them."""
    return _of_layers(practice, {"hull", "reduced-hull"}) if practice.hulls else []


def marks_of(practice: Practice, question: Question, answered: bool) -> list[Mark]:
    """What a question brings into the picture for as long as it is on the page."""
    if question.subject == "removal":
        cross = drawing.crosses(practice.scene.points[[practice.removed_row]], _REMOVED)
        return [*cross, *(without_the_point(practice) if answered else ())]
    if question.subject != "new-point":
        return []
    if isinstance(question.answer, Choice):
        return new_point(practice, (1, -1)[question.answer.right] if answered else None)
    (x,), window, fields = practice.new_place, practice.window, practice.proved.fields
    at = np.array([[x, float(fields["slope"] * x + fields["intercept"])]])
    upright = Path(replace(NEW_POINT, look="accent-dashed"), np.array([[x, t] for t in window[2:]]))
    return [upright, Points(NEW_POINT, at)] if answered else [upright]


def new_point(practice: Practice, label: int | None) -> list[Mark]:
    at = drawing.places(practice.new_place[None])
    return [Points(NEW_POINT, at, of=label), Label(NEW_POINT, at[0], "$z$", of=label)]


def without_the_point(practice: Practice) -> list[Mark]:
    """The solution of the last question."""
    rows = [row for row in range(len(practice.scene.points)) if row != practice.removed_row]
    after = practice.solved_with(rows)
    assert after is not None
    marks = drawn(practice, workings_of(after))
    if isinstance(after.exact, ExactShift):
        w = np.array([after.exact.slope, -1], float)
        marks += drawing.line(practice.window, w, float(after.exact.intercept), PAIR)
    # They would call it the student's own.
    return [mark for mark in marks if not isinstance(mark, Label)]


def _of_layers(practice: Practice, layers: set[str]) -> list[Mark]:
    shown = layers - set(practice.scene.hidden)
    return [mark for mark in practice.solved_plane.marks if mark.role.name in shown]


def _copies(practice: Practice) -> list[Mark]:
    """Up and Down, which on paper a student would draw first."""
    if not isinstance(practice.exact, ExactShift):
        return []
    at = np.array(practice.exact.hulls.points, float)
    up, down = np.split(at, 2)
    return [
        Segments(roles.GUIDE, np.stack([up, down], axis=1)),
        Points(_COPIES, up, of=1),
        Points(_COPIES, down, of=-1),
        *(Label(_COPIES, place, f"${name_of(practice, row)}$") for row, place in enumerate(at)),
    ]
