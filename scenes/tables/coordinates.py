"""Two columns as coordinates. What could be read in two ways is asked, or at least told."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from geometry.arrays import Array
from scenes.errors import quoted
from scenes.tables.dates import date_readings
from scenes.tables.dialect import DATE_ORDERS, ChoiceNeeded, DateOrder, Dialect
from scenes.tables.numbers import Decimal, decimal_marks, readings
from scenes.tables.rows import ROWS_TO_JUDGE_BY
from scenes.tables.table import Table

Way = TypeVar("Way", Decimal, DateOrder)


def coordinates(table: Table, axes: Sequence[int]) -> tuple[Array, Dialect, list[str]]:
    """(n, 2), with NaN where a cell has no value; the dialect that gave them; and remarks."""
    columns, dialect, remarks = [], table.dialect, []
    for column in axes:
        cells = table.cells(column)
        if table.kinds[column] == "date":
            dates = [date_readings(cell) for cell in cells]
            order = table.dialect.dates or _date_order(table, column, dates)
            columns.append([found.get(order or "dmy", np.nan) for found in dates])
            dialect = replace(dialect, dates=order or dialect.dates)
            continue
        numbers = [readings(cell) for cell in cells]
        mark = table.dialect.decimal
        if not mark:
            mark, doubts = _decimal_mark(table, column, axes, numbers)
            remarks += doubts
        columns.append([n.get(mark or ".", next(iter(n.values()), np.nan)) for n in numbers])
        dialect = replace(dialect, decimal=mark or dialect.decimal)
    return np.column_stack(columns), dialect, remarks[:1]


def _unsure(found: Sequence[Mapping[Way, float]]) -> list[int]:
    return [row for row, values in enumerate(found) if len(set(values.values())) > 1]


def _date_order(table: Table, column: int, found: list[dict[DateOrder, float]]) -> DateOrder | None:
    orders = {order for values in found if len(values) == 1 for order in values}
    if len(orders) == 1:
        return orders.pop()
    if unsure := _unsure(found) or [row for row, values in enumerate(found) if len(values) == 1]:
        line, cells = table.rows[unsure[0]]
        raise ChoiceNeeded(
            f"On line {line}, the date {quoted(cells[column])} and its column leave open which is "
            f"day and which is month. Choose {' or '.join(DATE_ORDERS.values())}.",
            "dates",
        )
    return None


def _decimal_mark(
    table: Table, column: int, axes: Sequence[int], found: list[dict[Decimal, float]]
) -> tuple[Decimal | None, list[str]]:
    """1,234 is read as its column suggests, or else the rest of the table."""
    marks = {mark for values in found if len(values) == 1 for mark in values}
    if not (unsure := _unsure(found)):
        return marks.pop() if len(marks) == 1 else None, []
    # In a workbook, the true numbers say nothing of how text was typed.
    others = [] if table.dialect.sheet else table.rows[:ROWS_TO_JUDGE_BY]
    marks = marks or decimal_marks(cell for row in others for cell in row.cells[:50])
    if len(marks) == 1:
        return marks.pop(), []
    line, cells = table.rows[unsure[0]]
    cell, values = quoted(cells[column]), found[unsure[0]]
    if marks or _may_be_thousands(table, column, axes, unsure):
        either = " or ".join(f"{value:g}" for value in values.values())
        message = f"On line {line}, {cell} may be {either}. Choose the decimal mark."
        raise ChoiceNeeded(message, "decimal")
    doubt = (
        f"On line {line}, {cell} is read as {values['.']:g}. "
        f"If it is {values[',']:g}, choose the decimal comma."
    )
    exported = table.dialect.separator in ("semicolon", "tab")
    return ".", [doubt] * (exported or _has_whole_numbers(table, column))


def _may_be_thousands(table: Table, column: int, axes: Sequence[int], unsure: list[int]) -> bool:
    """1.800 alone has a decimal point. Among whole numbers such as 600, it may well not."""
    cells, separator = [table.rows[row].cells[column] for row in unsure], table.dialect.separator
    if any("," in cell for cell in cells):
        return True
    # What writes 600 for 600.000 would write 1.8 for 1.800.
    padded = any(cell.endswith("0") for cell in cells)
    rounded = all(cell.endswith("0") for cell in cells)
    beside = axes if separator == "semicolon" or (separator == "tab" and rounded) else [column]
    whole = any(_has_whole_numbers(table, k) for k in beside)
    return whole and (padded or separator not in ("comma", "space", "mixed"))


def _has_whole_numbers(table: Table, column: int) -> bool:
    return any("." not in cell and readings(cell) for cell in table.cells(column))
