"""Points and their numbers as CSV."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import Any

from scenes.scene import Scene


def point_columns(scene: Scene) -> list[tuple[str, Sequence[Any]]]:
    labelled = len(scene.labels) > 0
    standard = ("x1", "x2") if labelled else ("x", "t")
    names = [own or name for own, name in zip(scene.axis_names or standard, standard, strict=True)]
    columns = list(zip(names, scene.points.T.tolist(), strict=True))
    return columns + [("label", scene.labels.tolist())] * labelled


def as_csv(scene: Scene, more: Mapping[str, Sequence[Any]] | None = None) -> bytes:
    """With a byte order mark, which tells a spreadsheet that it is UTF-8."""
    names, columns = zip(*point_columns(scene), *(more or {}).items(), strict=True)
    text = io.StringIO()
    rows = [names, *zip(*columns, strict=True)]
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
