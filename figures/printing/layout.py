"""Where each panel stands on a sheet of the chosen width, and the sheet that results."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from figures.printing.flat import Frame, axis_room, draw_flat
from figures.printing.legend import Entry, draw_legend, legend_rows, row_height
from figures.printing.lettering import wrapped
from figures.printing.sheet import Shape, Sheet, Words
from figures.printing.space import draw_space
from figures.printing.style import POINTS_A_CM, PrintStyle
from figures.view import AnyPanel, Panel, Space, columns
from geometry.window import Window
from scenes.errors import InputError

_LINE = 1.2


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    boxes: dict[str, Window]
    """Each panel's picture, without its title and axes."""
    titles: dict[str, list[str]]
    legend: list[list[Entry]]


def lay_out(panels: Sequence[AnyPanel], entries: Sequence[Entry], style: PrintStyle) -> Layout:
    width, size = style.width_cm * POINTS_A_CM, style.font_size
    legend = legend_rows(entries if style.legend else [], width - 2, style)
    foot = len(legend) * row_height(style) + 0.3 * size * bool(legend)
    stacks = columns(panels)
    weights = np.array([stack[0].weight for stack in stacks])
    edges = np.append(0, np.cumsum(weights)) / weights.sum() * width
    spans = {p.key: (edges[k], edges[k + 1]) for k, stack in enumerate(stacks) for p in stack}
    titles = {
        p.key: wrapped(p.title, size, np.ptp(spans[p.key]) - 2.5 * size) if style.titles else []
        for p in panels
    }
    head = (max(map(len, titles.values())) * _LINE + 0.55) * size
    rooms = {p.key: np.ones(2) for p in panels}
    # Ticks depend on the size of a picture, and that size on the room that the ticks take.
    for _ in range(4):
        lefts = {p.key: max(rooms[q.key][0] for q in stack) for stack in stacks for p in stack}
        below = max(room[1] for room in rooms.values())
        sides = {key: (a + lefts[key], b - 0.7 * size) for key, (a, b) in spans.items()}
        tallest = max(stacks, key=lambda stack: any(isinstance(p, Space) for p in stack))
        natural = sum(_natural_height(p, sides[p.key], len(stacks)) + head + below for p in tallest)
        natural = max(natural, max(map(len, stacks)) * (head + below + 6 * size))
        height = style.height_cm * POINTS_A_CM if style.height_cm else natural + foot
        boxes = {}
        for stack in stacks:
            pitch = (height - foot) / len(stack)
            for row, panel in enumerate(stack):
                top, flat = height - row * pitch, isinstance(panel, Panel)
                left, right = sides[panel.key] if flat else spans[panel.key]
                foot_room = below if isinstance(panel, Panel) and panel.axes else 0.3 * size
                boxes[panel.key] = Window(left, right, top - pitch + foot_room, top - head)
        if min(box.size.min() for box in boxes.values()) < 1.5 * size:
            raise InputError(
                "The text leaves no room for the picture. Choose a larger figure, smaller text, "
                "or one panel."
            )
        for panel in panels:
            if isinstance(panel, Panel):
                # Never less than before, or two choices of ticks could take turns for ever.
                needed = axis_room(panel, Frame.of(panel, boxes[panel.key]), style)
                rooms[panel.key] = np.maximum(needed, rooms[panel.key])
    return Layout(width, height, boxes, titles, legend)


def _natural_height(panel: AnyPanel, sides: tuple[float, float], column_count: int) -> float:
    width = sides[1] - sides[0]
    if isinstance(panel, Space):
        return width * float(np.clip(panel.aspect[2] / np.hypot(*panel.aspect[:2]) + 0.3, 0.6, 1))
    if not panel.equal:
        return width * (0.62 if column_count == 1 else 0.9)
    shape = panel.window.size[1] / panel.window.size[0]
    return width * float(np.clip(shape, 0.45, 0.9 if column_count == 1 else 1.4))


def draw_sheet(panels: Sequence[AnyPanel], layout: Layout, style: PrintStyle) -> Sheet:
    shapes: list[Shape] = []
    size = style.font_size
    for panel in panels:
        box = layout.boxes[panel.key]
        if isinstance(panel, Space):
            shapes += draw_space(panel, box, style)
        else:
            shapes += draw_flat(panel, Frame.of(panel, box), style)
        for row, line in enumerate(reversed(layout.titles[panel.key])):
            at = box.centre[0], box.top + (0.9 + _LINE * row) * size
            shapes.append(Words(at, line, size, style.palette["ink"]))
    return Sheet(
        layout.width, layout.height, shapes + draw_legend(layout.legend, layout.width, style)
    )
