"""The legend under a printed figure."""

from collections.abc import Sequence

import numpy as np

from figures.marks import Handle, Label, Mark, Path, Points, Polygon, Segments
from figures.printing import pens
from figures.printing.flat import Frame, draw_mark
from figures.printing.labels import Obstacles
from figures.printing.lettering import text_width
from figures.printing.sheet import Shape, Words
from figures.printing.style import PrintStyle
from geometry.window import Window

Entry = tuple[Mark, str]


def legend_rows(entries: Sequence[Entry], width: float, style: PrintStyle) -> list[list[Entry]]:
    """As few rows as will hold the entries, about equally full."""

    def filled(room: float) -> list[list[Entry]]:
        rows: list[list[Entry]] = []
        for entry in entries:
            if rows and _row_width([*rows[-1], entry], style) <= room:
                rows[-1].append(entry)
            else:
                rows.append([entry])
        return rows

    return min((filled(width * share) for share in np.linspace(0.5, 1, 11)), key=len)


def row_height(style: PrintStyle) -> float:
    return 1.45 * style.font_size


def draw_legend(rows: list[list[Entry]], width: float, style: PrintStyle) -> list[Shape]:
    shapes: list[Shape] = []
    for number, row in enumerate(reversed(rows)):
        x, y = (width - _row_width(row, style)) / 2, (number + 0.5) * row_height(style)
        for mark, title in row:
            reach, half = _swatch_width(mark, style), 0.33 * style.font_size
            shapes += _swatch(mark, Window(x, x + reach, y - half, y + half), style)
            left = x + reach + 0.4 * style.font_size
            shapes.append(Words((left, y), title, style.font_size, style.palette["ink"], 0))
            x += _row_width([(mark, title)], style) + 1.3 * style.font_size
    return shapes


def _swatch_width(mark: Mark, style: PrintStyle) -> float:
    return style.font_size * (0.8 if isinstance(mark, Points | Handle) else 1.8)


def _row_width(row: Sequence[Entry], style: PrintStyle) -> float:
    size = style.font_size
    widths = [_swatch_width(m, style) + 0.4 * size + text_width(title, size) for m, title in row]
    return sum(widths) + 1.3 * size * (len(row) - 1)


def _swatch(mark: Mark, box: Window, style: PrintStyle) -> list[Shape]:
    if isinstance(mark, Points | Handle):
        radius = min(0.9 * mark.style.radius * style.pixel, box.size[1] / 2)
        return pens.markers(mark, box.centre[None], np.array([radius]), style)
    sample: Mark = Polygon(mark.role, box.corners, of=mark.of, faint=mark.faint)
    if isinstance(mark, Path | Segments | Label):
        ends = np.array([[box.left, box.centre[1]], [box.right, box.centre[1]]])
        sample = Path(mark.role, ends, of=mark.of, faint=mark.faint)
    return draw_mark(sample, Frame(box, box), style, Obstacles())
