"""The frame that every lesson stands in."""

import importlib
import re
import textwrap
from contextlib import suppress
from functools import partial

import streamlit as st

from scenes.errors import InputError
from teaching.answer import latest_answer
from ui.board_mount import show_board
from ui.dialogs import dialog_button
from ui.markdown import as_markdown
from ui.tools import code, figure, lecture, points_table, presets, sharing, upload
from ui.tools.desk import Desk
from ui.tools.opening import LECTURE_DIALOG, follow_link


def show_lesson(desk: Desk) -> None:
    heading = st.container(key="heading", horizontal=True, vertical_alignment="center")
    heading.title(desk.lesson.title, anchor=False)
    with st.container():
        follow_link(desk)
        st.markdown(as_markdown(desk.lesson.hint))
    show_board(desk.lesson, desk.lessons)
    with heading, st.container(horizontal=True, width="content", gap="xsmall"):
        _tools(desk)
    with st.container(key="derivation"):
        with suppress(InputError):  # The board is showing the cause.
            _derivation(desk)
        _neighbours(desk)


def _tools(desk: Desk) -> None:
    lesson = desk.lesson
    if lesson.dialog:
        label, module = lesson.dialog
        dialog_button(label, lambda: importlib.import_module(module).show(desk.scene_to_fill()))
    if lesson.data != "none":
        with st.popover("Presets"):
            presets.show(desk)
        dialog_button("Your data", partial(upload.show, desk))
        dialog_button("Table", partial(points_table.show, desk))
    dialog_button("Figure", partial(figure.show, desk))
    if lesson.script:
        dialog_button("Show the code", partial(code.show, desk))
    dialog_button("Save and share", partial(sharing.show, desk))
    dialog_button(LECTURE_DIALOG, partial(lecture.show, desk))


def _derivation(desk: Desk) -> None:
    lesson, scene = desk.shown()
    for heading, markdown in lesson.explain(scene, latest_answer(lesson, scene)):
        # On a narrow screen a formula should break between its clauses.
        text = re.sub(r"\\q?quad\b", r"\g<0>\\allowbreak", textwrap.dedent(markdown))
        st.markdown(f"## {heading}\n{text}")


def _neighbours(desk: Desk) -> None:
    names = list(desk.lessons)
    at = names.index(desk.lesson.name)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        for index, label in ((at - 1, "← {}"), (at + 1, "Next: {} →")):
            if 0 <= index < len(names):
                name = names[index]
                st.page_link(desk.pages[name], label=label.format(desk.lessons[name].title))
