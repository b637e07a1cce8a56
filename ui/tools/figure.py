"""A print figure of what is on the board: its style, a preview, the files and a caption."""

from dataclasses import replace
from functools import partial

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
_PREVIEW_PIXELS = 1500
_SWITCHES = {"grey": "Greyscale", "axes": "Axes", "legend": "Legend", "titles": "Titles"}


def show(desk: Desk) -> None:
    from teaching.export import export  # Matplotlib is slow to load.

    lesson, scene = desk.shown()
    choices, picture = st.columns([1, 2], gap="medium")
    with picture, st.spinner("Solving"):
        view = final_answer(lesson, scene)
    with choices:
        style = _style(view)
        scene = _named(lesson, scene)
    with picture:
        with st.container(horizontal=True):
            for kind, label in _FORMATS.items():
                content, name = partial(export, lesson, scene, kind, style), f"{lesson.name}.{kind}"
                st.download_button(label, content, name, on_click="ignore")
        dpi = round(_PREVIEW_PIXELS * 2.54 / max(style.width_cm, style.height_cm or 0))
        with st.container(key="preview"):
            st.image(export(lesson, scene, "png", replace(style, dpi=dpi)), width="stretch")
    st.caption("For your document, with a suggested caption. For TikZ, `\\input` the .tex file.")
    text = caption(lesson, scene, view)
    st.code(figure_environment(text, lesson.name), "latex", wrap_lines=True)
    with st.container(horizontal=True, vertical_alignment="center"):
        content_file, name = as_json_file(scene.document()), f"{lesson.name}.json"
        st.download_button("Scene file", content_file, name, on_click="ignore")
        st.caption("From it, this command makes the same figure again:")
    command = ["kernel-geometry figure", name, "-o", f"{lesson.name}.pdf", *style.flags()]
    st.code(" ".join(command), "bash", wrap_lines=True)


def _style(view: View) -> PrintStyle:
    """The last style is kept, since a thesis wants all its figures alike."""
    titles = {panel.key: plain(panel.title) or panel.key for panel in view.panels}
    last: PrintStyle = st.session_state.get("print-style", PrintStyle())
    for name, value in vars(last).items():
        st.session_state.setdefault(f"print-{name}", value)
    if st.session_state["print-panel"] not in titles:
        st.session_state["print-panel"] = None
    if len(titles) > 1:
        st.selectbox("Panel", titles, None, titles.get, "print-panel", placeholder="all")
    left, right = st.columns(2)
    left.number_input("Width, cm", *WIDTHS_CM, step=0.5, format="%g", key="print-width_cm")
    right.number_input(
        "Height, cm", *HEIGHTS_CM, None, 0.5, "%g", "print-height_cm", placeholder="to suit"
    )
    left.number_input("Text, pt", *FONT_SIZES, step=0.5, format="%g", key="print-font_size")
    right.number_input("PNG, dpi", *RESOLUTIONS, step=50, key="print-dpi")
    for place, (name, label) in zip([left, right] * 2, _SWITCHES.items(), strict=True):
        place.checkbox(label, key=f"print-{name}")
    style = PrintStyle(**{name: st.session_state[f"print-{name}"] for name in vars(last)})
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
        str(label): name(f"Class {label:+}", scene.class_names.get(str(label), ""))
        for label in sorted(set(scene.labels.tolist()), key=lambda label: (abs(label), -label))
    }
    classes = {label: text for label, text in {**scene.class_names, **classes}.items() if text}
    named = replace(scene, axis_names=axes if any(axes) else None, class_names=classes)
    names = {"axis_names": named.axis_names, "class_names": classes}
    changed = axes != (x, y) or classes != scene.class_names
    if changed and st.session_state.get("command", {}).get("names") != names:
        tell_board(names=names)
    return named
