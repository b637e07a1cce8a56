"""What the board's dialogs ask of the server. Each call brings all that it needs.

A service is a function from a `Call` to JSON or, if it may take long, to a `Job` that returns JSON.
It stands in the module of its subject, and in the table below.
"""

import logging
from collections.abc import Callable, Generator, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from figures.wire import Json
from scenes.errors import InputError, quoted
from scenes.packed_table import NO_TABLES, PackedTables
from teaching.lesson import Lesson
from teaching.session import Session
from teaching.slow_work import Job
from ui.server.services import (
    exercises,
    exports,
    lectures,
    lesson_dialog,
    points,
    practice,
    sharing,
    tables,
    words,
)
from ui.server.services.calls import Call
from ui.server.uploads import Upload

_log = logging.getLogger(__name__)


class Service(NamedTuple):
    answer: Callable[[Call], Json | Job[Json]]
    slow: bool = False
    """It runs among the slow work, where it holds up nobody's drag."""
    reads_uploads: bool = False
    """Its request names uploaded files: see `ui.server.uploads`."""


SERVICES = {
    "preset": Service(points.preset),
    "paste": Service(points.paste),
    "standardise": Service(points.standardise),
    "sample": Service(points.sample),
    "reset": Service(points.reset),
    "table": Service(tables.read, slow=True, reads_uploads=True),
    "lesson-dialog": Service(lesson_dialog.answer, slow=True, reads_uploads=True),
    "open": Service(sharing.open_file, slow=True),
    "example-table": Service(sharing.example_table),
    "pack": Service(sharing.pack),
    "unpack": Service(sharing.unpack),
    "qr-code": Service(sharing.qr_code),
    "points": Service(exports.points),
    "solution": Service(exports.solution, slow=True),
    "script": Service(exports.script),
    "figure": Service(exports.figure, slow=True),
    "preview": Service(exports.preview, slow=True),
    "class-lecture": Service(lectures.of_class),
    "lecture-file": Service(lectures.export_lecture, slow=True),
    "guide-file": Service(lectures.export_guide, slow=True),
    "exercise-file": Service(exercises.export_exercises, slow=True),
    "exercise-preview": Service(exercises.preview, slow=True),
    "contents": Service(words.picture_contents, slow=True),
    "wording": Service(words.open_wording),
    "practice": Service(practice.page),
    "typeset": Service(words.typeset),
    "unprintable": Service(words.unprintable),
}
SLOW = {name for name, service in SERVICES.items() if service.slow}
READING_UPLOADS = {name for name, service in SERVICES.items() if service.reads_uploads}


def call(
    service: str,
    body: bytes,
    lessons: Mapping[str, Lesson],
    session: Session | None = None,
    uploads: Sequence[Upload] = (),
    tables: PackedTables = NO_TABLES,
) -> Job[Json]:
    """Any service as a job. It returns the result, or an `error` for the user, and never raises.

    Under `tables`, the result has the content of each packed table that its scenes name.
    """
    try:
        if service not in SERVICES:
            raise InputError(f"There is no service {quoted(service)}.")
        given = Call(body, lessons, copy(session or Session()), uploads, tables)
        answer = SERVICES[service].answer(given)
        result: Json = (yield from answer) if isinstance(answer, Generator) else answer
        handed = {name: table.content for name, table in given.handed.items()}
        return result | ({"tables": handed} if handed else {})
    except InputError as error:
        return {"error": str(error)}
    except Exception:
        _log.exception("A call could not be answered")
        return {"error": "The server could not do this. Your work is kept."}
