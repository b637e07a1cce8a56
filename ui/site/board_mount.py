"""The board in a Streamlit page. The board owns the work, and a dialog sends it one command."""

import uuid
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import streamlit as st

from figures.wire import Json, encode
from scenes.scene import Scene
from teaching.lesson import Lesson
from ui.server.board_files import board_folder
from ui.server.cards import app_facts, lesson_card
from ui.server.worker_settings import configured_deadline

Origin: TypeAlias = Literal["own", "sample", "preset"]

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
        data=encode({"module": f"{board_folder()}/joined/home.js", "lessons": list(lessons)}),
    )


def put_on_board(scene: Scene, origin: Origin = "own", sample_of: int | None = None) -> None:
    """Give the board this scene's data. With "sample" it keeps them all, and shows a sample.

    `sample_of` counts the rows of a file that had more than any lesson takes.
    """
    _command(data=scene.document(), origin=origin, sampleOf=sample_of)


def open_on_board(saved: Json) -> None:
    """Give the board what a scene file or a lecture file holds."""
    _command(saved=saved)


def _command(**command: Any) -> None:
    st.session_state["command"] = {"id": uuid.uuid4().hex, **command}


def show_board(lesson: Lesson, lessons: Mapping[str, Lesson], dialogs: Json) -> Mapping[str, Any]:
    """What it has last said: what it has `shown`, and once a `dialog` to open."""
    data = {
        "module": f"{board_folder()}/joined/main.js",
        "facts": app_facts(lessons, configured_deadline()),
        "card": lesson_card(lesson, tuple(lessons.values())) | {"dialogs": dialogs},
        "command": st.session_state.get("command"),
    }
    return st.components.v2.component("kernel_geometry_board", js=_LOADER, isolate_styles=False)(
        key=f"board-{lesson.name}",
        data=encode(data),
        on_shown_change=lambda: st.session_state.pop("command", None),
        on_dialog_change=lambda: None,
    )
