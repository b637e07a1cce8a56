"""A lecture: scenes with captions, kept as one file."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from scenes.errors import InputError
from scenes.limits import MAX_CAPTION_LENGTH, MAX_SLIDES
from scenes.scene import FORMAT_VERSION, Scene
from scenes.validation import Document, SceneRules, read_document, read_scene


class Slide(NamedTuple):
    caption: str
    scene: Scene


class _Slide(Document):
    caption: Annotated[str, Field(max_length=MAX_CAPTION_LENGTH)] = ""
    scene: Any


class _Lecture(Document):
    version: int = FORMAT_VERSION
    slides: Annotated[list[_Slide], Field(max_length=MAX_SLIDES, fail_fast=True)]


def is_lecture(document: Any) -> bool:
    return isinstance(document, dict) and "slides" in document


def read_lecture(document: Any, lessons: Mapping[str, SceneRules]) -> list[Slide]:
    slides = []
    for number, slide in enumerate(read_document(_Lecture, document, "lecture").slides, 1):
        try:
            slides.append(Slide(slide.caption, read_scene(slide.scene, lessons)))
        except InputError as error:
            raise InputError(f"Slide {number}: {error}") from None
    return slides


def lecture_document(slides: Sequence[Slide]) -> dict[str, Any]:
    written = [{"caption": caption, "scene": scene.document()} for caption, scene in slides]
    return {"version": FORMAT_VERSION, "slides": written}
