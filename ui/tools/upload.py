"""The user's own table: a file or pasted text, its columns and its classes."""

import zlib

import streamlit as st

from scenes.files import check_size, looks_like_json
from scenes.limits import MAX_FILE_BYTES
from scenes.tables.numbers import Decimal
from scenes.tables.points import classes_in, import_points, suggested_columns
from scenes.tables.table import Table, read_table
from teaching.lesson import Lesson
from ui.board_mount import put_on_board
from ui.dialogs import close_dialog
from ui.markdown import escaped
from ui.page_context import PageContext
from ui.tools.opening import chosen_file, open_saved

_DECIMALS: dict[str, Decimal | None] = {"as the table shows": None, "point": ".", "comma": ","}
_MOST_CLASSES_LISTED = 50


def show(page: PageContext) -> None:
    lesson = page.lesson
    content = chosen_file("A table: CSV, TSV, aligned text, .xlsx or LIBSVM’s format")
    if content is None:
        pasted = st.text_area("Or paste it, and press Read", placeholder="x1, x2, label")
        # Leaving the box is what sends its text. The button gives the pointer somewhere to go.
        st.button("Read")
        megabytes = MAX_FILE_BYTES // 2**20
        st.caption(f"Up to {megabytes} MB and {lesson.max_points:,} points, header or not.")
        if not pasted.strip():
            return
        content = check_size(pasted.encode(errors="replace"))
    if looks_like_json(content):
        open_saved(page, content)
    key = f"{lesson.name}-{zlib.crc32(content)}"
    if st.session_state.get("table", ("",))[0] != key:
        st.session_state["table"] = key, read_table(content)
    _choose_and_load(page, st.session_state["table"][1], key)


def _choose_and_load(page: PageContext, table: Table, key: str) -> None:
    lesson = page.lesson
    columns = _columns(lesson, table, key)
    mark, scale, classes = st.columns(3, vertical_alignment="bottom")
    with classes:
        wanted = _classes(lesson, table, columns[2], key) if len(columns) > 2 else None
    decimal = _DECIMALS[mark.selectbox("Decimal mark", _DECIMALS, key=f"{key}-decimal")]
    standardise = scale.checkbox(
        "Standardise both axes",
        help="Mean 0 and deviation 1 on each axis. It changes distances, and so the answer.",
    )
    imported = import_points(table, columns, lesson, wanted, decimal)
    (st.warning if imported.left_out else st.success)(escaped(imported.account()))
    scene = (imported.standardised() if standardise else imported).into(page.lesson.scene())
    if scene.stretch and len(scene.labels):
        st.info("One axis is far longer than the other and will rule all distances. Standardise?")
    if st.button("Put on the board", type="primary"):
        put_on_board(scene)
        close_dialog()


def _columns(lesson: Lesson, table: Table, key: str) -> list[int]:
    suggested = suggested_columns(table, lesson)
    roles = ("Across", "Up", "Class") if lesson.data == "classification" else ("Input", "Target")
    return [
        place.selectbox(
            role,
            range(len(table.names)),
            column,
            format_func=lambda k: f"{k + 1}: {table.names[k]}",
            key=f"{key}-{role}",
        )
        for place, role, column in zip(st.columns(3), roles, suggested, strict=False)
    ]


def _classes(lesson: Lesson, table: Table, column: int, key: str) -> list[str] | None:
    names = classes_in(table, column)[0]
    if not 2 < len(names) <= _MOST_CLASSES_LISTED:
        return None
    return st.multiselect(
        "Classes to compare",
        names,
        names[: lesson.classes],
        max_selections=lesson.classes,
        key=f"{key}-classes-{column}",
    )
