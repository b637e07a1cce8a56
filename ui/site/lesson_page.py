"""The frame that every lesson stands in."""

from collections.abc import Mapping
from contextlib import suppress

import streamlit as st

from scenes.errors import InputError
from teaching.lesson import Lesson
from ui.server.explanation import ending
from ui.server.sessions import session_of
from ui.server.workers import Workers
from ui.site.board_mount import listen_to_board, show_board, shown_on_board


def show_lesson(
    lesson: Lesson, lessons: Mapping[str, Lesson], pages: Mapping[str, st.Page], workers: Workers
) -> None:
    show_board(lesson, lessons)
    with st.container(key="derivation"):
        _explanation(lesson, lessons, pages, workers)


def _explanation(
    lesson: Lesson, lessons: Mapping[str, Lesson], pages: Mapping[str, st.Page], workers: Workers
) -> None:
    """It waits for the board, which knows the scene, and whose picture is to come first.

    It is no `st.fragment`: one that is rerun as the user changes page can break Streamlit's page.
    """
    if shown := shown_on_board(lesson):
        # After an InputError, the board is showing the cause.
        with st.container(key="passages"), suppress(InputError):
            session = session_of(shown.get("board"))
            for passage in workers.derivation(lesson.name, shown["scene"], session):
                st.markdown(passage)
        for passage in ending(lesson):
            st.markdown(passage)
        _neighbours(lesson, lessons, pages)
    listen_to_board(lesson)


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
