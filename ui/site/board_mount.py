"""The board in a Streamlit page. It owns the work, and tells the page which scene to explain."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from figures.wire import Json, encode, theme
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
  import(main).then((module) => module[component.data.entry](component), (error) => {
    component.parentElement.textContent = `The board could not be loaded from ${main}. Reload the `
      + "page. If that fails, the browser is too old, or a proxy does not pass that address on. "
      + error;
  });
}
"""

PRELOAD_BOARD = f'<link rel="modulepreload" href="{bundle_address("streamlit.js")}">'.encode()
"""For the page itself, so that the board's script comes while Streamlit is starting."""


def _mount(script: str, key: str, data: Json, entry: str = "default", **callbacks: Any) -> Any:
    """Call a function that a script exports, with a place in the page. Gives its state."""
    component = st.components.v2.component("kernel_geometry", js=_LOADER, isolate_styles=False)
    given = {"module": bundle_address(script), "entry": entry, **data}
    return component(key=key, data=encode(given), **callbacks)


def show_progress(lessons: Mapping[str, Lesson]) -> None:
    """Tick the home page's cards whose guides this browser has finished."""
    _mount("home.js", "progress", {"lessons": list(lessons)})


def show_practice(lessons: Mapping[str, Lesson]) -> None:
    kinds = [
        {"name": name, "title": kind.title, "lesson": kind.lesson}
        for name, kind in KINDS.items()
        if kind.lesson in lessons
    ]
    data = {"theme": theme(), "kinds": kinds, "lastProblem": LAST_PROBLEM}
    _mount("practise.js", "practice", data)


def show_board(lesson: Lesson, lessons: Mapping[str, Lesson]) -> None:
    data = {
        "facts": app_facts(lessons, configured_deadline()),
        "card": lesson_card(lesson, tuple(lessons.values())),
        "kinds": {kind.lesson: name for name, kind in reversed(KINDS.items())},
    }
    _mount("streamlit.js", f"board-{lesson.name}", data)


def shown_on_board(lesson: Lesson) -> Mapping[str, Any]:
    """The board's last `scene`, its name as `board`, and the number of this `copy`. Or nothing."""
    return st.session_state.get(f"shown-{lesson.name}", {}).get("shown") or {}


def listen_to_board(lesson: Lesson) -> None:
    """Tell the board which copy is explained. Its next copy reruns the page."""
    data = {"lesson": lesson.name, "copy": shown_on_board(lesson).get("copy")}
    key = f"shown-{lesson.name}"
    _mount("streamlit.js", key, data, "mountExplanation", on_shown_change=lambda: None)
