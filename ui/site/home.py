"""The home page: the way through the lessons."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from itertools import groupby
from pathlib import Path

import streamlit as st

from teaching.lectures import READY_LECTURES
from teaching.lesson import MAIN_PATH, Lesson
from ui.server.class_lecture import SERVED_LECTURE, is_served, opening_query
from ui.server.markdown import as_markdown
from ui.site.board_mount import show_progress

THUMBNAILS = Path(__file__).parent / "thumbnails"


def show_home(lessons: Mapping[str, Lesson], pages: Mapping[str, st.Page]) -> None:
    with st.container(key="home", gap="small"):
        st.title("Kernel Geometry", anchor=False)
        st.container(key="introduction").markdown(
            "How does a computer learn to tell two kinds of thing apart? Drag some points, and "
            "watch a **support vector machine** find the best line between them. "
            "You need to know only what a vector is. For teaching, there are "
            "[ready lectures](#lectures)."
        )
        first = next(iter(lessons))
        with st.container(key="start", horizontal=True):
            if is_served():
                query = opening_query(SERVED_LECTURE)
                st.page_link(pages[first], label="**Open the lecture** →", query_params=query)
            st.page_link(pages[first], label="**Start here** →", query_params={"step": "1"})
            st.container(key="practise", width="content").page_link(
                pages["practise"], label="**Practise**"
            )
            st.container(width=680).markdown(
                "Have a problem sheet? Open a lesson such as “The maximum margin”, and type your "
                "points into **Data\u00a0›\u00a0Table**. The worked solution and a check of your "
                "answer are under **More settings**."
            )
        show_progress(lessons)
        for chapter, members in groupby(enumerate(lessons.values(), 1), lambda m: m[1].chapter):
            on_path = " :gray[· the main path]" if chapter in MAIN_PATH else ""
            st.header(chapter.value + on_path, anchor=False)
            with st.container(horizontal=True):
                for number, lesson in members:
                    _card(number, lesson, pages[lesson.name])
        _ready_lectures(pages)


def _ready_lectures(pages: Mapping[str, st.Page]) -> None:
    st.header("For lecturers :gray[· ready lectures]", anchor="lectures")
    st.markdown(
        "Each has about ten slides, and ends on an exercise. Step with the arrow keys, and give "
        "your class the address. **Edit** makes a copy of your own."
    )
    with st.container(horizontal=True):
        for name, lecture in READY_LECTURES.items():
            with _card_frame(name):
                label, query = f"**{lecture.title}**", opening_query(name)
                st.page_link(pages[lecture.lesson], label=label, query_params=query)
                st.caption(lecture.summary)


def _card_frame(name: str) -> AbstractContextManager[None]:
    return st.container(key=f"card-{name}", border=True, width=245, height="stretch", gap=None)


def _card(number: int, lesson: Lesson, page: st.Page) -> None:
    with _card_frame(lesson.name):
        if (thumbnail := THUMBNAILS / f"{lesson.name}.png").exists():
            st.image(thumbnail, width="stretch", alt="")
        st.page_link(page, label=f"**{number}. {lesson.title}**")
        st.caption(as_markdown(lesson.question or lesson.summary))
