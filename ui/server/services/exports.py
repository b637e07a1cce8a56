"""Services that make a file of a scene: a table, a script or a figure."""

from base64 import b64encode
from dataclasses import replace
from itertools import groupby
from typing import Any

from figures.printing.style import PrintStyle
from figures.text import plain
from figures.wire import Json
from scenes.errors import InputError
from scenes.tables.writing import as_csv
from scenes.validation import Document
from teaching.answer import final_answer
from teaching.export.caption import beamer_frame, caption, figure_environment
from teaching.export.sweep import sweep_of
from ui.server import jobs
from ui.server.services.calls import Call, SceneRequest

_PREVIEW_PIXELS = 1400


class _FigureRequest(SceneRequest):
    style: PrintStyle = PrintStyle()
    kind: str = "pdf"


class _JobRequest(Document):
    job: str = ""


def points(call: Call) -> Json:
    _, scene = call.scene(call.request(SceneRequest), crowded=True)
    return _file(as_csv(scene))


def solution(call: Call) -> Json:
    lesson, scene = call.scene(call.request(SceneRequest))
    table = final_answer(lesson, scene, call.session).table
    return _file(as_csv(scene, {plain(name): list(column) for name, column in table.items()}))


def script(call: Call) -> Json:
    """The programme in `pieces`: each is its kind, for a colour, and its text."""
    lesson, scene = call.scene(call.request(SceneRequest))
    if lesson.script is None:
        raise InputError("This lesson solves nothing, so it has no script.")
    return {"pieces": _highlighted(lesson.script(scene))}


def _highlighted(source: str) -> list[tuple[str, str]]:
    from pygments.lexers.python import PythonLexer  # type: ignore[import-untyped]
    from pygments.token import Comment, Keyword, Number, String  # type: ignore[import-untyped]

    kinds = {"comment": Comment, "keyword": Keyword, "number": Number, "string": String}

    def kind_of(token: tuple[int, Any, str]) -> str:
        return next((name for name, kind in kinds.items() if token[1] in kind), "plain")

    tokens = PythonLexer().get_tokens_unprocessed(source)
    return [(kind, "".join(text for *_, text in run)) for kind, run in groupby(tokens, kind_of)]


def figure(call: Call) -> Json:
    from teaching.export.files import exporting  # Matplotlib is slow to load, and seldom needed.

    request = call.request(_FigureRequest)
    lesson, scene = call.scene(request)
    return jobs.advance(exporting(lesson, scene, request.kind, request.style, call.session))


def preview(call: Call) -> Json:
    from figures.printing.matplotlib_files import matplotlib_file
    from teaching.export.files import printed_sheet

    request = call.request(_FigureRequest)
    lesson, scene = call.scene(request)
    style, name, kind = request.style, lesson.name, request.kind
    view = final_answer(lesson, scene, call.session)
    if style.sweep and not style.grid:
        latex = beamer_frame(name, len(sweep_of(lesson, scene, view, style).scenes))
        # An animation's first frame, on nearly the axes that it will have.
        sheet = printed_sheet(lesson, scene, replace(style, frames=3), call.session)
    else:
        sheet = printed_sheet(lesson, scene, style, call.session)
        latex = figure_environment(caption(lesson, scene, view, style), name, f".{kind}")
    dpi = round(72 * _PREVIEW_PIXELS / max(sheet.width, sheet.height))
    command = " ".join([f"kernel-geometry figure {name}.json -o {name}.{kind}", *style.flags()])
    return _file(matplotlib_file(sheet, "png", dpi)) | {"latex": latex, "command": command}


def resume(call: Call) -> Json:
    """The next slice of a long export."""
    return jobs.resume(call.request(_JobRequest).job)


def _file(content: bytes) -> Json:
    return {"file": b64encode(content).decode()}
