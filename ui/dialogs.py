"""Dialogs that stay open while the board hands over, which reruns the page."""

from collections.abc import Callable

import streamlit as st

from scenes.errors import InputError
from ui.markdown import escaped


def dialog_button(label: str, fill: Callable[[], None]) -> None:
    """A button that opens a dialog. An InputError from `fill` is shown in it as a message."""

    def body() -> None:
        try:
            fill()
        except InputError as error:
            st.error(escaped(str(error)))

    st.button(label, on_click=st.session_state.update, kwargs={"dialog": label})
    if st.session_state.get("dialog") == label:
        st.dialog(label, width="large", on_dismiss=_forget)(body)()


def close_dialog() -> None:
    _forget()
    st.rerun()


def _forget() -> None:
    st.session_state.pop("dialog", None)
