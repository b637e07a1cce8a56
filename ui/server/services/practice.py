"""The Practise page. Each call names a place in a problem, and gets all that is shown there."""

from typing import Annotated, Literal

from pydantic import Field

from figures.marks import Mark
from figures.text import plain
from figures.wire import Json, panel_json
from scenes.errors import InputError, quoted
from scenes.limits import MAX_TEXT_LENGTH
from scenes.validation import Document
from solvers.exact.answers import ExactShift
from teaching.cache import cached
from teaching.exercises.kinds import KINDS
from teaching.exercises.practice.hints import hint
from teaching.exercises.practice.marking import miss_of
from teaching.exercises.practice.picture import hulls, lifted_picture, marks_of, picture
from teaching.exercises.practice.records import Attempt, Practice, Unfinished, practice_of
from teaching.exercises.practice.working import key, whole_working, working
from teaching.exercises.records import Choice, Line, Numbers, Question, Rows
from teaching.marks.drawing import places
from teaching.worked.writing import in_html, part_as_html, step_as_html
from ui.server.services.calls import Call

LAST_PROBLEM = 999_999
_Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]
_Coordinate = Annotated[float, Field(ge=-1000, le=1000, multiple_of=0.5)]


class _Attempt(Document):
    rows: Annotated[list[int], Field(max_length=20)] = []
    grips: Annotated[list[tuple[_Coordinate, _Coordinate]], Field(max_length=2)] = []
    equation: _Text = ""
    numbers: Annotated[list[_Text], Field(max_length=20)] = []
    choice: int | None = None


class _Request(Document):
    kind: str
    problem: Annotated[int, Field(ge=1, le=LAST_PROBLEM)]
    question: Annotated[int, Field(ge=0)] = 0
    """From 0. After the last comes the whole solution."""
    attempt: _Attempt | None = None
    help: Literal["none", "hint", "working"] = "none"


def page(call: Call) -> Json:
    request = call.request(_Request)
    if request.kind not in KINDS:
        raise InputError(f"There is no kind of problem {quoted(request.kind)}.")
    lesson = call.lesson(KINDS[request.kind].lesson)
    practice = cached(practice_of)(lesson, request.kind, request.problem)
    exercise = practice.exercise
    count = len(exercise.questions)
    if request.question > count:
        raise InputError(f"This problem has only {count} questions.")
    given = {
        "statement": in_html(exercise.statement),
        "table": part_as_html(exercise.points),
        "points": places(exercise.scene.points),
        "hasClasses": len(exercise.scene.labels) > 0,
        "count": count,
        "answered": [
            [in_html(question.text), in_html(key(practice, question))]
            for question in exercise.questions[: request.question]
        ],
    }
    if request.question < count:
        return given | _at_question(practice, request)
    steps = list(map(step_as_html, whole_working(practice)))
    return given | {"picture": panel_json(picture(practice, count)), "working": steps}


def _at_question(practice: Practice, request: _Request) -> Json:
    question = practice.exercise.questions[request.question]
    shown: Json = {"question": {"text": in_html(question.text), **_form(practice, question)}}
    marks: list[Mark] = []
    if request.attempt:
        try:
            miss = miss_of(practice, question, Attempt(**dict(request.attempt)))
        except Unfinished as gap:
            shown |= {"verdict": "unfinished", "reason": in_html(str(gap))}
        else:
            shown["verdict"] = "wrong" if miss else "right"
            if miss:
                shown["reason"] = in_html(miss.reason)
                marks += miss.marks
    is_answered = shown.get("verdict") == "right" or request.help == "working"
    if is_answered:
        shown["key"] = in_html(key(practice, question))
    elif request.help == "hint":
        shown["hint"] = in_html(hint(practice, question.subject))
        marks += hulls(practice) if question.subject == "support" else []
    if request.help == "working":
        shown["working"] = list(map(step_as_html, working(practice, question)))
    if practice.scene.on_a_line and question.subject == "support" and request.help != "none":
        shown["lifted"] = panel_json(lifted_picture(practice, is_answered))
    marks = [*marks_of(practice, question, is_answered), *marks]
    return shown | {"picture": panel_json(picture(practice, request.question + is_answered, marks))}


def _form(practice: Practice, question: Question) -> Json:
    """What it is answered with, and nothing of the answer."""
    match question.answer:
        case Rows():
            return {"form": "rows", "hasCopies": isinstance(practice.exact, ExactShift)}
        case Line():
            example = "x2 = 4x1 - 1/2" if len(practice.scene.labels) else "t = 4x - 1/2"
            return {"form": "line", "example": example}
        case Numbers(blanks):
            labels = [
                [(in_html(blank.label), plain(blank.label)) for blank in line]
                for line in blanks.values()
            ]
            return {"form": "numbers", "blanks": labels}
        case Choice(options):
            return {"form": "choice", "options": list(map(plain, options))}
