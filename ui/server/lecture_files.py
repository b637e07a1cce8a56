"""A lecture, or a lesson's guide, as one file that needs no server."""

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

from figures.rich_text import rich
from figures.typed_maths import typed
from figures.wire import Json, encode
from scenes.errors import InputError
from scenes.example_tables import example_of
from scenes.lecture import Question, Slide, Staging, lecture_document
from scenes.packed_table import PackedTable
from scenes.scene import Scene
from teaching.export.slides import staged_scene
from teaching.lesson import Lesson
from teaching.slow_work import Job, one_by_one
from teaching.steps import Predict
from ui.server.board_files import bundle
from ui.server.cards import app_facts, lesson_card
from ui.server.named_tables import board_document
from ui.server.recording import record

KINDS = ("html", "pdf")
# A larger table is left out of a page, where pointing at a row then shows none of its features.
_MOST_TABLE_BYTES = 2**20
_PAGE = Path(__file__).with_name("lecture_page.html")


def lecture_file(slides: Sequence[Slide], lessons: Mapping[str, Lesson], kind: str) -> Job[bytes]:
    return _file(slides, lessons, kind, guided=False)


def guide_file(lesson: Lesson, kind: str) -> Job[bytes]:
    slides = []
    for step in lesson.steps:
        question = (
            Question(choices=list(step.task.choices)) if isinstance(step.task, Predict) else None
        )
        slides.append(Slide(lesson.step_scene(step), Staging(text=step.text, question=question)))
    return _file(slides, {lesson.name: lesson}, kind, guided=True)


def _file(
    slides: Sequence[Slide], lessons: Mapping[str, Lesson], kind: str, guided: bool
) -> Job[bytes]:
    if kind not in KINDS:
        raise InputError("A lecture's name must end in .html for the board, or .pdf for a handout.")
    if not slides:
        raise InputError("This lecture has no slides.")
    if kind == "pdf":
        from teaching.export.handout import handout  # Matplotlib is slow to load.

        return (yield from handout(slides, lessons))
    return (yield from _page(slides, lessons, guided))


def _page(slides: Sequence[Slide], lessons: Mapping[str, Lesson], guided: bool) -> Job[bytes]:
    jobs = {
        index: record(
            lessons[scene.lesson],
            staged_scene(scene, staging),
            staging.show.controls,
            step=index if guided else None,
        )
        for index, (scene, staging) in enumerate(slides)
        if scene
    }
    recordings = yield from one_by_one(list(jobs.values()))
    recorded_slides = list(slides)
    answers: list[Json | None] = [None] * len(slides)
    for index, recording in zip(jobs, recordings, strict=True):
        recorded_slides[index] = slides[index]._replace(scene=recording.scene)
        answers[index] = recording.answers
    tables: dict[str, PackedTable] = {}

    def write(scene: Scene) -> Json:
        if example := example_of(scene.table):
            tables[example.name] = PackedTable.of(example.table)
        return board_document(scene, lessons[scene.lesson], tables)

    written = lecture_document(recorded_slides, write)["slides"]
    # A board needs some lesson, even under slides that are all text.
    first = lessons[next((scene.lesson for scene, _ in slides if scene), next(iter(lessons)))]
    card: Json = dict(lesson_card(first))
    if guided:
        card["steps"] = [
            own | {"scene": slide["scene"]}
            for own, slide in zip(card["steps"], written, strict=True)
        ]
    data = {
        "facts": app_facts(lessons),
        "card": card,
        "slides": None if guided else written,
        "answers": answers,
        "typeset": {text: rich(typed(text)) for slide in slides for text in slide.typed_texts},
        "tables": {
            name: b64encode(table.content).decode()
            for name, table in tables.items()
            if len(table.content) <= _MOST_TABLE_BYTES
        },
    }
    page = Template(_PAGE.read_text("utf-8")).substitute(
        title=escape(first.title if guided else "Lecture"),
        # No text may end the element that holds it.
        data=encode(data).decode().replace("<", r"\u003c"),
        program=re.sub(r"<(?=/script|!--)", r"\\x3c", bundle("offline.js"), flags=re.I),
    )
    return page.encode()
