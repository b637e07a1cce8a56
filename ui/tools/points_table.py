"""The points as a table to type in, beside what the solution says of each."""

import zlib
from dataclasses import replace

import numpy as np
import streamlit as st

from figures.text import plain
from scenes.errors import InputError
from scenes.limits import MAX_COORDINATE
from scenes.scene import CLASS_LABELS, Scene
from scenes.tables.writing import as_csv
from scenes.transforms import standardised
from scenes.validation import check_count
from teaching.answer import latest_answer
from teaching.lesson import Lesson
from ui.board_mount import put_on_board
from ui.dialogs import close_dialog
from ui.tools.desk import Desk


def show(desk: Desk) -> None:
    lesson, scene = desk.shown()
    solution = {plain(name): list(c) for name, c in latest_answer(lesson, scene).table.items()}
    typing, reading = st.columns([2, 3])
    with reading:
        st.caption("The solution, point by point")
        numbered = {"point": np.arange(len(scene.points)) + 1, **_columns(lesson, scene)}
        st.dataframe(numbered | solution, height=350, hide_index=True, placeholder="")
        with st.container(horizontal=True):
            for label, name, more in (("Points", "points", {}), ("Solution", "solution", solution)):
                content = as_csv(scene, more)
                st.download_button(f"{label} as CSV", content, f"{name}.csv", on_click="ignore")
    with typing:
        st.caption("Type in a cell, or add a row at the end")
        _editor(lesson, scene, usable=lesson is desk.lesson)


def _columns(lesson: Lesson, scene: Scene) -> dict[str, object]:
    """Under fixed names: the grid's own download would not keep a user's names inert."""
    x, y = scene.points.T
    if lesson.data == "regression":
        return {"x": x, "t": y}
    return {"x1": x, "x2": y, "label": scene.labels}


def _editor(lesson: Lesson, scene: Scene, usable: bool) -> None:
    import pandas as pd  # Slow to load, and not needed before a table is opened.

    coordinate = st.column_config.NumberColumn(
        min_value=-MAX_COORDINATE, max_value=MAX_COORDINATE, format="plain"
    )
    label = st.column_config.SelectboxColumn(options=CLASS_LABELS[: lesson.classes], default=1)
    columns = _columns(lesson, scene)
    edited = st.data_editor(
        pd.DataFrame(columns),
        column_config={name: label if name == "label" else coordinate for name in columns},
        num_rows="dynamic",
        hide_index=True,
        height=350,
        placeholder="",
        key=f"points-{zlib.crc32(scene.key())}",
    )
    with st.container(horizontal=True):
        as_typed = st.button("Put on the board", type="primary", disabled=not usable)
        standardise = st.button(
            "Standardise",
            help="Put them on the board with mean 0 and standard deviation 1 on each axis",
            disabled=not usable or len(scene.points) == 0,
        )
    if not (as_typed or standardise):
        return
    rows = edited.dropna(how="all", subset=list(columns)[:2]).to_numpy(float, na_value=np.nan)
    if len(unfinished := np.flatnonzero(np.isnan(rows).any(axis=1))):
        raise InputError(
            f"Row {unfinished[0] + 1} has an empty cell. Fill it in or delete the row."
        )
    check_count(len(rows), lesson.max_points)
    points, labels = rows[:, :2], rows[:, 2:].ravel().astype(np.int64)
    if standardise and len(points):
        put_on_board(standardised(replace(scene, points=points, labels=labels)))
    else:
        put_on_board(replace(scene, points=points, labels=labels, ranges=None))
    close_dialog()
