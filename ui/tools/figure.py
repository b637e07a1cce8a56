"""A print figure of what is on the board: its style, a preview, the files and a caption."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from figures.printing.style import FONT_SIZES, HEIGHTS_CM, RESOLUTIONS, WIDTHS_CM, PrintStyle
from figures.text import plain
from figures.view import View
from scenes.files import as_json_file
from scenes.limits import MAX_NAME_LENGTH
from scenes.scene import Scene
from teaching.answer import final_answer
from teaching.caption import caption, figure_environment
from teaching.lesson import Lesson
from ui.board_mount import tell_board
from ui.tools.desk import Desk

_FORMATS = {"pdf": "PDF", "svg": "SVG", "png": "PNG", "tex": "TikZ", "html": "HTML"}
_PREVIEW_PIXELS = 1400


def show(desk: Desk) -> None:
    lesson, scene = desk.shown()
    choices, picture = st.columns([1, 2], gap="medium")
    # The board's shape is the browser's, and it usually shows more of the plane than the points.
    if lesson.data != "none" and choices.checkbox("Crop to the points", key="crop"):
        scene = replace(scene, ranges=None)
    with picture, st.spinner("Solving"):
        view = final_answer(lesson, scene)
    with choices:
        style = _style(view)
        scene = _named(lesson, scene)
    with picture:
        _preview_and_files(lesson, scene, style)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("For your document, with a suggested caption:")
        as_tikz = st.checkbox("As TikZ", key="as-tikz")
    text = caption(lesson, scene, view, style)
    st.code(figure_environment(text, lesson.name, as_tikz), "latex", wrap_lines=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        content, name = as_json_file(scene.document()), f"{lesson.name}.json"
        st.download_button("Scene file", content, name, on_click="ignore")
        st.caption("From it, this command makes the same figure again:")
    output = f"{lesson.name}.{'tex' if as_tikz else 'pdf'}"
    command = ["kernel-geometry figure", name, "-o", output, *style.flags()]
    st.code(" ".join(command), "bash", wrap_lines=True)


def _preview_and_files(lesson: Lesson, scene: Scene, style: PrintStyle) -> None:
    # Matplotlib is slow to load, and most visits never make a figure.
    from figures.printing.matplotlib_files import matplotlib_file, png_refusal
    from teaching.export import export, printed_sheet

    sheet = printed_sheet(lesson, scene, style)
    with st.container(horizontal=True):
        for kind, label in _FORMATS.items():
            refusal = png_refusal(sheet, style.dpi) if kind == "png" else None
            content, name = partial(export, lesson, scene, kind, style), f"{lesson.name}.{kind}"
            st.download_button(
                label, content, name, help=refusal, disabled=bool(refusal), on_click="ignore"
            )
    dpi = round(72 * _PREVIEW_PIXELS / max(sheet.width, sheet.height))
    with st.container(key="preview"):
        st.image(matplotlib_file(sheet, "png", dpi), width="stretch")


def _style(view: View) -> PrintStyle:
    """The last style is kept, since a thesis wants all its figures alike."""
    titles = {panel.key: plain(panel.title) or panel.key for panel in view.panels}
    last: PrintStyle = st.session_state.get("print-style", PrintStyle())
    panel = None
    if len(titles) > 1:
        panel = st.selectbox("Panel", titles, None, titles.__getitem__, placeholder="all")
    left, right = st.columns(2)
    length: dict[str, Any] = {"step": 0.5, "format": "%g"}
    style = PrintStyle(
        left.number_input("Width, cm", *WIDTHS_CM, last.width_cm, key="width", **length),
        right.number_input(
            "Height, cm", *HEIGHTS_CM, None, key="height", placeholder="to suit", **length
        ),
        left.number_input("Text, pt", *FONT_SIZES, last.font_size, key="text", **length),
        dpi=right.number_input("PNG, dpi", *RESOLUTIONS, last.dpi, step=50, key="dpi"),
        grey=left.checkbox("Greyscale", last.grey, key="grey"),
        axes=right.checkbox("Axes", last.axes, key="axes"),
        legend=left.checkbox("Legend", last.legend, key="legend"),
        titles=right.checkbox("Titles", last.titles, key="titles"),
        panel=panel,
    )
    st.session_state["print-style"] = style
    return style


def _named(lesson: Lesson, scene: Scene) -> Scene:
    """The names belong to the scene, so the board is told of them."""
    if lesson.data == "none":
        return scene
    places = [*st.columns(2)] * 4

    def name(label: str, now: str) -> str:
        return places.pop(0).text_input(label, now, MAX_NAME_LENGTH).strip()

    x, y = scene.axis_names or ("", "")
    axes = name("Axis across", x), name("Axis up", y)
    classes = {
        str(label): name(
            f"Class {label:+}".replace("-", "−") if label < 2 else f"Class {label}",
            scene.class_names.get(str(label), ""),
        )
        for label in sorted(set(scene.labels.tolist()), key=lambda label: (abs(label), -label))
    }
    classes = {label: text for label, text in {**scene.class_names, **classes}.items() if text}
    named = replace(scene, axis_names=axes if any(axes) else None, class_names=classes)
    names = {"axis_names": named.axis_names, "class_names": classes}
    changed = axes != (x, y) or classes != scene.class_names
    told = st.session_state.get("command", {}).get("names")
    if (changed or told) and told != names:
        tell_board(names=names, urgent=False)
    return named
