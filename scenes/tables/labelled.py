"""A table of labelled points, which may have two coordinates or only one.

Its separator, header and sheet are found by where the numbers are, so how many a row should have
decides how it is read. Two are tried first.
"""

import re
from collections import Counter
from dataclasses import replace

from scenes.errors import InputError, quoted
from scenes.tables.columns import is_named_as_label, line_columns, plane_columns
from scenes.tables.dialect import Dialect
from scenes.tables.numbers import is_missing, readings
from scenes.tables.rows import ROWS_TO_JUDGE_BY, NoPoints, could_be_point
from scenes.tables.table import Table, read_table
from scenes.validation import SceneRules

_TWO_VALUES = re.compile(r"[-+−]?[\d.]+[,;: ]+\S")


def needs_classes(rules: SceneRules) -> bool:
    return rules.data == "classification" and rules.needs_labels


def read_labelled(content: bytes, chosen: Dialect | None = None) -> Table:
    """If it is read as points on a line, its remarks tell what might be a second coordinate."""
    table = _likeliest_table(content, chosen)
    if not (columns := line_columns(table)):
        return table
    if _has_torn_lines(table):
        raise InputError(
            "A semicolon seems to end a row in the middle of a point. "
            "Put the same separator between all the cells."
        )
    doubts = _doubts_on_a_line(table, columns, chosen or Dialect())
    return replace(table, remarks=[*table.remarks, *doubts])


def _likeliest_table(content: bytes, chosen: Dialect | None) -> Table:
    try:
        table = read_table(content, chosen)
    except NoPoints:
        return read_table(content, chosen, values=1)
    on_a_line = line_columns(table)
    has_pairs = _share_of_points(table, plane_columns(table)) > 0
    in_the_plane = has_pairs and not on_a_line and not _has_torn_lines(table)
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
        return _one_number_or_two(narrow, columns, table)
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


def _one_number_or_two(narrow: Table, columns: list[int], wide: Table) -> Table:
    """Before a tab, "1,5" is one number if another row, or the header, has nothing to cut."""
    cells, labels = (_filled(narrow, column) for column in columns)
    if narrow.dialect.separator != "tab" or not all(map(readings, cells)):
        return wide
    # The second coordinate may also stand after the tab, with the class.
    if all(map(_TWO_VALUES.match, labels)):
        return wide
    name = narrow.given_names[columns[0]]
    if (name and "," not in name) or any({",", " "}.isdisjoint(cell) for cell in cells):
        return narrow
    doubt = f"If {quoted(cells[0])} is one number, choose the separator tab."
    return replace(wide, remarks=[*wide.remarks, doubt])


def _has_torn_lines(table: Table) -> bool:
    """Whether most lines were cut into rows, of which one is no whole point."""
    rows = table.rows[:ROWS_TO_JUDGE_BY]
    pieces = Counter(line for line, _ in rows)
    torn = {line for line, cells in rows if pieces[line] > 1 and not all(cells)}
    return 2 * len(torn) > len(pieces) > 1


def _doubts_on_a_line(table: Table, columns: list[int], chosen: Dialect) -> list[str]:
    x, label = columns
    doubts = [
        f"{quoted(name)} holds no numbers, so it is no coordinate."
        for column, name in enumerate(table.names)
        if column not in columns and not is_named_as_label(table, 1)
    ]
    doubts += [f"Column {column + 1} is empty." for column in table.empty_columns]
    has_plain_name = table.given_names[x].isidentifier()
    is_settled = chosen.separator or chosen.decimal or has_plain_name
    pairs = list(filter(_TWO_VALUES.match, _filled(table, x)))
    # Between semicolons, a decimal comma is the rule.
    if pairs and not is_settled and table.dialect.separator not in (None, "semicolon"):
        doubts.append(
            f"{quoted(pairs[0])} is read as one number. "
            "If it is two coordinates, put the same separator between all the cells."
        )
    are_signs = set(_filled(table, label)) in ({"-1", "1"}, {"-1", "+1"})
    if table.kinds[label] != "text" and not (are_signs or is_named_as_label(table, label)):
        doubts.append(
            f"{quoted(table.names[label])} is taken as the class, so the points lie on a line. "
            "Points in the plane need three columns."
        )
    return doubts


def _filled(table: Table, column: int) -> list[str]:
    return [cell for cell in table.cells(column) if not is_missing(cell)]
