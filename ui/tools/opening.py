"""A file that the user chooses, and opening it if it is a scene or a lecture."""

from typing import NoReturn

import streamlit as st

from scenes.files import check_size
from scenes.limits import MAX_FILE_BYTES
from ui.board_mount import open_on_board
from ui.dialogs import close_dialog
from ui.page_context import PageContext
from ui.services import saved

# Streamlit turns a far larger file away in the browser. It tells the server nothing, and the user
# only in a tooltip. So our refusal is always in the page, and shows while such a file is listed.
_WHILE_REFUSED = """<style>
.st-key-chosen-file:not(:has([aria-invalid="true"])) > :has(.st-key-refused-file) { display: none; }
</style>"""


def chosen_file(label: str) -> bytes | None:
    """Any ending is taken: published data files often have none."""
    megabytes = MAX_FILE_BYTES // 2**20
    with st.container(key="chosen-file"):
        # Streamlit's megabyte is the smaller one, so near the limit `check_size` decides.
        upload = st.file_uploader(label, max_upload_size=megabytes + 1)
        with st.container(key="refused-file"):
            st.error(
                f"The file marked in red was not loaded. A file may take up to {megabytes} MB. "
                "If yours is larger, save only the rows and columns that you need."
            )
    st.html(_WHILE_REFUSED)
    return check_size(upload.getvalue()) if upload else None


def open_saved(page: PageContext, content: bytes) -> NoReturn:
    open_on_board(saved(content, page.lessons))
    close_dialog()
