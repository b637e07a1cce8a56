"""The home page: the way through the lessons."""

from collections.abc import Mapping

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from teaching.lesson import Chapter, Lesson
from ui.markdown import as_markdown


def show_home(lessons: Mapping[str, Lesson], pages: Mapping[str, StreamlitPage]) -> None:
    st.title("Kernel Geometry", anchor=False)
    for number, lesson in enumerate(lessons.values(), 1):
        st.page_link(pages[lesson.name], label=f"{number}. {lesson.title}")
        st.caption(f"{Chapter(lesson.chapter).value}: {as_markdown(lesson.summary)}")
