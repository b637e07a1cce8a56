"""Rows of text cells, which is what the reader of every format gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from scenes.errors import InputError
from scenes.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from scenes.tables.dates import date_readings
from scenes.tables.dialect import Dialect
from scenes.tables.numbers import readings

Kind: TypeAlias = Literal["number", "date", "text"]

ROWS_TO_JUDGE_BY = 100


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    rows: list[Row]
    """Those that are not empty, with their cells trimmed."""
    dialect: Dialect
    """As much of it as the format's reader has found."""
    names: list[str] | None = None
    """Where the format itself names the columns."""
    titles: Sequence[int] = ()
    """Lines that the reader passed over."""
    remarks: Sequence[str] = ()


def kind_of(cell: str) -> Kind:
    return "number" if readings(cell) else "date" if date_readings(cell) else "text"


def could_be_point(cells: Iterable[str]) -> bool:
    kinds = (kind for kind in map(kind_of, cells) if kind != "text")
    return bool(next(kinds, None) and next(kinds, None))


def within_limits(rows: Iterable[Row]) -> list[Row]:
    kept: list[Row] = []
    size = 0
    for line, cells in rows:
        size += len(cells) or 1
        check_extent(len(kept), len(cells), size)
        trimmed = [" ".join(cell.strip("\ufeff\u200b\x1a").split()) for cell in cells]
        if any(trimmed):
            kept.append(Row(line, trimmed))
    return kept


def check_extent(rows: int, columns: int, cells: int) -> None:
    # One row more than the limit is let through, for the header.
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table has more than {limit:,} {what}, which is the limit.")
