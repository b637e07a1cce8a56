"""What the board's dialogs ask of the server. Each call brings all that it needs."""

import logging
from base64 import b64encode
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Annotated, Any, Literal

import segno
from pydantic import Field

from figures.printing.style import PrintStyle
from figures.rich_text import rich
from figures.text import plain
from figures.typed_maths import typed
from figures.unprintable import faults_of
from figures.wire import Json
from scenes.errors import InputError, quoted
from scenes.files import check_size, looks_like_json
from scenes.lecture import is_lecture, lecture_document, read_lecture
from scenes.limits import MAX_CAPTION_LENGTH, MAX_POINTS
from scenes.links import make_link, unpack_link
from scenes.scene import Scene
from scenes.tables.dialect import ChoiceNeeded, DateStyle, Dialect
from scenes.tables.numbers import Decimal
from scenes.tables.pasted import read_pasted
from scenes.tables.writing import as_csv
from scenes.transforms import sampled, standardised
from scenes.validation import (
    Document,
    check_count,
    read_document,
    read_json,
    read_scene,
    read_wording,
)
from teaching.answer import final_answer
from teaching.export.caption import beamer_frame, caption, figure_environment
from teaching.export.sweep import sweep_of
from teaching.layer_names import check_layers, check_slides_layers
from teaching.lesson import Lesson
from teaching.session import Session
from ui.server import jobs
from ui.server.class_lecture import class_lecture
from ui.server.contents import contents
from ui.server.lecture_files import guide_file, lecture_file

_log = logging.getLogger(__name__)
_PREVIEW_PIXELS = 1400


class _PresetChoice(Document):
    title: str
    size: Annotated[int, Field(ge=1, le=MAX_POINTS)]
    noise: Annotated[float, Field(ge=0, le=1)]
    seed: Annotated[int, Field(ge=0, le=2**31)]
    adjustable: bool = True


class _Paste(Document):
    text: str
    column: Literal[0, 1, 2]
    labelled: bool
    onto_empty: bool = False
    # The answers to questions that an earlier call has asked.
    separator: Literal["tab", "comma", "space"] | None = None
    decimal: Decimal | None = None
    header: Annotated[int, Field(ge=0)] | None = None
    dates: DateStyle | None = None


class _Call(Document):
    scene: Any = None
    link: str = ""
    preset: _PresetChoice | None = None
    paste: _Paste | None = None
    style: PrintStyle = PrintStyle()
    kind: str = "pdf"
    job: str = ""
    lecture: Any = None
    texts: Annotated[
        list[Annotated[str, Field(max_length=MAX_CAPTION_LENGTH)]], Field(max_length=1000)
    ] = []


def call(
    service: str, body: bytes, lessons: Mapping[str, Lesson], session: Session | None = None
) -> Json:
    """The result, or an `error` for the user. Whatever is sent, it never raises."""
    try:
        if service == "open":
            return saved(body, lessons)
        if service == "wording":
            return {"words": read_wording(read_json(check_size(body)))}
        given = read_document(_Call, read_json(check_size(body)), "request")
        if service in _WITHOUT_A_SCENE:
            return _WITHOUT_A_SCENE[service](given, lessons)
        if service in _SOLVING:
            scene = read_scene(given.scene, lessons)
            return _SOLVING[service](
                lessons[scene.lesson], scene, given, copy(session or Session())
            )
        if service not in _ON_A_SCENE:
            raise InputError(f"There is no service {quoted(service)}.")
        scene = read_scene(given.scene, lessons, crowded=True)
        result = _ON_A_SCENE[service](lessons[scene.lesson], scene, given)
        return {"scene": result.document()} if isinstance(result, Scene) else result
    except InputError as error:
        return {"error": str(error)}
    except Exception:
        _log.exception("A call could not be answered")
        return {"error": "The server could not do this. Your work is kept."}


def saved(content: bytes, lessons: Mapping[str, Lesson]) -> Json:
    """The `scene` or the `slides` of a file, if all of it can be read."""
    if not looks_like_json(check_size(content)):
        raise InputError(
            "This is not a scene or a lecture that was saved here. If it is a table of points, "
            "load it under Your data, in the Data menu."
        )
    document = read_json(content)
    if is_lecture(document):
        slides = read_lecture(document, lessons)
        check_slides_layers(slides, lessons)
        return {"slides": lecture_document(slides)["slides"]}
    if not {"lesson", "version"} & set(document):
        raise InputError(
            "This JSON file names no lesson, so it is not a scene. As a table under Your data, "
            'JSON must be a list of records: [{"x": 1, "y": 2, "label": "a"}, …].'
        )
    scene = read_scene(document, lessons, crowded=True)
    check_layers(lessons[scene.lesson], scene)
    return {"scene": scene.document()}


def _qr_code(link: str) -> Json:
    try:
        return {"picture": segno.make_qr(link, error="l").png_data_uri(scale=8)}
    except segno.DataOverflowError:
        return {"picture": None}


def _file(content: bytes) -> Json:
    return {"file": b64encode(content).decode()}


def _preset(lesson: Lesson, scene: Scene, given: _Call) -> Scene:
    for preset in lesson.offered_presets():
        if given.preset and preset.title == given.preset.title:
            check_count(given.preset.size, lesson.max_points)
            varied = replace(preset, **given.preset.model_dump(include={"size", "noise", "seed"}))
            return scene.with_data(*varied.sample(), preset.axis_names, preset.class_names)
    raise InputError("This lesson has no such preset.")


def _paste(lesson: Lesson, scene: Scene, given: _Call) -> Json:
    """The `rows` of cells pasted into the table and `remarks`, or else a `question`."""
    if not (paste := given.paste):
        raise InputError("The request holds nothing to paste.")
    chosen = Dialect(paste.separator, paste.decimal, paste.header, dates=paste.dates)
    classes = lesson.classes if paste.labelled else 0
    try:
        pasted = read_pasted(paste.text, paste.column, scene, classes, chosen, paste.onto_empty)
    except ChoiceNeeded as asked:
        options = [list(option) for option in asked.options.items()]
        return {"question": {"text": str(asked), "choice": asked.choice, "options": options}}
    return {"rows": pasted.rows, "remarks": pasted.remarks, "names": pasted.names}


def _solution(lesson: Lesson, scene: Scene, _: _Call, session: Session) -> Json:
    table = final_answer(lesson, scene, session).table
    return _file(as_csv(scene, {plain(name): list(column) for name, column in table.items()}))


def _figure(lesson: Lesson, scene: Scene, given: _Call, session: Session) -> Json:
    from teaching.export.files import exporting  # Matplotlib is slow to load, and seldom needed.

    return jobs.advance(exporting(lesson, scene, given.kind, given.style, session))


def _preview(lesson: Lesson, scene: Scene, given: _Call, session: Session) -> Json:
    from figures.printing.matplotlib_files import matplotlib_file
    from teaching.export.files import printed_sheet

    style, name = given.style, lesson.name
    view = final_answer(lesson, scene, session)
    pages = (
        len(sweep_of(lesson, scene, view, style).scenes) if style.sweep and not style.grid else 0
    )
    # An animation's first frame, on nearly the axes that it will have.
    sheet = printed_sheet(lesson, scene, replace(style, frames=3) if pages else style, session)
    dpi = round(72 * _PREVIEW_PIXELS / max(sheet.width, sheet.height))
    text = caption(lesson, scene, view, style)
    command = [f"kernel-geometry figure {name}.json -o {name}.{given.kind}", *style.flags()]
    return _file(matplotlib_file(sheet, "png", dpi)) | {
        "latex": beamer_frame(name, pages)
        if pages
        else figure_environment(text, name, f".{given.kind}"),
        "command": " ".join(command),
    }


_ON_A_SCENE: dict[str, Callable[[Lesson, Scene, _Call], Scene | Json]] = {
    "preset": _preset,
    "paste": _paste,
    "standardise": lambda lesson, scene, _: standardised(scene),
    "sample": lambda lesson, scene, _: sampled(scene, lesson.max_points),
    "reset": lambda lesson, scene, _: lesson.scene(**lesson.reset(scene)),
    "pack": lambda lesson, scene, _: {"query": make_link("", scene).removeprefix("/")},
    "points": lambda lesson, scene, _: _file(as_csv(scene)),
}
# The others work on a scene with too many points, too.
_SOLVING: dict[str, Callable[[Lesson, Scene, _Call, Session], Json]] = {
    "solution": _solution,
    "figure": _figure,
    "preview": _preview,
    "contents": lambda lesson, scene, _, session: contents(lesson, scene, session),
    "guide-file": lambda lesson, _, given, __: jobs.advance(guide_file(lesson, given.kind)),
}
_WITHOUT_A_SCENE: dict[str, Callable[[_Call, Mapping[str, Lesson]], Json]] = {
    "unpack": lambda given, lessons: {
        "scene": read_scene(unpack_link(given.link), lessons, crowded=True).document()
    },
    "qr-code": lambda given, _: _qr_code(given.link),
    "typeset": lambda given, _: {"typeset": {text: rich(typed(text)) for text in given.texts}},
    "unprintable": lambda given, _: {"faults": faults_of("".join(given.texts[:1]), given.kind)},
    "class-lecture": lambda _, lessons: lecture_document(class_lecture(lessons)),
    "lecture-file": lambda given, lessons: jobs.advance(
        lecture_file(read_lecture(given.lecture, lessons), lessons, given.kind)
    ),
    "resume": lambda given, _: jobs.resume(given.job),
}
HEAVY = (*_SOLVING, "lecture-file", "resume")
