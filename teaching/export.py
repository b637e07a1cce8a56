"""A scene as a file to keep: a figure in one of several formats, or a script."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figures.marks import Label, Points
from figures.plotly_page import interactive_page
from figures.printing.flat import Frame
from figures.printing.layout import draw_sheet, lay_out
from figures.printing.legend import Entry
from figures.printing.matplotlib_files import matplotlib_file
from figures.printing.sheet import Sheet
from figures.printing.style import PrintStyle
from figures.printing.tikz import tikz
from figures.roles import POINTS
from figures.text import verbatim
from figures.view import AnyPanel, Panel, Space, View
from geometry.window import Window
from scenes.errors import InputError, quoted
from scenes.scene import CLASS_LABELS, Scene
from teaching.answer import final_answer
from teaching.caption import caption
from teaching.lesson import Lesson

KINDS = ("pdf", "svg", "png", "tex", "html", "py")


def export(lesson: Lesson, scene: Scene, kind: str, style: PrintStyle) -> bytes:
    if kind not in KINDS:
        raise InputError(f"A figure's name must end in one of: .{', .'.join(KINDS)}.")
    if kind == "py":
        if lesson.script is None:
            raise InputError(f"The lesson {lesson.name} has no script, since it solves nothing.")
        return lesson.script(scene).encode()
    if kind == "html":
        view = final_answer(lesson, scene)
        names = {label: verbatim(scene.class_name(label)) for label in CLASS_LABELS}
        panels, text = _shown(view, scene, style), caption(lesson, scene, view)
        return interactive_page(panels, names, style.palette, lesson.title, text).encode()
    sheet = printed_sheet(lesson, scene, style)
    return tikz(sheet).encode() if kind == "tex" else matplotlib_file(sheet, kind, style.dpi)


def printed_sheet(lesson: Lesson, scene: Scene, style: PrintStyle) -> Sheet:
    panels = _shown(final_answer(lesson, scene), scene, style)
    layout = lay_out(panels, _legend(panels, scene), style)
    planes = {p.key: p for p in panels if isinstance(p, Panel) and p.editable}
    if planes:
        # Equal scales may show more than the scene's ranges, and lines must reach the edges.
        shown = [Frame.of(plane, layout.boxes[key]).window.corners for key, plane in planes.items()]
        wider = replace(scene, ranges=Window.around(np.vstack(shown), padding=0.005, equal=False))
        panels = [
            replace(p, window=planes[p.key].window)
            if isinstance(p, Panel) and p.key in planes
            else p
            for p in _shown(final_answer(lesson, wider), scene, style)
        ]
        layout = lay_out(panels, _legend(panels, scene), style)
    with np.errstate(all="ignore"):
        return draw_sheet(panels, layout, style)


def _shown(view: View, scene: Scene, style: PrintStyle) -> list[AnyPanel]:
    panels = [p for p in view.without(scene.hidden).panels if style.panel in (None, p.key)]
    if not panels:
        keys = ", ".join(panel.key for panel in view.panels)
        raise InputError(f"There is no panel {quoted(style.panel)}. This scene has: {keys}.")
    return [
        replace(panel, camera=scene.camera) if isinstance(panel, Space) and scene.camera else panel
        for panel in panels
    ]


def _legend(panels: Sequence[AnyPanel], scene: Scene) -> list[Entry]:
    """The classes, and each layer that the picture does not name by itself."""
    marks = [mark for panel in panels for mark in panel.marks]
    classes = {m.of: m for m in marks if isinstance(m, Points) and m.role == POINTS and m.of}
    named = {m.role.name for m in marks if isinstance(m, Label) and m.text.startswith(m.role.title)}
    layers = View("solved", panels).layers()
    return [
        *((mark, verbatim(scene.class_name(label))) for label, mark in classes.items()),
        *((mark, mark.role.title) for name, mark in layers.items() if name not in named),
    ]
