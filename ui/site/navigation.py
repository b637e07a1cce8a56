"""The site: a home page, Practise, and the lessons by chapter."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import streamlit as st

from teaching.lesson import Chapter, Lesson
from ui.server.workers import Workers
from ui.site.board_mount import show_practice
from ui.site.home import show_home
from ui.site.lesson_page import show_lesson

_HERE = Path(__file__).parent


def show_site(lessons: Mapping[str, Lesson], workers: Workers) -> None:
    st.set_page_config(page_icon=(_HERE / "icon.svg").read_text("utf-8"), layout="wide")
    st.html(_HERE / "page.css")
    st.html(_HERE / "internals.css")
    pages: dict[str, st.Page] = {}
    for name, lesson in lessons.items():
        show = partial(show_lesson, lesson, lessons, pages, workers)
        pages[name] = st.Page(show, title=lesson.title, url_path=name)
    pages["practise"] = st.Page(
        partial(show_practice, lessons), title="Practise", url_path="practise"
    )
    home = st.Page(partial(show_home, lessons, pages), title="Kernel Geometry", default=True)
    chapters = {
        chapter.value: [pages[name] for name in lessons if lessons[name].chapter is chapter]
        for chapter in Chapter
    }
    menu = {
        "": [home, pages["practise"]],
        **{title: members for title, members in chapters.items() if members},
    }
    st.navigation(menu, position="top").run()
