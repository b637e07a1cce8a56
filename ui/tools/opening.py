"""Opening a link, a scene file or a lecture file."""

import streamlit as st

from scenes.errors import InputError
from scenes.files import check_size
from scenes.lecture import is_lecture, read_lecture
from scenes.limits import MAX_FILE_BYTES
from scenes.links import unpack_link
from scenes.validation import read_json, read_scene
from ui.board_mount import keep_lecture, put_on_board, tell_board
from ui.dialogs import close_dialog, open_dialog
from ui.markdown import escaped
from ui.tools.desk import Desk

LECTURE_DIALOG = "Lecture"


def follow_link(desk: Desk) -> None:
    packed = st.query_params.get("scene")
    if packed is None or packed == st.session_state.get("followed"):
        return
    try:
        scene = read_scene(unpack_link(packed), desk.lessons)
    except InputError as error:
        st.error(escaped(str(error)))
        return
    if scene.lesson != desk.lesson.name:
        st.switch_page(desk.pages[scene.lesson], query_params=st.query_params.to_dict())
    st.session_state["followed"] = packed
    tell_board(scene=scene.document(), own=True, refit=True, link=True)


def chosen_file(label: str) -> bytes | None:
    """Any ending is taken: published data files often have none."""
    key = f"upload-{st.session_state.get('files-opened', 0)}"
    # Streamlit's MB is 10⁶ bytes, so it is given one more and our own check refuses.
    upload = st.file_uploader(label, key=key, max_upload_size=MAX_FILE_BYTES // 2**20 + 1)
    return check_size(upload.getvalue()) if upload else None


def open_saved(desk: Desk, content: bytes) -> None:
    """A scene or a lecture. Nothing changes unless all of it can be read."""
    document = read_json(content)
    if is_lecture(document):
        keep_lecture(read_lecture(document, desk.lessons))
        _empty_uploader()
        open_dialog(LECTURE_DIALOG)
        st.rerun()
    scene = read_scene(document, desk.lessons)
    put_on_board(scene)
    _empty_uploader()
    close_dialog(desk.pages[scene.lesson] if scene.lesson != desk.lesson.name else None)


def _empty_uploader() -> None:
    st.session_state["files-opened"] = st.session_state.get("files-opened", 0) + 1
