"""A table of labelled points, which may have two coordinates or only one.

Its separator, header and sheet are found by where the numbers are, so how many a row should have
decides how it is read. Two are tried first.
"""

from dataclasses import replace

from scenes.errors import InputError, quoted
from scenes.tables.columns import line_columns, plane_columns
from scenes.tables.dialect import Dialect
from scenes.tables.numbers import is_missing, readings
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
    on_a_line = line_columns(table)
    in_the_plane = not on_a_line and _share_of_points(table, plane_columns(table)) > 0
    # These two separators also cut at tabs, and may have cut the one number before a tab in two.
    cut_at_tabs = table.dialect.separator in ("mixed", "space") and b"\t" in content
    if in_the_plane and not cut_at_tabs:
        return table
    try:
        narrow = read_table(content, chosen, values=1)
    except InputError:
        return table
    if not (columns := line_columns(narrow)):
        return table
    if in_the_plane:
        return _one_number_or_two(narrow, columns[0], table)
    # The separator "mixed" is the last resort, which any other that reads as much comes before.
    gain = _share_of_points(narrow, columns) - _share_of_points(table, on_a_line)
    return narrow if gain > 0 or (gain == 0 and table.dialect.separator == "mixed") else table


def _share_of_points(table: Table, columns: list[int] | None) -> float:
    """Among the first rows. `columns` are the coordinates and the label."""
    # Above several others, the very first may be a title that has numbers in it.
    rows = table.rows[int(len(table.rows) > 3) : ROWS_TO_JUDGE_BY]
    if not columns or not rows:
        return 0
    *axes, label = columns
    points = [cells for _, cells in rows if could_be_point((cells[k] for k in axes), len(axes))]
    return sum(bool(cells[label]) for cells in points) / len(rows)


def _one_number_or_two(narrow: Table, column: int, wide: Table) -> Table:
    """Before a tab, "1,5" is one number if another row, or the header, has nothing to cut."""
    cells = [cell for cell in narrow.cells(column) if not is_missing(cell)]
    if narrow.dialect.separator != "tab" or not all(map(readings, cells)):
        return wide
    name = narrow.given_names[column]
    if (name and "," not in name) or any({",", " "}.isdisjoint(cell) for cell in cells):
        return narrow
    doubt = f"If {quoted(cells[0])} is one number, choose the separator tab."
    return replace(wide, remarks=[*wide.remarks, doubt])
