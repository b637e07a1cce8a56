"""Exercises as a JSON list, for a program to read. Numbers are written as in `exact`."""

from collections.abc import Sequence
from typing import Any

import orjson

from figures.text import plain
from solvers.exact.answers import Fields
from teaching.exact_answers import as_texts
from teaching.exercises.records import Answer, Choice, Exercise, Line, Numbers, Rows
from teaching.export.exercise_wording import in_its_words
from teaching.slow_work import Job, mapped


def exercises_json(exercises: Sequence[Exercise]) -> Job[bytes]:
    items = yield from mapped(_item, exercises)
    return orjson.dumps(items, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _item(exercise: Exercise) -> dict[str, Any]:
    worded, exact = in_its_words(exercise), exercise.answers
    questions = [
        {
            "subject": question.subject,
            "text": plain(question.text),
            "answer": _answer(question.answer, exact),
            "key": plain(question.key),
        }
        for question in worded.questions
    ]
    return {
        "scene": exercise.scene.document(),
        "answers": as_texts(exact),
        "statement": plain(worded.statement),
        "questions": questions,
    }


def _answer(answer: Answer, exact: Fields) -> dict[str, Any]:
    match answer:
        case Rows(rows):
            return {"rows": rows}
        case Line(normal, offset):
            return as_texts({"normal": normal, "offset": offset})
        case Choice(options, right):
            return {"choices": list(map(plain, options)), "choice": plain(options[right])}
        case Numbers(blanks):
            values = {name: [blank.value for blank in line] for name, line in blanks.items()}
            own = {name: line if len(line) > 1 else line[0] for name, line in values.items()}
            # On a line, `exact` has w as a list of one number.
            return as_texts({name: exact.get(name, value) for name, value in own.items()})
