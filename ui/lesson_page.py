"""The frame that every lesson stands in."""

import importlib
import textwrap
from collections.abc import Mapping

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from scenes.scene import Scene
from teaching.answer import answer
from teaching.lesson import Lesson
from ui.board_mount import mirrored_scene, show_board
from ui.dialogs import dialog_button
from ui.markdown import as_markdown


def show_lesson(
    lesson: Lesson, lessons: Mapping[str, Lesson], pages: Mapping[str, StreamlitPage]
) -> None:
    scene = mirrored_scene(lesson, lessons)
    with st.container(key="heading", horizontal=True, vertical_alignment="center"):
        st.title(lesson.title, anchor=False)
        if lesson.dialog and scene:
            label, module = lesson.dialog
            dialog_button(label, lambda: importlib.import_module(module).show(scene))
    st.markdown(as_markdown(lesson.hint))
    show_board(lesson, lessons)
    if scene:
        _derivation(lessons[scene.lesson], scene)


def _derivation(lesson: Lesson, scene: Scene) -> None:
    with st.container(key="derivation"):
        for passage in lesson.explain(scene, answer(lesson, scene, quick=True)):
            st.markdown(f"#### {passage.heading}\n{textwrap.dedent(passage.markdown)}")
