"""Names in the picture, each put where it covers least and never on another."""

from collections.abc import Sequence

import numpy as np

from figures.marks import Label
from figures.printing.lettering import text_width
from figures.printing.sheet import Fill, Shape, Stroke, Words
from figures.printing.style import PrintStyle
from geometry.arrays import Array
from geometry.window import Window

_SIDES = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]])
_GAPS = (0.35, 0.9, 1.6, 2.6, 4.0)


class Obstacles:
    """What labels should keep clear of, as discs with a cost."""

    def __init__(self) -> None:
        self.discs = [np.empty((0, 4))]

    def add_markers(self, centres: Array, radii: Array) -> None:
        self.discs.append(np.column_stack([centres, radii, np.full(len(radii), 12.0)]))

    def add_line(self, line: Array, cost: float) -> None:
        along = np.append(0, np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1)))
        stops = np.arange(0, along[-1], 2.0)
        x, y = (np.interp(stops, along, column) for column in line.T)
        self.discs.append(np.column_stack([x, y, np.full(len(x), 0.8), np.full(len(x), cost)]))


def place_labels(
    labels: Sequence[tuple[Label, Array]], obstacles: Obstacles, box: Window, style: PrintStyle
) -> list[Shape]:
    discs = np.vstack(obstacles.discs)
    taken = np.empty((0, 4))
    shapes: list[Shape] = []
    for label, anchor in sorted(labels, key=lambda pair: not pair[0].centred):
        size = style.small if label.centred else style.font_size
        half = np.array([text_width(label.text, size) / 2 + 0.5, 0.52 * size])
        gaps = np.zeros(1) if label.centred else size * np.repeat(_GAPS, len(_SIDES))
        sides = np.zeros((1, 2)) if label.centred else np.tile(_SIDES, (len(_GAPS), 1))
        slant = np.maximum(np.linalg.norm(sides, axis=1), 1)
        centres = anchor + sides * (half + (gaps / slant)[:, None])
        room = np.maximum(box.size / 2 - half - 1, 0)
        centres = np.clip(centres, box.centre - room, box.centre + room)
        covered = (np.abs(centres[:, None] - discs[:, :2]) < half + discs[:, 2:3]).all(axis=2)
        collides = (np.abs(centres[:, None] - taken[:, :2]) < half + taken[:, 2:]).all(2).any(1)
        costs = covered @ discs[:, 3] + 5 * gaps / size + 1e9 * collides
        best = int(np.argmin(costs))
        if collides[best]:
            continue
        centre, colour = centres[best], style.palette[label.colour]
        taken = np.vstack([taken, np.append(centre, half)])
        if gaps[best] > size:
            edge = np.clip(anchor, centre - half, centre + half)
            shapes.append(Stroke([np.array([anchor, edge])], colour, 0.3))
        if covered[best].any() and not label.centred:
            corners = centre + half * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
            shapes.append(Fill([corners], style.palette["paper"], 0.75))
        shapes.append(Words((centre[0], centre[1]), label.text, size, colour))
    return shapes
