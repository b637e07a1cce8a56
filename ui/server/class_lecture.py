"""The lecture that a server was started with, for a class to open."""

import os
from collections.abc import Mapping
from pathlib import Path

from scenes.errors import InputError
from scenes.files import read_file
from scenes.lecture import Slide, is_lecture, read_lecture
from scenes.validation import read_json
from teaching.layer_names import check_slides_layers
from teaching.lesson import Lesson

VARIABLE = "KERNEL_GEOMETRY_LECTURE"
QUERY = {"lecture": "1", "slide": "1", "present": "1"}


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


def class_lecture(lessons: Mapping[str, Lesson]) -> list[Slide]:
    """Read anew each time, so that a correction needs no restart."""
    if not is_served():
        raise InputError("This server has no lecture. Start it with --lecture FILE.")
    return lecture_in(Path(os.environ[VARIABLE]), lessons)
