"""Workbooks: .xlsx, .xls and .ods."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from scenes.errors import InputError
from scenes.tables.dialect import Dialect, named_sheet
from scenes.tables.numbers import as_cell
from scenes.tables.rows import ROWS_TO_JUDGE_BY, Grid, NoPoints, Row, could_be_point, within_limits
from scenes.tables.workbook_xml import Merge, survey

_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_NO_VALUES = (
    "The workbook has formulas that were saved without their values, and read as empty or 0. "
    "Open it in a spreadsheet, recalculate and save it."
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP, _XLS))


def sheet_names(content: bytes) -> list[str]:
    with _opened(content) as (book, _, _):
        return book.sheet_names


def read_workbook(content: bytes, wanted: str | None, values: int) -> Grid:
    """The wanted sheet, or else the first visible one that has rows of `values` numbers."""
    with _opened(content) as (book, merges, remarks):
        visible = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        for name in [named_sheet(book.sheet_names, wanted)] if wanted else visible:
            sheet = book.get_sheet_by_name(name)
            rows = within_limits(_rows(sheet, sheet.merged_cell_ranges or merges.get(name, [])))
            if wanted or any(could_be_point(row.cells, values) for row in rows[:ROWS_TO_JUDGE_BY]):
                return Grid(rows, Dialect(sheet=name), remarks=remarks)
    needed = "a column" if values == 1 else "two columns"
    raise NoPoints(" ".join([f"No visible sheet has {needed} of numbers.", *remarks]))


@contextmanager
def _opened(content: bytes) -> Iterator[tuple[CalamineWorkbook, dict[str, list[Merge]], list[str]]]:
    try:
        merges, uncalculated = survey(content) if content.startswith(_ZIP) else ({}, False)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as book:
            yield book, merges, [_NO_VALUES] * uncalculated
    except (InputError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise InputError("The workbook has a password. Save it without one.") from None
    except BaseException:  # A damaged file can make the reader panic, which is no Exception.
        raise InputError(
            "This is not a readable .xlsx, .xls or .ods workbook. Save it as .xlsx or CSV."
        ) from None


def _rows(sheet: CalamineSheet, merges: list[Merge]) -> Iterator[Row]:
    values, (top, left) = sheet.to_python(), sheet.start or (0, 0)
    room = sheet.height * sheet.width
    # A cell merged downwards holds for each of its rows.
    for (first, column), (last, _) in merges:
        if room > 0 and first >= top and 0 <= column - left < sheet.width:
            merged = values[first - top : last - top + 1]
            room -= len(merged)
            for row in merged:
                row[column - left] = merged[0][column - left]
    for line, row in enumerate(values, top + 1):
        if row.count("") < len(row):
            end = next(k for k in range(len(row), 0, -1) if row[k - 1] != "")
            yield Row(line, list(map(as_cell, row[:end])))
