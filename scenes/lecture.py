"""A lecture: scenes with captions, and slides of text, kept as one file."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from scenes.errors import InputError
from scenes.limits import (
    MAX_CAPTION_LENGTH,
    MAX_CHOICES,
    MAX_NAME_LENGTH,
    MAX_SLIDE_TEXT_LENGTH,
    MAX_SLIDES,
)
from scenes.packed_table import NO_TABLES, PackedTables
from scenes.scene import FORMAT_VERSION, Scene
from scenes.text_slide import text_lines
from scenes.validation import Document, Names, SceneRules, read_document, read_scene

_Caption = Annotated[str, Field(max_length=MAX_CAPTION_LENGTH)]


class Shown(Document):
    """A list that is left out means all that the lesson has."""

    panels: Annotated[Names, Field(min_length=1)] | None = None
    controls: Names | None = None
    readouts: Names | None = None
    layers: Names | None = None
    titles: bool = True
    message: bool = True


class Question(Document):
    choices: Annotated[list[_Caption], Field(max_length=MAX_CHOICES)] = []
    right: int | None = None
    """Which choice, counted from 1."""
    field: Annotated[str, Field(max_length=MAX_NAME_LENGTH)] = ""
    """Of the solution, for a number to be checked against."""
    tolerance: Annotated[float, Field(gt=0, le=1)] = 0.02
    because: _Caption = ""


class Staging(Document):
    """All of a slide but its scene."""

    caption: _Caption = ""
    """Plain text."""
    text: Annotated[str, Field(max_length=MAX_SLIDE_TEXT_LENGTH)] | None = None
    """A caption with maths, which takes the other's place. Without a scene, the whole slide."""
    show: Shown = Shown()
    reveal: Names = []
    question: Question | None = None


class Slide(NamedTuple):
    scene: Scene | None
    """None for a slide of text alone."""
    staging: Staging

    @property
    def caption(self) -> str:
        return self.staging.caption

    @property
    def typed_texts(self) -> list[str]:
        """Those that may hold maths, each of which is set by itself."""
        text, question = self.staging.text or "", self.staging.question
        texts = [text] if self.scene else [line.text for line in text_lines(text)]
        return texts + ([*question.choices, question.because] if question else [])


class _Slide(Staging):
    scene: Annotated[Any, Field(exclude=True)] = None


class _Lecture(Document):
    version: int = FORMAT_VERSION
    slides: Annotated[list[_Slide], Field(max_length=MAX_SLIDES, fail_fast=True)]


def is_lecture(document: Any) -> bool:
    return isinstance(document, dict) and "slides" in document


def read_lecture(
    document: Any, lessons: Mapping[str, SceneRules], tables: PackedTables = NO_TABLES
) -> list[Slide]:
    slides = []
    for number, slide in enumerate(read_document(_Lecture, document, "lecture").slides, 1):
        try:
            _check(slide.question)
            if slide.scene is None:
                _check_text_alone(slide)
                slides.append(Slide(None, slide))
            else:
                _check_caption(slide.text or "")
                slides.append(Slide(read_scene(slide.scene, lessons, tables=tables), slide))
        except InputError as error:
            raise InputError(f"Slide {number}: {error}") from None
    return slides


def _check(question: Question | None) -> None:
    if question and bool(question.choices) == bool(question.field):
        raise InputError("A question has either choices, or a field to check a number against.")
    if question and question.choices and question.right not in range(1, len(question.choices) + 1):
        raise InputError(f"A question's “right” must be from 1 to {len(question.choices)}.")


def _check_text_alone(slide: Staging) -> None:
    if slide.text is None:
        raise InputError("A slide needs a “scene”, or a “text” to stand alone.")
    if slide.reveal or slide.show != Shown():
        raise InputError(
            "“show” and “reveal” need a scene. To reveal a text in parts, put a line --- "
            "between them."
        )
    if slide.question and slide.question.field:
        raise InputError("A number is checked against a scene. Without one, give choices.")


def _check_caption(text: str) -> None:
    if len(text) > MAX_CAPTION_LENGTH:
        raise InputError(
            f"Beside a scene, a “text” has at most {MAX_CAPTION_LENGTH} characters. "
            "Give a longer one a slide of its own."
        )


def lecture_document(
    slides: Sequence[Slide], write: Callable[[Scene], Any] = Scene.document
) -> dict[str, Any]:
    written = [
        {"caption": staging.caption, **staging.model_dump(exclude_defaults=True)}
        | ({"scene": write(scene)} if scene else {})
        for scene, staging in slides
    ]
    return {"version": FORMAT_VERSION, "slides": written}
