"""The points that some columns of a table give, and an account of the rows left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from geometry.arrays import Array, Integers
from scenes.errors import InputError, quoted
from scenes.limits import MAX_COORDINATE
from scenes.scene import Scene
from scenes.tables.classes import classes_in, compared, labelled
from scenes.tables.coordinates import coordinates
from scenes.tables.dialect import Dialect
from scenes.tables.numbers import is_missing
from scenes.tables.table import Table
from scenes.tables.writing import default_axis_names
from scenes.validation import SceneRules


@dataclass(frozen=True)
class Imported:
    points: Array
    """However many: they may need a sample."""
    labels: Integers
    lines: list[int]
    axis_names: tuple[str, str] | None
    class_names: dict[str, str]
    left_out: dict[str, list[int]]
    """For each reason, the lines that it applies to."""
    remarks: list[str]
    dialect: Dialect

    def account(self) -> str:
        reasons = [
            f"{len(lines):,} {reason} (line{'s' * (len(lines) > 1)} "
            f"{', '.join(map(str, lines[:3]))}{', …' * (len(lines) > 3)})"
            for reason, lines in self.left_out.items()
        ]
        left_out = f"Rows left out: {'; '.join(reasons)}." if reasons else "No row was left out."
        count = f"{len(self.points):,} point{'s' * (len(self.points) != 1)}."
        return " ".join([count, left_out, *self.remarks])

    def into(self, scene: Scene) -> Scene:
        # A download spells out the stock names too.
        stock = replace(scene, class_names={}).class_name
        names = {k: name for k, name in self.class_names.items() if name != stock(int(k))}
        return scene.with_data(self.points, self.labels, self.axis_names, names)


def import_points(
    table: Table, columns: Sequence[int], rules: SceneRules, wanted: Sequence[str] | None = None
) -> Imported:
    """`columns` are x and y, and for classes the label. `wanted` picks some of the classes."""
    points, dialect, remarks = coordinates(table, columns[:2])
    reasons = [_fault(table, row, columns[:2], points[row]) for row in range(len(points))]
    labels, class_names = np.ones(len(points), np.int64), dict[str, str]()
    if len(columns) > 2:
        classes = classes_in(table, columns[2])
        present = {name for name, reason in zip(classes.of_row, reasons, strict=True) if not reason}
        names = compared(classes, present, wanted)
        label_of, class_names = labelled(table, columns[2], names, rules.classes)
        for row, name in enumerate(classes.of_row):
            if name in label_of:
                labels[row] = label_of[name]
            elif name in classes.doubtful:
                reasons[row] = reasons[row] or f"with no label but {quoted(name)}"
            else:
                reasons[row] = reasons[row] or ("of other classes" if name else "with no label")
    left_out: dict[str, list[int]] = {}
    for row, reason in enumerate(reasons):
        if reason:
            left_out.setdefault(reason, []).append(table.rows[row].line)
    usable = [row for row, reason in enumerate(reasons) if not reason]
    imported = Imported(
        points[usable],
        labels[usable] if rules.data == "classification" else labels[:0],
        [table.rows[row].line for row in usable],
        _axis_names(table, columns, rules),
        class_names,
        left_out | table.left_out,
        table.remarks + remarks,
        dialect,
    )
    if not usable:
        raise InputError(imported.account())
    return imported


def _fault(table: Table, row: int, columns: Sequence[int], point: Array) -> str:
    for column, value in zip(columns, point.tolist(), strict=True):
        if not abs(value) <= MAX_COORDINATE:
            name = quoted(table.names[column])
            if is_missing(table.rows[row].cells[column]):
                return f"with no value for {name}"
            kind = "date" if table.kinds[column] == "date" else "number"
            return f"where {name} is " + (f"no {kind}" if np.isnan(value) else "beyond ±10¹⁵")
    return ""


def _axis_names(table: Table, columns: Sequence[int], rules: SceneRules) -> tuple[str, str] | None:
    # A download has a byte order mark, and stock names for the axes that had none.
    stock = (
        default_axis_names(rules.data == "classification") if table.byte_order_mark else ("", "")
    )
    x, y = (
        "" if table.names[k] == s else table.names[k] for k, s in zip(columns, stock, strict=False)
    )
    return (x, y) if table.has_header and (x or y) else None
