"""A table: its header found, its titles passed over, and its columns read as numbers."""

import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from scenes.errors import InputError, quoted
from scenes.limits import MAX_NAME_LENGTH
from scenes.tables.numbers import Decimal, decimal_marks, is_missing, readings
from scenes.tables.rows import Row, read_rows

_ROWS_TO_JUDGE_BY = 100


@dataclass(frozen=True)
class Table:
    names: list[str]
    has_header: bool
    numeric: list[bool]
    rows: list[Row]
    """Each as long as `names`."""
    overlong: list[int]
    """The lines left out for having more cells than there are columns."""

    def cells(self, column: int) -> list[str]:
        return [row.cells[column] for row in self.rows]

    def column(self, wanted: str) -> int:
        """By name, without regard to case, or by number from 1."""
        names = [folded(name) for name in self.names]
        wanted = folded(" ".join(wanted.split()))
        if names.count(wanted) > 1:
            raise InputError(f"Several columns are called {quoted(wanted)}. Give its number.")
        if wanted in names:
            return names.index(wanted)
        if wanted in [str(number + 1) for number in range(len(names))]:
            return int(wanted) - 1
        raise InputError(f"There is no column {quoted(wanted)}. The columns are {self.listing()}.")

    def listing(self) -> str:
        return ", ".join(map(quoted, self.names[:15])) + (", …" if len(self.names) > 15 else "")

    def numbers(self, column: int, decimal: Decimal | None = None) -> Array:
        """NaN where a cell is no number. 1,234 is read as the rest of the table suggests."""
        cells = self.cells(column)
        found = [readings(cell) for cell in cells]
        unsure = [i for i, values in enumerate(found) if len(set(values.values())) > 1]
        if unsure and decimal is None:
            sample = (cell for row in self.rows[:_ROWS_TO_JUDGE_BY] for cell in row.cells[:50])
            marks = decimal_marks(cells) or decimal_marks(sample)
            if not marks and not any("," in cells[i] for i in unsure):
                marks = {"."}
            if len(marks) != 1:
                line, cell = self.rows[unsure[0]].line, cells[unsure[0]]
                either = " or ".join(f"{value:g}" for value in found[unsure[0]].values())
                raise InputError(
                    f"On line {line}, {quoted(cell)} may be {either}. Choose the decimal mark."
                )
            decimal = marks.pop()
        mark: Decimal = decimal or "."
        return np.array([values.get(mark, next(iter(values.values()), np.nan)) for values in found])


def folded(name: str) -> str:
    """Equal for names that differ only in case, or in how their letters are encoded."""
    return unicodedata.normalize("NFKD", name).casefold()


def read_table(content: bytes) -> Table:
    rows = read_rows(content)
    if not rows:
        raise InputError("The file is empty.")
    sample = rows[:_ROWS_TO_JUDGE_BY]
    body = [row.cells for row in sample if sum(bool(readings(c)) for c in row.cells) > 1]
    if not body:
        raise InputError("No row has two numbers, so the table holds no points.")
    lengths = Counter(map(len, body))
    # A workbook's rows end at their last filled cell, so the longest common length counts.
    width = max(length for length, count in lengths.items() if 4 * count >= max(lengths.values()))
    numeric = [_mostly_numbers([row[k] for row in body if k < len(row)]) for k in range(width)]
    header, rows = _split_off_header(rows, numeric)

    names = _padded(header or [], width)
    overlong = [row.line for row in rows if any(row.cells[width:])]
    rows = [Row(line, _padded(cells, width)) for line, cells in rows if not any(cells[width:])]
    kept = [k for k in range(width) if any(row.cells[k] for row in rows)]
    if header and not names[0] and len(kept) > 2 and _counts_rows([row.cells[0] for row in rows]):
        kept.remove(0)
    return Table(
        [names[k][:MAX_NAME_LENGTH] or f"column {place}" for place, k in enumerate(kept, 1)],
        header is not None,
        [numeric[k] for k in kept],
        [Row(line, [cells[k] for k in kept]) for line, cells in rows],
        overlong,
    )


def _padded(cells: list[str], width: int) -> list[str]:
    return (cells + [""] * width)[:width]


def _mostly_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(bool(readings(cell)) for cell in filled) > len(filled)


def _counts_rows(cells: list[str]) -> bool:
    """Whether this is the unnamed index that R and pandas write."""
    return all(cell.isdecimal() for cell in cells) and len(set(cells)) == len(cells)


def _split_off_header(rows: list[Row], numeric: list[bool]) -> tuple[list[str] | None, list[Row]]:
    width = len(numeric)

    def tally(row: Row) -> tuple[int, int]:
        """Numbers and words in the columns of numbers."""
        cells = [c for c, wanted in zip(row.cells, numeric, strict=False) if wanted]
        numbers = sum(bool(readings(cell)) for cell in cells)
        return numbers, sum(not is_missing(cell) for cell in cells) - numbers

    tallies = [tally(row) for row in rows[:_ROWS_TO_JUDGE_BY]]
    first = next((i for i, (numbers, words) in enumerate(tallies) if numbers > 1 and not words), 0)
    filled = [sum(map(bool, _without_comment_sign(row.cells))) for row in rows[:first]]
    candidates = [
        i
        for i, (numbers, words) in enumerate(tallies[:first])
        if words > numbers and max(2, width - 2) <= filled[i] <= width
    ]
    if not candidates:
        return None, rows[next((i for i in range(first) if tallies[i][0] > 1), first) :]
    at = max(candidates, key=lambda i: (filled[i], i))
    header = _without_comment_sign(rows[at].cells)
    # R leaves its column of row names out of the header.
    if len(header) == width - 1 and _counts_rows([row.cells[0] for row in rows[first:]]):
        header = ["", *header]
    return header, rows[at + 1 :]


def _without_comment_sign(cells: list[str]) -> list[str]:
    return cells[1:] if cells[0] == "#" else [cells[0].removeprefix("# "), *cells[1:]]
