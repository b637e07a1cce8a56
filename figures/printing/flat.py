"""A flat panel on the sheet."""

from dataclasses import dataclass

import numpy as np

from figures.marks import Field, Handle, Label, Mark, Path, Points, Polygon, Segments
from figures.printing import pens
from figures.printing.clipping import clip_line, clip_ring, inside
from figures.printing.fields import shaded_areas
from figures.printing.labels import Obstacles, place_labels
from figures.printing.lettering import text_width, wrapped
from figures.printing.sheet import Fill, Shape, Stroke, Words
from figures.printing.style import PrintStyle
from figures.ticks import round_ticks
from figures.view import Panel, Ticks, in_drawing_order
from geometry.arrays import Array
from geometry.window import Window

TICK_LENGTH = 2.5


@dataclass(frozen=True)
class Frame:
    """A panel's place on the sheet, and the data that it shows there."""

    box: Window
    window: Window

    @classmethod
    def of(cls, panel: Panel, box: Window) -> "Frame":
        aspect = box.size[0] / box.size[1]
        return cls(box, panel.window.widened(aspect) if panel.equal else panel.window)

    def place(self, at: Array) -> Array:
        return (at - self.window.centre) / self.window.size * self.box.size + self.box.centre

    def ticks(self, panel: Panel, axis: int, style: PrintStyle) -> Ticks:
        """At their places on the sheet."""
        low, high = self.window[2 * axis : 2 * axis + 2]
        wanted = min(self.box.size[axis] / (3.6 * style.font_size), 7)
        if panel.equal:
            # Equal scales get equal steps.
            step = max(3.2 * style.font_size, self.box.size.max() / 8)
            wanted = self.box.size[axis] / step
        given = panel.ticks[axis]
        ticks = round_ticks(low, high, wanted, panel.log[axis]) if given is None else sorted(given)
        return [(self.place(np.full(2, at))[axis], text) for at, text in ticks if low <= at <= high]


def axis_name_lines(panel: Panel, frame: Frame, axis: int, style: PrintStyle) -> list[str]:
    return wrapped(panel.axis_names[axis], style.font_size, frame.box.size[axis] + style.font_size)


def axis_room(panel: Panel, frame: Frame, style: PrintStyle) -> tuple[float, float]:
    """What the ticks and names take on the left and below."""
    if not (panel.axes and style.axes):
        return 1, 1
    widths = [text_width(text, style.small) for _, text in frame.ticks(panel, 1, style)]
    below, left = (
        len(axis_name_lines(panel, frame, k, style)) * 1.2 * style.font_size for k in (0, 1)
    )
    return TICK_LENGTH + 4 + max(widths, default=0) + left, TICK_LENGTH + 3 + style.small + below


def draw_flat(panel: Panel, frame: Frame, style: PrintStyle) -> list[Shape]:
    obstacles, shapes, labels = Obstacles(), [], []
    for mark in in_drawing_order(panel.marks):
        if not isinstance(mark, Label):
            shapes += draw_mark(mark, frame, style, obstacles)
        elif frame.window.contains(mark.at):
            labels.append((mark, frame.place(mark.at)))
    if panel.distorted:
        corner = frame.box.right - 3, frame.box.top - 0.8 * style.small
        shapes.append(Words(corner, "angles distorted", style.small, style.palette["muted"], 1))
    shapes += place_labels(labels, obstacles, frame.box, style)
    return shapes + (_axes(panel, frame, style) if panel.axes and style.axes else [])


def draw_mark(mark: Mark, frame: Frame, style: PrintStyle, obstacles: Obstacles) -> list[Shape]:
    box, colour = frame.box, style.palette[mark.colour]
    if isinstance(mark, Field):
        areas = [
            Fill([cut for ring in rings for cut in clip_ring(box, frame.place(ring))], shade)
            for rings, shade in shaded_areas(mark, style.palette)
        ]
        return [area for area in areas if area.rings]
    at = frame.place(mark.at)
    if isinstance(mark, Points | Handle) or (isinstance(mark, Polygon) and len(at) == 1):
        centres = at.reshape(-1, 2)
        radii, visible = pens.marker_radii(mark, len(centres), style), inside(box, centres)
        obstacles.add_markers(centres[visible], radii[visible])
        return pens.markers(mark, centres[visible], radii[visible], style)
    under: list[Shape] = []
    over: list[Shape] = []
    lines = list(at) if isinstance(mark, Segments) else []
    if isinstance(mark, Polygon) and len(at):
        rings = clip_ring(box, at) if mark.style.fill else []
        under = [Fill(rings, colour, mark.style.fill * mark.opacity)] if rings else []
        lines = [np.vstack([at, at[:1]]) if len(at) > 2 else at] if mark.style.width else []
    if isinstance(mark, Path):
        line, heads = pens.arrowheads(mark, at, style)
        lines, heads = [line], [cut for head in heads for cut in clip_ring(box, head)]
        over = [Fill(heads, colour, mark.opacity)] if heads else []
    lines = [piece for line in lines for piece in clip_line(box, line)]
    for line in lines[:300]:
        obstacles.add_line(line, 0.6 * (mark.style.width or 1) * mark.opacity)
    return under + pens.stroke(mark, lines, style) + over


def _axes(panel: Panel, frame: Frame, style: PrintStyle) -> list[Shape]:
    box, ink, size = frame.box, style.palette["ink"], style.font_size
    lines = [np.vstack([box.corners, box.corners[:2]])]
    words: list[Shape] = []
    free = -np.inf
    for x, text in frame.ticks(panel, 0, style):
        lines.append(np.array([[x, box.bottom], [x, box.bottom - TICK_LENGTH]]))
        half = text_width(text, style.small) / 2
        if x - half >= free and x + half <= box.right + 0.6 * size:
            words.append(
                Words((x, box.bottom - TICK_LENGTH - 0.7 * style.small), text, style.small, ink)
            )
            free = x + half + 0.4 * size
    free = -np.inf
    for y, text in frame.ticks(panel, 1, style):
        lines.append(np.array([[box.left, y], [box.left - TICK_LENGTH, y]]))
        if y >= free:
            words.append(Words((box.left - TICK_LENGTH - 1.5, y), text, style.small, ink, 1))
            free = y + style.small
    left, below = axis_room(panel, frame, style)
    x, y = box.centre
    for row, line in enumerate(reversed(axis_name_lines(panel, frame, 0, style))):
        words.append(Words((x, box.bottom - below + (0.7 + 1.2 * row) * size), line, size, ink))
    for row, line in enumerate(axis_name_lines(panel, frame, 1, style)):
        words.append(
            Words((box.left - left + (0.6 + 1.2 * row) * size, y), line, size, ink, upwards=True)
        )
    return [Stroke(lines, ink, 0.4), *words]
