"""Upload or paste texts. They are counted in memory, and only the numbers reach the board."""

import re

import streamlit as st
from starlette.formparsers import MultiPartParser

from authorship import limits
from authorship.languages import LANGUAGES
from authorship.reading import read_text
from authorship.table import Table, read_table
from authorship.tabulate import Document, tabulate
from pages.authorship import LESSON
from pages.authorship.settings import settings_for
from scenes.errors import InputError
from scenes.scene import Scene
from ui.board_mount import put_on_board
from ui.dialogs import close_dialog

# Starlette would pass any upload above 1 MB through a temporary file. Zero means never.
MultiPartParser.spool_max_size = 0
_SEPARATOR = re.compile(r"^[ \t]*={5,}[ \t\r]*$", re.MULTILINE)
_FILE_MEGABYTES = limits.MAX_TEXT_FILE_BYTES // 2**20


def show(scene: Scene) -> None:
    st.caption(
        "Give each author two documents or more, and 1,000 words or more; the limit is "
        f"{limits.MAX_CHARACTERS_AN_AUTHOR:,} characters each. Texts are counted in memory and "
        "never written to disk. Scenes and links carry only the numbers and the names."
    )
    texts, table = st.tabs(["Texts", "A table made by text-table"])
    with texts:
        _ask_for_texts(scene)
    with table:
        file = st.file_uploader("Table", type="json", max_upload_size=_FILE_MEGABYTES)
        if file and st.button("Open the table", type="primary"):
            _open(read_table(read_text(file.name, file.getvalue()).encode()))


def _ask_for_texts(scene: Scene) -> None:
    with st.container(horizontal=True):
        count = st.selectbox("Known authors", range(2, limits.MAX_AUTHORS + 1))
        languages = {"": "the likeliest", **LANGUAGES}
        language = st.selectbox("Language", languages, format_func=lambda code: languages[code])
        extra = st.text_input("Also count these words", max_chars=1_000)
        length = st.selectbox("Substring length", limits.SUBSTRING_LENGTHS, index=2)
    numbers = [*range(1, count + 1), None]
    given = []
    for start in range(0, len(numbers), 3):
        for column, number in zip(st.columns(3), numbers[start : start + 3], strict=False):
            with column:
                given.append(_ask_for_one(number))

    with st.container(horizontal=True):
        count_them = st.button("Count the texts", type="primary")
        if scene.settings["texts"] and st.button("Back to the Federalist Papers"):
            put_on_board(LESSON.scene(), own=False)
            close_dialog()
    if count_them:
        names = [author.casefold() for author, _, _ in given if author is not None]
        if len(set(names)) < len(names):
            raise InputError("Two authors have the same name. Give each their own.")
        with st.spinner("Counting"):
            documents = [d for entry in given for d in _documents(*entry, language)]
            table = tabulate(documents, language or None, extra, length)
        _open(table)


def _ask_for_one(number: int | None) -> tuple[str | None, list[tuple[str, bytes]], str]:
    """An author's name, files and pasted text. Without a number, those in question."""
    whose = f"author {number}" if number else "the text in question"
    name = st.text_input(
        f"Author {number}" if number else "In question",
        placeholder=f"Author {number}" if number else "?",
        max_chars=limits.MAX_NAME_LENGTH,
        disabled=number is None,
    )
    files = st.file_uploader(
        f"Files of {whose}",
        accept_multiple_files=True,
        max_upload_size=_FILE_MEGABYTES,
        label_visibility="collapsed",
    )
    pasted = st.text_area(
        f"Paste {whose}",
        placeholder="Or paste here. A line of ===== starts another document.",
        label_visibility="collapsed",
    )
    author = number and (" ".join(name.split()) or f"Author {number}")
    return author or None, [(f.name, f.getvalue()) for f in files], pasted


def _documents(
    author: str | None, files: list[tuple[str, bytes]], pasted: str, language: str
) -> list[Document]:
    found = [Document(name, author, read_text(name, content, language)) for name, content in files]
    pieces = [piece for piece in _SEPARATOR.split(pasted) if piece.strip()]
    for number, piece in enumerate(pieces, 1):
        name = f"{author}, pasted text" if author else "The text in question"
        found.append(Document(name if len(pieces) == 1 else f"{name} {number}", author, piece))
    if author and not found:
        raise InputError(f"There is no text by {author}. Upload a file or paste one.")
    return found


def _open(table: Table) -> None:
    put_on_board(LESSON.scene(**settings_for(table)), own=False)
    close_dialog()
