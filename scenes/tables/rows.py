"""From a file's bytes to rows of text cells, whatever separates them."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from scenes.errors import InputError, quoted
from scenes.files import as_text, check_size
from scenes.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_WORKBOOK_BYTES
from scenes.tables.numbers import readings

# In order of preference. A comma comes last, since it may be a decimal mark.
_SEPARATORS = ("\t", ";", "|", " ", ",")
_SPARSE_LINE = re.compile(r"\s*[-+]?[\d.]+\s+(qid:\d+\s+)?\d+:[-+.\deE]+(\s+\d+:\S+)*\s*")
_LINES_TO_JUDGE_BY = 60


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(content: bytes) -> list[Row]:
    """The rows that are not empty, with their cells trimmed."""
    if check_size(content).startswith(b"PK\x03\x04"):
        return _workbook_rows(content)
    lines = io.StringIO(as_text(content), newline=None)
    opening = list(islice((line for line in lines if line.strip()), _LINES_TO_JUDGE_BY))
    opening = [line[:20_000] for line in opening]
    lines.seek(0)
    if 2 * sum(bool(_SPARSE_LINE.fullmatch(_uncommented(s))) for s in opening) >= len(opening) > 0:
        return _sparse_rows(lines)
    separator = max(_SEPARATORS, key=lambda separator: _numbers_found(opening, separator))
    try:
        return _within_limits(_split(lines, separator))
    except csv.Error:
        raise InputError("A cell is far too long. Is a quotation mark left open?") from None


def _split(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    for cells in reader:
        if sum(cell.count("\n") for cell in cells) > 3:
            raise InputError(f"A quotation mark on line {start} is not closed.")
        yield Row(start, cells)
        start = reader.line_num + 1


def _numbers_found(lines: list[str], separator: str) -> int:
    """How many numbers this separator finds in the rows of the commonest length."""
    counts: Counter[int] = Counter()
    for line in lines:
        for _, cells in _split([line], separator):
            if len(cells) > 1:
                counts[len(cells)] += sum(bool(readings(cell)) for cell in cells[:50])
    return max(counts.values(), default=-1)


def _within_limits(rows: Iterable[Row]) -> list[Row]:
    kept: list[Row] = []
    size = 0
    for line, cells in rows:
        size += len(cells) or 1
        _check_extent(len(kept), len(cells), size)
        trimmed = [" ".join(cell.strip("\ufeff\u200b\x1a").split()) for cell in cells]
        if any(trimmed):
            kept.append(Row(line, trimmed))
    return kept


def _check_extent(rows: int, columns: int, cells: int) -> None:
    # One row more than the limit is let through, for the header.
    for count, limit, what in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (cells, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise InputError(f"The table has more than {limit:,} {what}, which is the limit.")


def _uncommented(line: str) -> str:
    return line.partition("#")[0]


def _sparse_rows(lines: Iterable[str]) -> list[Row]:
    """LIBSVM's format: a label, then index:value for each feature that is not 0."""
    records: list[tuple[int, str, dict[int, str]]] = []
    for number, line in enumerate(lines, 1):
        label, *entries = _uncommented(line).split() or [""]
        if not label or (not records and not readings(label)):
            continue
        _check_extent(len(records) + 1, len(entries), 0)
        pairs = [entry.partition(":") for entry in entries if not entry.startswith("qid:")]
        for index, colon, value in pairs:
            if not (colon and index.isdecimal() and len(index) < 10):
                entry = quoted(index + colon + value)
                raise InputError(f"Line {number} has {entry} where index:value should be.")
        records.append((number, label, {int(index): value for index, _, value in pairs}))
    indices = sorted({index for _, _, features in records for index in features})
    _check_extent(len(records), len(indices), len(records) * len(indices))
    header = Row(0, [*(f"feature {index}" for index in indices), "label"])
    return [header] + [
        Row(number, [*(features.get(index, "0") for index in indices), label])
        for number, label, features in records
    ]


def _workbook_rows(content: bytes) -> list[Row]:
    """The first sheet that has numbers."""
    import openpyxl  # Slow to load, and seldom needed.

    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist())
        if unpacked > MAX_UNPACKED_WORKBOOK_BYTES:
            limit = MAX_UNPACKED_WORKBOOK_BYTES // 2**20
            raise InputError(f"Unpacked, the workbook is over the limit of {limit} MB.")
        for sheet in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True):
            sheet.reset_dimensions()
            values = enumerate(sheet.iter_rows(values_only=True), 1)
            rows = _within_limits(Row(line, list(map(_cell_text, row))) for line, row in values)
            opening = rows[:_LINES_TO_JUDGE_BY]
            if any(sum(bool(readings(cell)) for cell in row.cells) > 1 for row in opening):
                return rows
    except InputError:
        raise
    except Exception:  # openpyxl has no one exception for a file that is not its own.
        raise InputError(
            "This is not a readable .xlsx workbook. Save it as .xlsx or CSV."
        ) from None
    raise InputError("No sheet of the workbook has two columns of numbers.")


def _cell_text(value: object) -> str:
    # With an exponent and 17 digits, a true number can never be taken for grouped thousands.
    return "" if value is None else f"{value:.16e}" if isinstance(value, float) else str(value)
