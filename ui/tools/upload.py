"""The user's own table: a file or pasted text, how it is read, its columns and its classes."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

import streamlit as st

from scenes.errors import InputError
from scenes.files import check_size, looks_like_json
from scenes.limits import MAX_FILE_BYTES
from scenes.scene import Scene
from scenes.tables.classes import classes_in, saved_names
from scenes.tables.columns import suggested_columns
from scenes.tables.dialect import CODE_PAGES, DATE_ORDERS, DECIMALS, SEPARATORS, Dialect
from scenes.tables.points import Imported, import_points
from scenes.tables.rows import ROWS_TO_JUDGE_BY
from scenes.tables.table import Table, read_table
from scenes.tables.workbooks import is_workbook, sheet_names
from scenes.transforms import sampled, standardised
from teaching.lesson import Lesson
from ui.board_mount import put_on_board
from ui.dialogs import close_dialog
from ui.markdown import escaped
from ui.page_context import PageContext
from ui.tools.opening import chosen_file, open_saved

Kept = TypeVar("Kept")

_MOST_CLASSES_LISTED = 50
_ROWS_SHOWN, _COLUMNS_SHOWN = 4, 20
_HEADERS = {0: "none"} | {line: f"line {line}" for line in range(1, ROWS_TO_JUDGE_BY + 1)}


def show(page: PageContext) -> None:
    content = chosen_file("A table: CSV, TSV, aligned text, .xlsx, .xls, .ods, ARFF or LIBSVM")
    # Choices outlast an edit of pasted text, and not a change of file.
    key = "pasted" if content is None else f"file-{zlib.crc32(content)}"
    if content is None:
        pasted = st.text_area("Or paste it, and press Read", placeholder="x1, x2, label")
        # Leaving the box is what sends its text. The button gives the pointer somewhere to go.
        st.button("Read")
        if not pasted.strip():
            st.caption(f"Up to {MAX_FILE_BYTES // 2**20} MB, with a header or without.")
            return
        content = check_size(pasted.encode(errors="replace"))
    if looks_like_json(content):
        open_saved(page, content)
    found = Dialect(**{f.name: st.session_state.get(f"{key}-{f.name}") for f in fields(Dialect)})
    sheets = _remembered(
        "sheets", content, lambda: sheet_names(content) if is_workbook(content) else []
    )
    # The menus stand first but are drawn last: they show what was found, and answer a refusal.
    menus, refusal, table = st.container(), st.empty(), None
    try:
        table = _remembered("table", (content, found), lambda: read_table(content, found))
        found = table.dialect
        found = _choose_and_load(page, table, key)
    except InputError as error:
        refusal.error(escaped(str(error)))
    with menus:
        _dialect_menus(key, found, sheets, table)


def _remembered(name: str, key: object, make: Callable[[], Kept]) -> Kept:
    if st.session_state.get(name, (None,))[0] != key:
        st.session_state[name] = key, make()
    return st.session_state[name][1]


def _dialect_menus(key: str, found: Dialect, sheets: list[str], table: Table | None) -> None:
    menus: dict[str, tuple[str, Mapping[Any, str]]] = {}
    if sheets:
        menus["sheet"] = "Sheet", {name: name for name in sheets}
    else:
        menus["separator"] = "Separator", {name: name for name in SEPARATORS}
    menus["decimal"] = "Decimal mark", DECIMALS
    if not table or found.header is not None:
        menus["header"] = "Header", _HEADERS
    if not sheets:
        pages = {name: f"{name}, {script}" for name, script in CODE_PAGES.items()}
        menus["code_page"] = "Code page, if not Unicode", pages
    if table and "date" in table.kinds:
        menus["dates"] = "Dates", DATE_ORDERS
    found = replace(found, code_page=found.code_page or "cp1252")
    for place, (name, (label, options)) in zip(st.columns(len(menus)), menus.items(), strict=True):
        place.selectbox(
            label,
            options,
            None,
            options.__getitem__,
            f"{key}-{name}",
            placeholder=options.get(getattr(found, name), "–"),
        )


def _choose_and_load(page: PageContext, table: Table, key: str) -> Dialect:
    lesson = page.lesson
    cells, points = st.columns([3, 2])
    with cells:
        st.caption("The first rows")
        rows = [(line, cells[:_COLUMNS_SHOWN]) for line, cells in table.rows[:_ROWS_SHOWN]]
        _preview(table.names[:_COLUMNS_SHOWN], rows)
    key = f"{key}-{lesson.name}-{zlib.crc32(repr(table.names).encode())}"
    columns, wanted = _columns_and_classes(lesson, table, key)
    imported = import_points(table, columns, lesson, wanted)
    scene = imported.into(page.lesson.scene())
    with points:
        st.caption("The first points")
        _preview_points(table, columns, imported, scene)
    doubts = imported.left_out or imported.remarks
    (st.warning if doubts else st.success)(escaped(imported.account()))
    _offer(scene, lesson.max_points)
    return imported.dialect


def _offer(scene: Scene, limit: int) -> None:
    crowded = len(scene.points) > limit
    if crowded:
        st.info(f"This lesson takes {limit:,} points. An even sample keeps each class’s share.")
    if scene.stretch and len(scene.labels):
        st.info("One axis is far longer than the other and will rule all distances. Standardise?")
    with st.container(horizontal=True, vertical_alignment="center"):
        what = f"an even sample of {limit:,} " * crowded
        put = st.button(f"Put {what}on the board", type="primary")
        standardise = st.checkbox(
            "Standardise both axes",
            help="Mean 0 and deviation 1 on each axis. It changes distances, and so the answer.",
        )
    if put:
        scene = sampled(scene, limit)
        put_on_board(standardised(scene) if standardise else scene)
        close_dialog()


def _preview_points(table: Table, columns: list[int], imported: Imported, scene: Scene) -> None:
    rows = [
        (
            line,
            [
                *(f"{x:.10g}" for x in scene.points[i]),
                *map(scene.class_name, scene.labels[i : i + 1]),
            ][: len(columns)],
        )
        for i, line in enumerate(imported.lines[:_ROWS_SHOWN])
    ]
    _preview([table.names[k] for k in columns], rows)


def _preview(names: list[str], rows: list[tuple[int, list[str]]]) -> None:
    import pandas as pd  # Slow to load, and not needed before a table is read.

    # Joiners of no width keep equal names apart, which a data frame needs.
    header = [escaped(name) + "\u2060" * names[:k].count(name) for k, name in enumerate(names)]
    cells = [[escaped(cell[:40]) for cell in row] for _, row in rows]
    st.table(pd.DataFrame(cells, [f"line\u00a0{line}" for line, _ in rows], header))


def _columns_and_classes(
    lesson: Lesson, table: Table, key: str
) -> tuple[list[int], list[str] | None]:
    roles = ("Across", "Up", "Class") if lesson.data == "classification" else ("Input", "Target")
    *places, last = st.columns(4)
    names = {k: f"{k + 1}: {name}" for k, name in enumerate(table.names)}
    columns = []
    suggested = [*suggested_columns(table, lesson), -1]
    for place, role, column in zip(places, roles, suggested, strict=False):
        options = names | {-1: "none"} if role == "Class" and not lesson.needs_labels else names
        index = list(options).index(column)
        columns.append(place.selectbox(role, options, index, options.__getitem__, f"{key}-{role}"))
    if len(columns) == 2 or columns[2] == -1:
        return columns[:2], None
    classes, saved = classes_in(table, columns[2]), saved_names(table, columns[2])
    offered = classes.names + classes.doubtful
    if len(offered) > _MOST_CLASSES_LISTED or (len(offered) <= 2 and not classes.doubtful):
        return columns, None
    default = classes.names[: lesson.classes]
    wanted = last.multiselect(
        "Classes to compare",
        offered,
        default,
        lambda name: saved.get(name, name),
        f"{key}-classes-{columns[2]}-{zlib.crc32(repr(offered).encode())}",
        max_selections=lesson.classes,
    )
    return columns, None if wanted == classes.names else wanted
