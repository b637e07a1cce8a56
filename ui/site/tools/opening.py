"""A file that the user chooses, and opening it if it is a scene or a lecture."""

from typing import NoReturn

import streamlit as st

from scenes.files import check_size
from scenes.limits import MAX_FILE_BYTES
from ui.server.services import saved
from ui.site.board_mount import open_on_board
from ui.site.dialogs import close_dialog
from ui.site.page_context import PageContext


def chosen_file(label: str) -> bytes | None:
    """Any ending is taken: published data files often have none."""
    # Streamlit's megabyte is the smaller one, so the refusal is left to `check_size`.
    upload = st.file_uploader(label, max_upload_size=MAX_FILE_BYTES // 2**20 + 1)
    return check_size(upload.getvalue()) if upload else None


def open_saved(page: PageContext, content: bytes) -> NoReturn:
    open_on_board(saved(content, page.lessons))
    close_dialog()
