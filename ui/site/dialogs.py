"""The page's dialogs. Each opens on a snapshot of the board, and may close with one command."""

from collections.abc import Callable
from typing import NoReturn

import streamlit as st

from scenes.errors import InputError
from ui.server.markdown import escaped


def show_dialog(title: str, fill: Callable[[], None]) -> None:
    """An InputError from `fill` is shown in it as a message."""

    @st.dialog(title, width="large")
    def dialog() -> None:
        try:
            fill()
        except InputError as error:
            st.container(key="refusal").error(escaped(str(error)))

    dialog()


def close_dialog() -> NoReturn:
    st.rerun()
