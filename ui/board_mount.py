"""The board inside a Streamlit page. The browser owns the scene; Streamlit holds a mirror of it."""

import uuid
from collections.abc import Mapping, Sequence
from typing import Any

import orjson
import streamlit as st

from figures.wire import encode, theme
from scenes.lecture import Slide, lecture_document, read_lecture
from scenes.scene import Scene
from scenes.validation import read_scene
from teaching.lesson import Lesson
from ui.protocol import lesson_card, replies
from ui.routes import board_folder

_LOADER = """
export default (component) => {
  const folder = new URL(component.data.base + component.data.folder, location.origin);
  const board = import(`${folder}/main.js`);
  board.then(({ mount }) => mount(component));
}
"""


def base_path() -> str:
    return "/" + "".join(f"{p}/" for p in st.get_option("server.baseUrlPath").split("/") if p)


def tell_board(*, urgent: bool = True, **command: Any) -> None:
    """Have the board do something, once: docs/architecture.md lists the commands.

    An urgent one reruns the page, which wipes half-typed text in a dialog. Others wait for a run.
    """
    st.session_state["command"] = {"id": uuid.uuid4().hex, **command}
    st.session_state["urgent"] = urgent


def put_on_board(scene: Scene, own: bool | None = True, refit: bool = True) -> None:
    """Replace the board's scene. `own` says whether its points follow the user between lessons."""
    tell_board(scene=scene.document(), own=own, refit=refit)


def command_waits() -> bool:
    return st.session_state.get("urgent", False)


def mirrored_scene(lesson: Lesson, lessons: Mapping[str, Lesson]) -> Scene:
    """What the board last handed over. Raises InputError if that is no scene."""
    return read_scene(_handed_over(lesson).get("scene") or lesson.scene().document(), lessons)


def kept_lecture(lessons: Mapping[str, Lesson]) -> list[Slide]:
    return read_lecture({"slides": st.session_state.get("lecture") or []}, lessons)


def keep_lecture(slides: Sequence[Slide]) -> None:
    """The browser keeps it too, through a reload or a change of server."""
    written = lecture_document(slides)["slides"]
    st.session_state["lecture-edited"] = True
    tell_board(lecture=written)
    st.session_state["lecture"] = written


def show_board(lesson: Lesson, lessons: Mapping[str, Lesson]) -> None:
    def mirror_lecture() -> None:
        # After an edit here, the board's copy is only an echo, which may lag behind the next edit.
        if "lecture-edited" not in st.session_state:
            st.session_state["lecture"] = _handed_over(lesson).get("lecture")

    st.session_state["urgent"] = False
    data = {
        "base": base_path(),
        "folder": board_folder(),
        "theme": theme(),
        "card": lesson_card(lesson),
        "command": st.session_state.get("command"),
        "reply": _reply_without_socket(_handed_over(lesson).get("request"), lessons),
    }
    st.components.v2.component("kernel_geometry_board", js=_LOADER, isolate_styles=False)(
        key=f"board-{lesson.name}",
        data=orjson.loads(encode(data)),
        on_scene_change=lambda: None,
        on_request_change=lambda: None,
        on_lecture_change=mirror_lecture,
    )


def _handed_over(lesson: Lesson) -> Mapping[str, Any]:
    return st.session_state.get(f"board-{lesson.name}") or {}


def _reply_without_socket(request: object, lessons: Mapping[str, Lesson]) -> Any:
    """Where a host blocks the socket, the board asks through Streamlit instead."""
    reply = next(replies(request, lessons), None) if isinstance(request, str) else None
    return reply and {"id": reply.id, "names": list(reply.parts), "changed": reply.parts}
