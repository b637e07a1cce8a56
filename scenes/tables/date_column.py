"""A column of dates: the style that it is written in, or the question which it is."""

import math
import re
from itertools import pairwise

from scenes.errors import InputError, quoted
from scenes.tables.dates import FIRST_SHORT_YEAR, date_readings, short_year
from scenes.tables.dialect import DATE_STYLES, ChoiceNeeded, DateStyle
from scenes.tables.rows import Row
from scenes.tables.table import Table

# Each pair are two readings of one spelling, and what the user is told is in doubt.
_RIVALS: dict[tuple[DateStyle, DateStyle], str] = {
    ("dmy", "mdy"): "which is day and which is month",
    ("months", "days"): "whether its number is a year or a day",
    ("months", "seasons"): "whether it is a month or a season",
}


def dates_in(table: Table, column: int) -> tuple[list[float], DateStyle | None, list[str]]:
    """The values, with NaN where a cell is no date; the style, if it matters; and remarks."""
    found = [date_readings(cell) for cell in table.cells(column)]
    values = [next(iter(readings.values()), math.nan) for readings in found]
    style = None
    for rivals in _RIVALS:
        rows = [row for row, readings in enumerate(found) if _is_one_of(readings, rivals)]
        if any(rivals[1] in found[row] or "dmy" in found[row] for row in rows):
            style = _style(table, column, rivals, {row: found[row] for row in rows})
            for row in rows:
                values[row] = found[row].get(style, math.nan)
    name = quoted(table.names[column])
    if style == "days":
        return values, style, [f"{name} counts the days of the year, from 1 on 1 January."]
    if style == "seasons":
        return values, style, [f"In {name}, a season counts as its first year."]
    return values, style, _century_remarks(table, column, values)


def _is_one_of(readings: dict[DateStyle, float], rivals: tuple[DateStyle, DateStyle]) -> bool:
    return bool(readings) and set(readings) <= set(rivals)


def _style(
    table: Table,
    column: int,
    rivals: tuple[DateStyle, DateStyle],
    found: dict[int, dict[DateStyle, float]],
) -> DateStyle:
    """The one that was chosen, or else the only one that fits all these rows."""
    if table.dialect.dates and table.dialect.dates in rivals:
        return table.dialect.dates
    fitting = [style for style in rivals if all(style in readings for readings in found.values())]
    if len(fitting) == 1:
        return fitting[0]
    if "months" in fitting and _spreadsheet_months([table.rows[k].cells[column] for k in found]):
        return "months"
    line, cells = table.rows[max(found, key=lambda row: len(found[row]))]
    options = {style: DATE_STYLES[style] for style in rivals}
    raise ChoiceNeeded(
        f"On line {line}, the date {quoted(cells[column])} and its column leave open "
        f"{_RIVALS[rivals]}. Choose {' or '.join(options.values())}.",
        "dates",
        options,
    )


def _spreadsheet_months(cells: list[str]) -> bool:
    """A spreadsheet writes April 2021 as Apr-21. Days would stay in one month for several rows."""
    if not all(re.fullmatch(r"[A-Za-z]{3}-\d\d", cell) for cell in cells):
        return False
    return not any(a[:3] == b[:3] and a != b for a, b in pairwise(cells))


def _century_remarks(table: Table, column: int, values: list[float]) -> list[str]:
    """Two digits do not tell the century, so the user hears which was taken."""
    rows: dict[int, Row] = {}
    for row, value in zip(table.rows, values, strict=True):
        if not math.isnan(value) and (year := short_year(row.cells[column])):
            rows.setdefault(year, row)
    if not rows:
        return []
    first, last = min(rows), max(rows)

    def taken(year: int) -> str:
        return f"{quoted(rows[year].cells[column])} on line {rows[year].line} in {year}"

    # A run of years such as 38, 39, 40, 41 would be torn apart.
    if first < FIRST_SHORT_YEAR + 10 and last >= FIRST_SHORT_YEAR + 90:
        raise InputError(
            f"Years of two digits would put {taken(first)}, but {taken(last)}. "
            "Write the years with four digits."
        )
    return [
        f"Years of two digits are taken as {FIRST_SHORT_YEAR} to {FIRST_SHORT_YEAR + 99}, "
        f"which puts {taken(first)}."
    ]
