"""The legend under a printed figure."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from figures.marks import Field, Handle, Label, Mark, Mesh, Path, Points, Polygon, Segments
from figures.printing.flat import Frame, draw_mark
from figures.printing.labels import Obstacles
from figures.printing.lettering import text_width, wrapped
from figures.printing.markers import draw_markers
from figures.printing.sheet import Shape, Sheet, Stroke, Words
from figures.printing.style import PrintStyle
from figures.roles import POINTS
from figures.view import AnyPanel
from geometry.window import Window
from scenes.scene import CLASS_LABELS


class Entry(NamedTuple):
    marks: Sequence[Mark]
    """The first says what kind of swatch it has. A long title's further lines have none."""
    title: str


def legend_entries(panels: Sequence[AnyPanel], class_name: Callable[[int], str]) -> list[Entry]:
    """The classes, and then each layer that is drawn and that the picture does not name itself."""
    marks = [mark for panel in panels for mark in panel.marks]
    named = {m.role.name for m in marks if isinstance(m, Label) and m.text.startswith(m.role.title)}
    classes = {m.of: m for m in marks if isinstance(m, Points) and m.role == POINTS and m.of}
    layers: dict[str, list[Mark]] = defaultdict(list)
    for mark in marks:
        drawn = isinstance(mark, Field) or (not isinstance(mark, Label) and mark.at.size)
        if drawn and mark.role.title and mark.role.name not in named:
            layers[mark.role.name].append(mark)
    entries = [Entry([classes[y]], class_name(y)) for y in CLASS_LABELS if y in classes]
    entries = [entry for entry in entries if entry.title]
    entries += [Entry(own, own[0].role.title) for own in layers.values()]
    return sorted(entries, key=lambda entry: entry.marks[0].role.look != "points")


def legend_rows(entries: Sequence[Entry], width: float, style: PrintStyle) -> list[list[Entry]]:
    """As few rows as will hold the entries, about equally full."""

    def filled(room: float) -> list[list[Entry]]:
        rows: list[list[Entry]] = []
        is_open = False
        for entry, titles in zip(entries, lines, strict=True):
            if len(titles) > 1:
                rows += [[Entry([] if k else entry.marks, t)] for k, t in enumerate(titles)]
            elif is_open and _row_width([*rows[-1], entry], style) <= room:
                rows[-1].append(entry)
            else:
                rows.append([entry])
            is_open = len(titles) <= 1
        return rows

    size = style.font_size
    lines = [wrapped(e.title, size, width - _swatch_width(e.marks, style) - size) for e in entries]
    # The last twentieth is for a LaTeX document's fonts, which run wider.
    return min((filled(width * share) for share in np.linspace(0.5, 0.95, 10)), key=len)


def row_height(style: PrintStyle) -> float:
    return 1.45 * style.font_size


def draw_legend(rows: list[list[Entry]], width: float, style: PrintStyle) -> list[Shape]:
    shapes: list[Shape] = []
    for number, row in enumerate(reversed(rows)):
        x, y = (width - _row_width(row, style)) / 2, (number + 0.5) * row_height(style)
        for entry in row:
            reach, half = _swatch_width(entry.marks, style), 0.33 * style.font_size
            if entry.marks:
                shapes += swatch(entry.marks, Window(x, x + reach, y - half, y + half), style)
            left = x + reach + 0.4 * style.font_size
            room = text_width(entry.title, style.font_size) + 0.7 * style.font_size
            ink = style.palette["ink"]
            shapes.append(Words((left, y), entry.title, style.font_size, ink, 0, room=room))
            x += _row_width([entry], style) + 1.3 * style.font_size
    return shapes


def _samples(marks: Sequence[Mark]) -> list[Mark]:
    """The first mark, and its like from the other class."""
    first = marks[0]
    alike = {m.of: m for m in marks if m.of and m.role == first.role and type(m) is type(first)}
    return [alike[y] for y in CLASS_LABELS if y in alike][:2] if first.of else [first]


def _swatch_width(marks: Sequence[Mark], style: PrintStyle) -> float:
    if not marks:
        return 0
    is_marker = isinstance(marks[0], Points | Handle)
    return style.font_size * (0.8 * len(_samples(marks)) if is_marker else 2)


def _row_width(row: Sequence[Entry], style: PrintStyle) -> float:
    size = style.font_size
    widths = [_swatch_width(m, style) + 0.4 * size + text_width(title, size) for m, title in row]
    return sum(widths) + 1.3 * size * (len(row) - 1)


def swatch_sheet(marks: Sequence[Mark], style: PrintStyle) -> Sheet:
    """A swatch alone, with room around it for its strokes."""
    width, height = _swatch_width(marks, style), 0.66 * style.font_size
    return Sheet(width + 2, height + 2, swatch(marks, Window(1, width + 1, 1, height + 1), style))


def swatch(marks: Sequence[Mark], box: Window, style: PrintStyle) -> list[Shape]:
    """A layer in small: both classes side by side, and a line with its markers or its head."""
    samples = _samples(marks)
    edges = np.linspace(box.left, box.right, len(samples) + 1)
    shapes: list[Shape] = []
    for mark, left, right in zip(samples, edges, edges[1:], strict=False):
        part = box._replace(left=left, right=right)
        if isinstance(mark, Path | Segments):
            # One above the other: end to end, two dashed lines would look like a third pattern.
            low, high = np.interp([right, left], edges[[0, -1]], [box.top, box.bottom])
            part = box._replace(bottom=low, top=high)
        shapes += _sample(mark, part, style)
    if isinstance(marks[0], Path):
        for dots in [m for m in marks if isinstance(m, Points) and m.role == marks[0].role][:1]:
            shapes += _sample(dots, box, style)
    return shapes


def _sample(mark: Mark, box: Window, style: PrintStyle) -> list[Shape]:
    if isinstance(mark, Points | Handle):
        radius = min(0.9 * style.look(mark).radius * style.pixel, box.size[1] / 2)
        return draw_markers(mark, box.centre[None], np.array([radius]), style)
    sample: Mark = Polygon(mark.role, box.corners, of=mark.of, faint=mark.faint)
    if isinstance(mark, Path | Segments):
        ends = np.array([[box.left, box.centre[1]], [box.right, box.centre[1]]])
        arrow = isinstance(mark, Path) and mark.arrow
        sample = Path(mark.role, ends, arrow, of=mark.of, faint=mark.faint)
        box = box.widened(1)
    elif isinstance(mark, Field):
        values = np.nan_to_num(mark.values)
        ramp = np.linspace(-1 * (values.min() < -0.05), 1 * (values.max() > 0.05), 7)
        sample = replace(mark, window=box, values=ramp[None], smooth=False)
    shapes = draw_mark(sample, Frame(box, box), style, Obstacles())
    if isinstance(mark, Mesh) and not mark.style.width:
        rim = box.corners[[0, 1, 2, 3, 0, 1]]
        shapes.append(Stroke([rim], style.palette[mark.colour], 0.7 * style.pixel, opacity=0.55))
    return shapes
