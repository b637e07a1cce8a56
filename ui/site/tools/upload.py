"""The user's own table: a file or pasted text, how it is read, its columns and its classes."""

import zlib
from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any, TypeVar

import streamlit as st

from scenes.errors import InputError
from scenes.files import check_size, looks_like_json
from scenes.limits import MAX_FILE_BYTES
from scenes.scene import Scene
from scenes.tables.classes import classes_in, saved_names
from scenes.tables.columns import suggested_columns
from scenes.tables.dialect import (
    CODE_PAGES,
    DATE_STYLES,
    DECIMALS,
    SEPARATORS,
    Dialect,
    code_page_title,
)
from scenes.tables.formats import sheet_names
from scenes.tables.points import Imported, import_points
from scenes.tables.rows import ROWS_TO_JUDGE_BY
from scenes.tables.table import Table, read_table
from scenes.transforms import sampled, standardised
from teaching.lesson import Lesson
from ui.server.markdown import escaped
from ui.site.board_mount import put_on_board
from ui.site.dialogs import close_dialog
from ui.site.page_context import PageContext
from ui.site.tools.opening import chosen_file, open_saved

Kept = TypeVar("Kept")

_FORMATS = "CSV, TSV, aligned text, .xlsx, .xls, .ods, .mat, .npy, .npz, JSON, ARFF or LIBSVM"
_MOST_CLASSES_LISTED = 50
_ROWS_SHOWN, _COLUMNS_SHOWN = 4, 20
_HEADERS = {0: "none"} | {line: f"line {line}" for line in range(1, ROWS_TO_JUDGE_BY + 1)}


def show(page: PageContext) -> None:
    content = chosen_file(f"A table: {_FORMATS}")
    if content is None:
        pasted = st.text_area("Or paste it, and press Read", placeholder="x1, x2, label")
        # Leaving the box is what sends its text. The button gives the pointer somewhere to go.
        st.button("Read")
        if not pasted.strip():
            st.caption(f"Up to {MAX_FILE_BYTES // 2**20} MB, with a header or without.")
            return
        content, key = check_size(pasted.encode(errors="replace")), _key_of_paste(pasted)
    else:
        key = f"file-{zlib.crc32(content)}"
    if looks_like_json(content):
        open_saved(page, content)
    chosen = Dialect(**{f.name: st.session_state.get(f"{key}-{f.name}") for f in fields(Dialect)})
    sheets = _remembered("sheets", content, lambda: sheet_names(content))
    # The menus stand first but are drawn last: they show what was found, and answer a refusal.
    menus, refusal, choices = st.container(), st.empty(), st.container()
    found, table, imported = chosen, None, None
    try:
        table = _remembered("table", (content, chosen), lambda: read_table(content, chosen))
        found = table.dialect
        with choices:
            imported = _choose_points(page.lesson, table, key)
        found = imported.dialect
    except InputError as error:
        refusal.error(escaped(str(error)))
    with menus:
        _dialect_menus(key, chosen, found, sheets, table)
    # page.css keeps this in sight.
    with st.container(key="outcome", gap="xsmall"):
        if imported:
            doubts = imported.left_out or imported.remarks
            (st.warning if doubts else st.success)(escaped(imported.account()))
        _offer(page, imported.into(page.lesson.scene()) if imported else None)


def _key_of_paste(text: str) -> str:
    """Choices outlast an edit, and not another table, which has other first and last rows."""
    lines = text.strip().splitlines()
    # Two tables may well have the same header.
    rows = lines[1:] or lines
    ends = {rows[0], rows[-1]}
    count, earlier = st.session_state.get("paste", (0, ends))
    if not ends & earlier:
        count += 1
    st.session_state["paste"] = count, ends
    return f"pasted-{count}"


def _remembered(name: str, key: object, make: Callable[[], Kept]) -> Kept:
    if st.session_state.get(name, (None,))[0] != key:
        st.session_state[name] = key, make()
    return st.session_state[name][1]


def _dialect_menus(
    key: str, chosen: Dialect, found: Dialect, sheets: list[str], table: Table | None
) -> None:
    menus: dict[str, tuple[str, Mapping[Any, str]]] = {}
    if sheets:
        menus["sheet"] = "Sheet", {name: name for name in sheets}
    else:
        menus["separator"] = "Separator", {name: name for name in SEPARATORS}
    menus["decimal"] = "Decimal mark", DECIMALS
    if not table or found.header is not None:
        menus["header"] = "Header", _HEADERS
    # Unicode needs no code page. A choice keeps its menu, so that it can be taken back.
    if found.code_page or chosen.code_page or not (table or sheets):
        menus["code_page"] = "Code page", {name: code_page_title(name) for name in CODE_PAGES}
    if table and "date" in table.kinds:
        menus["dates"] = "Dates", DATE_STYLES
    for place, (name, (label, options)) in zip(st.columns(len(menus)), menus.items(), strict=True):
        used = getattr(found, name)
        place.selectbox(
            label,
            options,
            None,
            options.__getitem__,
            f"{key}-{name}",
            placeholder=options.get(used, used or "–"),
        )


def _choose_points(lesson: Lesson, table: Table, key: str) -> Imported:
    cells, points = st.columns([3, 2])
    with cells:
        st.caption("The first rows")
        rows = [(line, cells[:_COLUMNS_SHOWN]) for line, cells in table.rows[:_ROWS_SHOWN]]
        _preview(table.names[:_COLUMNS_SHOWN], rows)
    key = f"{key}-{lesson.name}-{zlib.crc32(repr(table.names).encode())}"
    columns, wanted = _columns_and_classes(lesson, table, key)
    imported = import_points(table, columns, lesson, wanted)
    scene = imported.into(lesson.scene())
    with points:
        st.caption("The first points")
        _preview_points(table, columns, imported, scene)
    return imported


def _offer(page: PageContext, scene: Scene | None) -> None:
    """It is drawn without a scene too, since a tick box that is not drawn forgets its tick."""
    count, limit = len(scene.points) if scene else 0, page.lesson.max_points
    most = max(lesson.max_points for lesson in page.lessons.values())
    if count > limit:
        st.info(_about_the_sample(count, limit, most))
    if scene and scene.stretch and len(scene.labels):
        st.info("One axis is far longer than the other and will rule all distances. Standardise?")
    with st.container(horizontal=True, vertical_alignment="center"):
        what = f"an even sample of {limit:,} " if count > limit else ""
        put = st.button(f"Put {what}on the board", key="put", type="primary", disabled=not scene)
        standardise = st.checkbox(
            "Standardise both axes",
            key="standardise",
            help="Mean 0 and deviation 1 on each axis. It changes distances, and so the answer.",
        )
    if put and scene:
        kept = sampled(scene, most)
        kept = standardised(kept) if standardise else kept
        # The board keeps all these points, and shows a sample where they are too many.
        put_on_board(
            kept, "sample" if len(kept.points) > limit else "own", count if count > most else None
        )
        close_dialog()


def _about_the_sample(count: int, limit: int, most: int) -> str:
    shown = f"This lesson takes {limit:,} points, so it shows an even sample."
    if count <= most:
        return f"{shown} All {count:,} are kept, for the lessons that take more."
    cut = (
        f"No lesson takes more than {most:,} points, so an even sample of {most:,} is kept, "
        f"and the other {count - most:,} rows are not loaded."
    )
    return f"{shown} {cut}" if limit < most else cut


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
    classes, saved = classes_in(table.cells(columns[2])), saved_names(table, columns[2])
    offered = classes.names + classes.doubtful
    plain = len(offered) <= 2 and not classes.doubtful and not classes.stand_in
    if plain or len(offered) > _MOST_CLASSES_LISTED:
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
