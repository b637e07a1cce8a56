"""The frame that every lesson stands in."""

import importlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

import streamlit as st

from scenes.errors import InputError
from scenes.validation import read_scene
from teaching.lesson import Lesson
from ui.server.explanation import ending
from ui.server.sessions import seat_of
from ui.server.workers import Workers
from ui.site.board_mount import show_board
from ui.site.dialogs import show_dialog
from ui.site.page_context import PageContext
from ui.site.tools import code, upload

_Dialogs = dict[str, Callable[[PageContext], None]]


def show_lesson(
    lesson: Lesson, lessons: Mapping[str, Lesson], pages: Mapping[str, st.Page], workers: Workers
) -> None:
    data = _data_dialogs(lesson)
    export: _Dialogs = {"Show the code": code.show} if lesson.script else {}
    said = show_board(lesson, lessons, {"data": list(data), "export": list(export)})
    if asked := said.get("dialog"):
        page = PageContext(lesson, lessons, asked["scene"])
        show_dialog(asked["label"], partial((data | export)[asked["label"]], page))
    with st.container(key="derivation"):
        with suppress(InputError):  # The board is showing the cause.
            shown = said.get("shown") or {"scene": lesson.scene().document()}
            read_scene(shown["scene"], {lesson.name: lesson})
            for passage in workers.derivation(shown["scene"], seat_of(shown.get("board"))):
                st.markdown(passage)
        for passage in ending(lesson):
            st.markdown(passage)
        _neighbours(lesson, lessons, pages)


def _data_dialogs(lesson: Lesson) -> _Dialogs:
    dialogs: _Dialogs = {} if lesson.data == "none" else {"Your data": upload.show}
    if lesson.dialog:
        label, name = lesson.dialog
        # A lesson names it as in a checkout, and the wheel puts a package in front.
        module = __name__.removesuffix("ui.site.lesson_page") + name
        dialogs[label] = lambda page: importlib.import_module(module).show(page.scene(crowded=True))
    return dialogs


def _neighbours(
    lesson: Lesson, lessons: Mapping[str, Lesson], pages: Mapping[str, st.Page]
) -> None:
    names = list(lessons)
    at = names.index(lesson.name)
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        for index, label in ((at - 1, "← {}"), (at + 1, "Next: {} →")):
            if 0 <= index < len(names):
                name = names[index]
                st.page_link(pages[name], label=label.format(lessons[name].title))
