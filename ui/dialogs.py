"""Dialogs that stay open while the board hands over, which reruns the page."""

from collections.abc import Callable
from typing import NoReturn

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from scenes.errors import InputError
from ui.board_mount import command_waits
from ui.markdown import escaped


def dialog_button(label: str, fill: Callable[[], None]) -> None:
    """A button that opens a dialog. An InputError from `fill` is shown in it as a message."""

    def body() -> None:
        try:
            fill()
        except InputError as error:
            st.error(escaped(str(error)))
        # A dialog reruns alone, and only a run of the whole page reaches the board.
        if command_waits():
            st.rerun()

    st.button(label, on_click=open_dialog, args=[label])
    if st.session_state.get("dialog") == label:
        st.dialog(label, width="large", on_dismiss=_forget)(body)()


def open_dialog(label: str) -> None:
    st.session_state["dialog"] = label


def close_dialog(go_to: StreamlitPage | None = None) -> NoReturn:
    _forget()
    if go_to:
        st.switch_page(go_to)
    st.rerun()


def _forget() -> None:
    st.session_state.pop("dialog", None)
