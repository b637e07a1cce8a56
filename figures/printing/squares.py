"""Squared paper and the bare number line, from places on the sheet."""

from collections.abc import Sequence

import numpy as np

from figures.printing.labels import Obstacles
from figures.printing.lettering import text_width
from figures.printing.sheet import Fill, Shape, Stroke, Words
from figures.printing.style import PrintStyle
from figures.theme import SQUARES_OPACITY
from figures.view import Ticks
from geometry.arrays import Array
from geometry.window import Window

_HAIRLINE, _AXIS_WIDTH = 0.3, 0.5


def draw_squares(
    across: Sequence[float], up: Sequence[float], box: Window, style: PrintStyle
) -> list[Shape]:
    lines = [np.array([[x, box.bottom], [x, box.top]]) for x in across]
    lines += [np.array([[box.left, y], [box.right, y]]) for y in up]
    grid = Stroke(lines, style.palette["muted"], _HAIRLINE, opacity=SQUARES_OPACITY)
    return [grid] if lines else []


def draw_origin_axes(
    origin: Array, box: Window, style: PrintStyle, obstacles: Obstacles
) -> list[Shape]:
    """Those that cross the box. Their arrowheads tell them from a solution's lines."""
    (x, y), ink, shapes = origin, style.palette["ink"], list[Shape]()
    ends = [[[box.left, y], [box.right, y]]] if box.bottom + 1 < y < box.top - 1 else []
    ends += [[[x, box.bottom], [x, box.top]]] if box.left + 1 < x < box.right - 1 else []
    for start, tip in np.array(ends):
        head = _arrowhead(start, tip, style)
        line = np.array([start, head[[0, 2]].mean(axis=0)])
        obstacles.add_line(line, _AXIS_WIDTH)
        shapes += [Stroke([line], ink, _AXIS_WIDTH), Fill([head], ink)]
    return shapes


def draw_number_line(
    ticks: Ticks,
    strokes: Sequence[float],
    name: str,
    line: Array,
    style: PrintStyle,
    obstacles: Obstacles,
) -> list[Shape]:
    """The scale of a line that is drawn already: short `strokes`, numbers under it, and a name."""
    (left, y), (right, _) = line
    ink, size, reach = style.palette["ink"], style.small, 0.4 * style.small
    # The arrowhead takes the place of the last stroke.
    last = right - size
    shapes: list[Shape] = [Fill([_arrowhead(line[0], line[1] + [1.5, 0], style)], ink)]
    if marks := [np.array([[x, y - reach], [x, y + reach]]) for x in strokes if left < x < last]:
        shapes.append(Stroke(marks, ink, _AXIS_WIDTH))
    words = [Words((x, y - 1.3 * size), text, size, ink) for x, text in ticks if left < x < last]
    name_width = text_width(name, style.font_size)
    # Under the arrowhead, or on a row of its own if a number is in the way.
    taken = max((each.at[0] + text_width(each.text, size) / 2 for each in words), default=left)
    depth = 1.3 if taken + size / 2 < right - name_width else 2.6
    words.append(Words((right - name_width / 2, y - depth * size), name, style.font_size, ink))
    for each in words:
        half = np.array([text_width(each.text, each.size) / 2, 0.6 * each.size])
        obstacles.add_words(np.array([each.at]), half)
    return [*shapes, *words]


def _arrowhead(start: Array, tip: Array, style: PrintStyle) -> Array:
    back = 10 * style.pixel * (start - tip) / np.linalg.norm(start - tip)
    across = 0.3 * np.array([-back[1], back[0]])
    return tip + np.array([back + across, 0 * back, back - across])
