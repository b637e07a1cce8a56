"""The points that some columns of a table give, and an account of the rows left out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from geometry.arrays import Array, Integers
from scenes.errors import InputError, quoted
from scenes.limits import MAX_COORDINATE, MAX_NAME_LENGTH
from scenes.scene import CLASS_LABELS, Scene
from scenes.tables.numbers import Decimal, is_missing, readings
from scenes.tables.table import Table, folded
from scenes.validation import SceneRules, check_count

_STANDARDISED = " (standardised)"


@dataclass(frozen=True)
class Imported:
    points: Array
    labels: Integers
    axis_names: tuple[str, str] | None
    class_names: dict[str, str]
    left_out: dict[str, list[int]]
    """For each reason, the lines that it applies to."""

    def account(self) -> str:
        reasons = [
            f"{len(lines):,} {reason} (line{'s' * (len(lines) > 1)} "
            f"{', '.join(map(str, lines[:3]))}{', …' * (len(lines) > 3)})"
            for reason, lines in self.left_out.items()
        ]
        left_out = f"Rows left out: {'; '.join(reasons)}." if reasons else "No row was left out."
        return f"{len(self.points):,} point{'s' * (len(self.points) != 1)}. {left_out}"

    def standardised(self) -> "Imported":
        deviations = self.points.std(axis=0)
        points = (self.points - self.points.mean(axis=0)) / np.where(deviations > 0, deviations, 1)
        x, y = (
            f"{(name or plain).removesuffix(_STANDARDISED)[:60]}{_STANDARDISED}"
            for name, plain in zip(self.axis_names or ("", ""), "xy", strict=True)
        )
        return replace(self, points=points, axis_names=(x, y))

    def into(self, scene: Scene) -> Scene:
        return scene.with_data(self.points, self.labels, self.axis_names, self.class_names)


def classes_in(table: Table, column: int) -> tuple[list[str], list[str | None]]:
    """The classes in sorted order, and each row's. `1.0` is `1`, and `Yes` is `yes`."""
    cells = table.cells(column)
    spellings = [c for c in dict.fromkeys(cells) if not is_missing(c) or c.casefold() == "none"]
    keys = {cell: _class_key(cell) for cell in spellings}
    names: dict[float | str, str] = {}
    for cell, key in keys.items():
        names.setdefault(key, cell[:MAX_NAME_LENGTH] if isinstance(key, str) else f"{key:.15g}")
    if any(isinstance(key, str) for key in names):
        ordered = sorted(names.values(), key=folded)
    else:
        ordered = [names[key] for key in sorted(names)]
    return ordered, [names[keys[cell]] if cell in keys else None for cell in cells]


def _class_key(cell: str) -> float | str:
    return next(iter(readings(cell).values()), folded(cell).rstrip("."))


def suggested_columns(table: Table, rules: SceneRules) -> list[int]:
    """A first choice for the user to correct: no ID as an axis, few values as the class."""
    columns = list(range(len(table.names)))
    needed = 3 if rules.data == "classification" else 2
    if len(columns) < (needed if rules.needs_labels else 2):
        raise InputError(
            f"This lesson needs {'two coordinates and a class' if needed == 3 else 'two columns'}"
            f", and the table has only {table.listing()}."
        )
    if len(columns) <= needed and all(table.numeric[:2]):
        return columns
    values = [len({row.cells[k] for row in table.rows[:2000]}) for k in columns]
    label = []
    if needed == 3:
        few = [k for k in columns if 1 < values[k] <= 10]
        words = [k for k in few if not table.numeric[k]]
        label = [columns[-1]] if values[-1] == 2 else (words or few or columns[-1:])[:1]

    def unfit(k: int) -> tuple[bool, bool, bool]:
        return not table.numeric[k], "id" in table.names[k].casefold().split(), values[k] < 5

    return sorted((k for k in columns if k not in label), key=unfit)[:2] + label


def import_points(
    table: Table,
    columns: Sequence[int],
    rules: SceneRules,
    classes: Sequence[str] | None = None,
    decimal: Decimal | None = None,
) -> Imported:
    """`columns` are x and y, and for classes the label. `classes` picks some of the labels."""
    points = np.column_stack([table.numbers(column, decimal) for column in columns[:2]])
    reasons = [_fault(table, row, columns[:2], points[row]) for row in range(len(points))]
    label_of: dict[str, int] = {}
    of_row: list[str | None] = []
    if len(columns) > 2:
        ordered, of_row = classes_in(table, columns[2])
        present = {name for name, reason in zip(of_row, reasons, strict=True) if not reason}
        label_of = _labels([name for name in ordered if name in present], classes, rules.classes)
        reasons = [
            reason
            or ("with no label" if name is None else "of other classes" * (name not in label_of))
            for name, reason in zip(of_row, reasons, strict=True)
        ]
    left_out = defaultdict(list, {"with too many cells": table.overlong} if table.overlong else {})
    for row, reason in zip(table.rows, reasons, strict=True):
        if reason:
            left_out[reason].append(row.line)
    usable = [row for row, reason in enumerate(reasons) if not reason]
    check_count(len(usable), rules.max_points)
    unlabelled = [1] * len(usable) if rules.data == "classification" else []
    imported = Imported(
        points[usable],
        np.array([label_of[of_row[r] or ""] for r in usable] if of_row else unlabelled, np.int64),
        (table.names[columns[0]], table.names[columns[1]]) if table.has_header else None,
        _class_names(label_of, table.names[columns[-1]] if table.has_header else "label"),
        dict(left_out),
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
            return f"where {name} is " + ("no number" if np.isnan(value) else "beyond ±10¹⁵")
    return ""


def _labels(present: list[str], wanted: Sequence[str] | None, most: int) -> dict[str, int]:
    """Of two classes, the one that sorts last is +1."""
    listing = ", ".join(map(quoted, present[:8])) + ", …" * (len(present) > 8)
    if wanted is not None:
        keys = [_class_key(name.strip()) for name in wanted]
        for name, key in zip(wanted, keys, strict=True):
            if key not in map(_class_key, present):
                raise InputError(f"No usable row has the class {quoted(name)}. Found: {listing}.")
        present = [name for name in present if _class_key(name) in keys]
    if len(present) > most:
        raise InputError(
            f"There are {len(present):,} classes ({listing}), and this lesson compares {most}. "
            "Choose which."
        )
    if len(present) == 1 and present[0] not in ("0", "-1"):
        return {present[0]: 1}
    return dict(zip(present, (-1, 1, *CLASS_LABELS[2:]), strict=False))


def _class_names(label_of: dict[str, int], column_name: str) -> dict[str, str]:
    return {
        str(label): f"{column_name[:50]} = {name}" if readings(name) else name
        for name, label in label_of.items()
        if name != str(label) or set(label_of) - {"1", "-1"}
    }
