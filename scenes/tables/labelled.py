"""A table of labelled points, which may have two coordinates or only one.

Its separator, header and sheet are found by where the numbers are, so how many a row should have
decides how it is read. Two are tried first.
"""

from dataclasses import replace

from scenes.errors import InputError, quoted
from scenes.tables.columns import line_columns, plane_columns
from scenes.tables.dialect import Dialect
from scenes.tables.rows import ROWS_TO_JUDGE_BY, NoPoints, could_be_point
from scenes.tables.table import Table, read_table
from scenes.validation import SceneRules


def needs_classes(rules: SceneRules) -> bool:
    return rules.data == "classification" and rules.needs_labels


def read_labelled(content: bytes, chosen: Dialect | None = None) -> Table:
    try:
        table = read_table(content, chosen)
    except NoPoints:
        return read_table(content, chosen, values=1)
    count = _count_of_points(table)
    # Cut at every sign, "1,5;a" has two numbers as well.
    plain = table.dialect.separator != "mixed" and not _lacks_names(table)
    if plain and 2 * count > len(table.rows[:ROWS_TO_JUDGE_BY]):
        return table
    try:
        narrow = read_table(content, chosen, values=1)
    except InputError:
        return table
    if not line_columns(narrow) or (line_columns(table) and count >= _count_of_points(narrow)):
        return table
    if _count_of_points(narrow) > count or (_lacks_names(table) and not _lacks_names(narrow)):
        return narrow
    return _with_doubt(table, narrow) if narrow.dialect.separator == "tab" else table


def _count_of_points(table: Table) -> int:
    """Among the first rows, and under the columns that would be suggested."""
    columns = line_columns(table) or plane_columns(table)
    if not columns:
        return 0
    *axes, label = columns
    return sum(
        bool(cells[label]) and could_be_point((cells[k] for k in axes), len(axes))
        for _, cells in table.rows[:ROWS_TO_JUDGE_BY]
    )


def _lacks_names(table: Table) -> bool:
    return table.has_header and not all(table.given_names)


def _with_doubt(table: Table, narrow: Table) -> Table:
    cell = narrow.rows[0].cells[(line_columns(narrow) or [0])[0]]
    doubt = f"{quoted(cell)} is read as two numbers. If it is one, choose the separator tab."
    return replace(table, remarks=[*table.remarks, doubt])
