"""Text whose columns stand under each other. A blank cell shows only by where the others stand."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

from scenes.tables.rows import ROWS_TO_JUDGE_BY, Row, common_width, could_be_point, kind_of

Span: TypeAlias = tuple[int, int]
"""The first place in a line that a cell takes, and the place after its last."""

_CELL = re.compile(r'"[^"]*"|\S+')
# It may stand before the names, and is no column.
_COMMENT_SIGN = re.compile(r"^(\s*)[#%](?=\s)")


def with_blank_cells(rows: list[Row], lines: Sequence[str]) -> tuple[list[Row], list[int]]:
    """Rows that were cut at spaces, each cell in its column. And the lines where that is unsure."""
    points = [row for row in rows[:ROWS_TO_JUDGE_BY] if could_be_point(row.cells)]
    if not points:
        return rows, []
    lines = [_COMMENT_SIGN.sub(r"\1 ", line) for line in lines]
    full = _full_rows(rows, points, lines)
    short = [
        row for row in rows if len(row.cells) < len(full[0].cells) and _value_count(row.cells) > 0
    ]
    if not short:
        return rows, []
    # All the rows count here, since later numbers may be wider.
    alike = [
        row for row in rows if len(row.cells) == len(full[0].cells) and row.line > full[0].line
    ]
    columns = _columns([full[0], *alike], lines) or _columns(full, lines)
    placed = {row.line: _placed(row, lines, columns) for row in short}
    width = common_width([row.cells for row in points])
    values = max(_value_count(row.cells) for row in points if len(row.cells) == width)
    # A row that lacks only words, such as a note at its end, has all its numbers in place.
    unsure = [
        row.line
        for row in short
        if not placed[row.line] and len(row.cells) < width and _value_count(row.cells) < values
    ]
    return [Row(line, placed.get(line) or cells) for line, cells in rows], unsure


def _full_rows(rows: list[Row], points: list[Row], lines: Sequence[str]) -> list[Row]:
    """Some of the first rows, which have a cell in every column."""
    width = common_width([row.cells for row in points])
    most = max(len(row.cells) for row in points)
    above = [row for row in rows[:ROWS_TO_JUDGE_BY] if row.line < points[0].line][-1:]
    for line, cells in above:
        header = Row(line, cells[1:] if cells[0] in ("#", "%") else cells)
        # Single spaces may stand within a name, so they show no column.
        gaps = [b[0] - a[1] for a, b in pairwise(_spans(header, lines))]
        if len(header.cells) > most and min(gaps, default=0) > 1:
            return [header]
    longest = [row for row in points if len(row.cells) == most]
    if len(set(map(_value_count, (row.cells for row in points)))) > 1 and _columns(longest, lines):
        return longest
    return [row for row in points if len(row.cells) == width]


def _columns(full: list[Row], lines: Sequence[str]) -> list[Span]:
    """Where each column stands. Empty if they overlap, so that the text is not aligned."""
    by_column = zip(*filter(None, (_spans(row, lines) for row in full)), strict=True)
    columns = [(min(s for s, _ in spans), max(e for _, e in spans)) for spans in by_column]
    return columns if all(a[1] < b[0] for a, b in pairwise(columns)) else []


def _placed(row: Row, lines: Sequence[str], columns: list[Span]) -> list[str]:
    """Its cells with the blank ones, or nothing unless each cell stands in a column of its own."""
    cells: list[str] = []
    previous_end = 0
    for cell, (start, end) in zip(row.cells, _spans(row, lines), strict=False):
        column = bisect_right(columns, start, key=lambda span: span[1])
        touched = [k for k, (left, _) in enumerate(columns[column : column + 2]) if left < end]
        if touched != [0] or column < len(cells):
            return []
        # One space has no room for a blank cell, wherever it happens to stand.
        if column > len(cells) and start - previous_end < 2:
            return []
        cells += [""] * (column - len(cells)) + [cell]
        previous_end = end
    return cells


def _spans(row: Row, lines: Sequence[str]) -> list[Span]:
    spans = [match.span() for match in _CELL.finditer(lines[row.line - 1].expandtabs())]
    return spans if len(spans) == len(row.cells) else []


def _value_count(cells: list[str]) -> int:
    return sum(kind_of(cell) != "text" for cell in cells)
