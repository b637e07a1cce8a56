"""The home page: the way through the lessons."""

from collections.abc import Mapping
from itertools import groupby
from pathlib import Path

import streamlit as st

from teaching.lesson import Lesson
from ui.markdown import as_markdown

THUMBNAILS = Path(__file__).parent / "thumbnails"


def show_home(lessons: Mapping[str, Lesson], pages: Mapping[str, st.Page]) -> None:
    with st.container(key="home", gap="small"):
        st.title("Kernel Geometry", anchor=False)
        st.markdown(
            "Support vector machines and kernel methods, as pictures that you can pull at. "
            "Place points, drag them, and see the exact solution follow. Take the lessons in "
            "order: your points come along, and **Guide me** walks you through each."
        )
        for chapter, members in groupby(enumerate(lessons.values(), 1), lambda m: m[1].chapter):
            st.header(chapter.value, anchor=False)
            with st.container(horizontal=True):
                for number, lesson in members:
                    _card(number, lesson, pages[lesson.name])


def _card(number: int, lesson: Lesson, page: st.Page) -> None:
    with st.container(
        key=f"card-{lesson.name}", border=True, width=245, height="stretch", gap=None
    ):
        if (thumbnail := THUMBNAILS / f"{lesson.name}.png").exists():
            st.image(thumbnail, width="stretch", alt="")
        st.page_link(page, label=f"**{number}. {lesson.title}**")
        st.caption(as_markdown(lesson.summary))
