"""The board in a Streamlit page. It owns the work, and tells the page which scene to explain."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from figures.wire import encode, theme
from teaching.exercises.kinds import KINDS
from teaching.lesson import Lesson
from ui.server.board_files import bundle_address
from ui.server.cards import app_facts, lesson_card
from ui.server.services.practice import LAST_PROBLEM
from ui.server.worker_settings import configured_deadline

# The board is beside the page, wherever a proxy has put that. The data come as bytes, since
# Streamlit would load pandas to look through anything else.
_LOADER = """
export default (given) => {
  const component = { ...given, data: JSON.parse(new TextDecoder().decode(given.data)) };
  const base = new URL(location.pathname.replace(/[^/]+\\/?$/, ""), location.href);
  const main = new URL(component.data.module, base);
  import(main).then(({ default: mount }) => mount(component), (error) => {
    component.parentElement.textContent = `The board could not be loaded from ${main}. Reload the `
      + "page. If that fails, the browser is too old, or a proxy does not pass that address on. "
      + error;
  });
}
"""


def show_progress(lessons: Mapping[str, Lesson]) -> None:
    """Tick the home page's cards whose guides this browser has finished."""
    st.components.v2.component("kernel_geometry_home", js=_LOADER, isolate_styles=False)(
        key="progress",
        data=encode({"module": bundle_address("home.js"), "lessons": list(lessons)}),
    )


def show_practice(lessons: Mapping[str, Lesson]) -> None:
    kinds = [
        {"name": name, "title": kind.title, "lesson": kind.lesson}
        for name, kind in KINDS.items()
        if kind.lesson in lessons
    ]
    data = {"theme": theme(), "kinds": kinds, "lastProblem": LAST_PROBLEM}
    st.components.v2.component("kernel_geometry_practice", js=_LOADER, isolate_styles=False)(
        key="practice", data=encode({"module": bundle_address("practise.js"), **data})
    )


def show_board(lesson: Lesson, lessons: Mapping[str, Lesson]) -> Mapping[str, Any] | None:
    """Gives what it has last reported, if anything: its `scene`, and its name as `board`."""
    data = {
        "module": bundle_address("streamlit.js"),
        "facts": app_facts(lessons, configured_deadline()),
        "card": lesson_card(lesson, tuple(lessons.values())),
        "kinds": {kind.lesson: name for name, kind in reversed(KINDS.items())},
    }
    state = st.components.v2.component("kernel_geometry_board", js=_LOADER, isolate_styles=False)(
        key=f"board-{lesson.name}",
        data=encode(data),
        on_shown_change=lambda: None,
    )
    return state.get("shown")
