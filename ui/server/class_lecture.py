"""The lectures that a class can open by an address: the server's own, and the ready ones."""

import os
from collections.abc import Mapping
from pathlib import Path

from scenes.errors import InputError, quoted
from scenes.files import read_file
from scenes.lecture import Slide, is_lecture, read_lecture
from scenes.validation import read_json
from teaching.layer_names import check_slides_layers
from teaching.lectures import READY_LECTURES
from teaching.lesson import Lesson

VARIABLE = "KERNEL_GEOMETRY_LECTURE"
SERVED_LECTURE = "1"
"""In an address, the name of the lecture that the server was started with."""


def opening_query(name: str) -> dict[str, str]:
    """On any lesson's page, it presents the lecture from its start."""
    return {"lecture": name, "slide": "1", "present": "1"}


def lecture_path(given: Path) -> Path:
    """Of what a command was given: a file, or a ready lecture's name."""
    if ready := READY_LECTURES.get(str(given).lower()):
        return ready.path
    if given.suffix or os.path.exists(given):
        return given
    raise InputError(_no_ready_lecture(str(given)))


def _no_ready_lecture(name: str) -> str:
    return f"There is no ready lecture {quoted(name)}. There are: {', '.join(READY_LECTURES)}."


def lecture_in(path: Path, lessons: Mapping[str, Lesson]) -> list[Slide]:
    document = read_json(read_file(path))
    if not is_lecture(document):
        raise InputError("This is no lecture file. Save one under Share, Lecture.")
    if not (slides := read_lecture(document, lessons)):
        raise InputError("This lecture has no slides.")
    check_slides_layers(slides, lessons)
    return slides


def is_served() -> bool:
    return bool(os.environ.get(VARIABLE))


def class_lecture(lessons: Mapping[str, Lesson], name: str = SERVED_LECTURE) -> list[Slide]:
    """Read anew each time, so that a correction needs no restart."""
    if name in READY_LECTURES:
        return lecture_in(READY_LECTURES[name].path, lessons)
    if name != SERVED_LECTURE:
        raise InputError(_no_ready_lecture(name))
    if not is_served():
        raise InputError("This server has no lecture. Start it with --lecture FILE.")
    return lecture_in(Path(os.environ[VARIABLE]), lessons)
