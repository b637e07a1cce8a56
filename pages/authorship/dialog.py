"""Upload or paste texts. They are counted in memory, and only the numbers reach the board."""

import re
from typing import Any

import streamlit as st

from pages.authorship import LESSON
from pages.authorship.settings import settings_for
from pages.authorship.texts import limits
from pages.authorship.texts.languages import LANGUAGES
from pages.authorship.texts.reading import read_text
from pages.authorship.texts.table import Table, read_table
from pages.authorship.texts.tabulate import Document, tabulate
from scenes.errors import InputError
from scenes.scene import Scene
from ui.server.markdown import escaped
from ui.site.board_mount import put_on_board
from ui.site.dialogs import close_dialog

_SEPARATOR = re.compile(r"^[ \t]*={5,}[ \t\r]*$", re.MULTILINE)
# Streamlit's MB is 10⁶ bytes, so it is given one more and our own check refuses.
_FILE_MEGABYTES = limits.MAX_TEXT_FILE_BYTES // 2**20 + 1


def show(scene: Scene) -> None:
    st.caption(
        "Give each author two documents or more, and 1,000 words or more; the limit is "
        f"{limits.MAX_CHARACTERS_AN_AUTHOR:,} characters each. Texts are counted in memory and "
        "never written to disk, and stay here until the page is reloaded. Scenes and links carry "
        "only the numbers and the names."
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
        count = st.selectbox("Known authors", range(2, limits.MAX_AUTHORS + 1), **_kept("count"))
        languages = {"": "the likeliest", **LANGUAGES}
        language = st.selectbox(
            "Language", languages, format_func=languages.__getitem__, **_kept("language")
        )
        extra = st.text_input("Also count these words", max_chars=1_000, **_kept("words"))
        length = st.selectbox(
            "Substring length", limits.SUBSTRING_LENGTHS, index=2, **_kept("length")
        )
    numbers = [*range(1, count + 1), None]
    given = []
    for start in range(0, len(numbers), 3):
        for column, number in zip(st.columns(3), numbers[start : start + 3], strict=False):
            with column:
                given.append(_ask_for_one(number))

    with st.container(horizontal=True):
        count_them = st.button("Count the texts", type="primary")
        if scene.settings["texts"] and st.button("Back to the Federalist Papers"):
            put_on_board(LESSON.scene(), "preset")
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
        **_kept(f"name-{number}"),
    )
    files = _ask_for_files(whose)
    pasted = st.text_area(
        f"Paste {whose}",
        placeholder="Or paste here. A line of ===== starts another document.",
        label_visibility="collapsed",
        **_kept(f"pasted-{number}"),
    )
    author = number and (" ".join(name.split()) or f"Author {number}")
    return author or None, files, pasted


def _kept(name: str) -> dict[str, Any]:
    """Makes a widget keep its value while the dialog is closed."""
    return {"key": f"texts-{name}", "persist_state": "session"}


def _ask_for_files(whose: str) -> list[tuple[str, bytes]]:
    """An uploader cannot be filled again, so its files move to a list and a new one is shown."""
    state = st.session_state
    files: dict[str, tuple[str, bytes]] = state.setdefault(f"files of {whose}", {})
    turns = f"uploads of {whose}"
    key = f"{turns} {state.setdefault(turns, 0)}"

    def keep() -> None:
        for upload in state[key]:
            if (file := (upload.name, upload.getvalue())) not in files.values():
                files[upload.file_id] = file
        state[turns] += 1

    def remove(file_id: str) -> None:
        files.pop(file_id, None)

    st.file_uploader(
        f"Files of {whose}",
        accept_multiple_files=True,
        key=key,
        on_change=keep,
        max_upload_size=_FILE_MEGABYTES,
        label_visibility="collapsed",
    )
    with st.container(gap=None, height=160 if len(files) > 5 else "content"):
        for file_id, (name, _) in files.items():
            st.button(
                f"✕ {escaped(name)}",
                key=f"remove-{file_id}",
                help="Remove this file",
                on_click=remove,
                args=[file_id],
                type="tertiary",
            )
    return list(files.values())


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
    put_on_board(LESSON.scene(**settings_for(table)))
    close_dialog()
