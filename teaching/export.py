"""A scene as a file to keep: a figure in one of several formats, or a script."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import orjson
from plotly.graph_objects import Figure

from figures.framing import shown_panels
from figures.marks import Label, Mark
from figures.plotly_figure import plotly_figure
from figures.plotly_page import interactive_page
from figures.printing.flat import Frame
from figures.printing.layout import draw_sheet, lay_out
from figures.printing.legend import legend_entries
from figures.printing.matplotlib_files import matplotlib_file
from figures.printing.sheet import Sheet
from figures.printing.style import PrintStyle
from figures.printing.tikz import tikz
from figures.roles import PINNED
from figures.text import verbatim
from figures.view import AnyPanel, Panel, View
from geometry.window import Window
from scenes.errors import InputError, quoted
from scenes.scene import Scene
from teaching.answer import final_answer
from teaching.caption import caption
from teaching.lesson import Lesson
from teaching.session import Session

KINDS = ("pdf", "svg", "png", "tex", "html", "py", "json")


def export(
    lesson: Lesson, scene: Scene, kind: str, style: PrintStyle, session: Session | None = None
) -> bytes:
    if kind not in KINDS:
        raise InputError(f"A figure's name must end in one of: .{', .'.join(KINDS)}.")
    if kind == "json":
        return orjson.dumps(scene.document(), option=orjson.OPT_APPEND_NEWLINE)
    if kind == "py":
        if lesson.script is None:
            raise InputError(f"The lesson {lesson.name} has no script, since it solves nothing.")
        return lesson.script(scene).encode()
    if kind == "html":
        view = final_answer(lesson, scene, session)
        panels = _shown(view, scene, style)
        text = caption(lesson, scene, view, style)
        return interactive_page(panels, _names(scene), style, lesson.title, text).encode()
    sheet = printed_sheet(lesson, scene, style, session)
    return tikz(sheet).encode() if kind == "tex" else matplotlib_file(sheet, kind, style.dpi)


def as_plotly(lesson: Lesson, scene: Scene, style: PrintStyle, session: Session) -> Figure:
    panels = _shown(final_answer(lesson, scene, session), scene, style)
    return plotly_figure(panels, _names(scene), style)


def printed_sheet(
    lesson: Lesson, scene: Scene, style: PrintStyle, session: Session | None = None
) -> Sheet:
    session, names = session or Session(), _names(scene)
    panels = _shown(final_answer(lesson, scene, session), scene, style)
    layout = lay_out(panels, legend_entries(panels, names), style)
    planes = {p.key: p for p in panels if isinstance(p, Panel) and p.editable}
    if planes:
        # Equal scales may show more than the scene's ranges, and lines must reach the edges.
        shown = [Frame.of(plane, layout.boxes[key]).window.corners for key, plane in planes.items()]
        wider = replace(scene, ranges=Window.around(np.vstack(shown), padding=0.005, equal=False))
        panels = [
            replace(p, window=planes[p.key].window)
            if isinstance(p, Panel) and p.key in planes
            else p
            for p in _shown(final_answer(lesson, wider, session), scene, style)
        ]
        layout = lay_out(panels, legend_entries(panels, names), style)
    with np.errstate(all="ignore"):
        return draw_sheet(panels, layout, style)


def _names(scene: Scene) -> Callable[[int], str]:
    return lambda label: verbatim(scene.class_name(label))


def _shown(view: View, scene: Scene, style: PrintStyle) -> list[AnyPanel]:
    panels = [p for p in shown_panels(view, scene) if style.panel in (None, p.key)]
    if not panels:
        keys = ", ".join(panel.key for panel in view.panels)
        raise InputError(f"There is no panel {quoted(style.panel)}. This scene has: {keys}.")
    if style.legend:
        # The legend names a pinned copy, and leaves the picture to the solution.
        panels = [replace(p, marks=[m for m in p.marks if not _names_pin(m)]) for p in panels]
    return panels


def _names_pin(mark: Mark) -> bool:
    return isinstance(mark, Label) and mark.role.name == PINNED
