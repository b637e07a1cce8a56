"""Names in the picture, each put where it covers least and never on another."""

from collections.abc import Sequence

import numpy as np

from figures.marks import Label
from figures.printing.lettering import text_width, wrapped
from figures.printing.sheet import Fill, Shape, Stroke, Words
from figures.printing.style import PrintStyle
from figures.view import Corner
from geometry.arrays import Array
from geometry.window import Window

_SIDES = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]])
_GAPS = (0.35, 0.9, 1.6, 2.6, 4.0)
_MARKER_COST = 12.0
# In a crowd a label covers points wherever it is, and had better stay by what it names.
_MOST_COVERED = 6 * _MARKER_COST


class Obstacles:
    """What labels should keep clear of, as discs with a cost."""

    def __init__(self) -> None:
        self.discs = [np.empty((0, 4))]
        self.words = [np.empty((0, 4))]

    def add_words(self, centres: Array, half: Array) -> None:
        """Boxes that no label may touch."""
        self.words.append(np.column_stack([centres, np.broadcast_to(half, centres.shape)]))

    def add_markers(self, centres: Array, radii: Array) -> None:
        self.discs.append(np.column_stack([centres, radii, np.full(len(radii), _MARKER_COST)]))

    def crowds(self, centre: Array, half: Array) -> bool:
        """Whether a marker or a text reaches into this box."""
        discs = np.vstack(self.discs)
        boxes = np.vstack([discs[discs[:, 3] == _MARKER_COST][:, [0, 1, 2, 2]], *self.words])
        return bool((np.abs(boxes[:, :2] - centre) < half + boxes[:, 2:]).all(axis=1).any())

    def add_line(self, line: Array, cost: float) -> None:
        along = np.append(0, np.cumsum(np.linalg.norm(np.diff(line, axis=0), axis=1)))
        stops = np.arange(0, along[-1], 2.0)
        x, y = (np.interp(stops, along, column) for column in line.T)
        self.discs.append(np.column_stack([x, y, np.full(len(x), 0.8), np.full(len(x), cost)]))


def place_note(text: str, obstacles: Obstacles, box: Window, style: PrintStyle) -> list[Shape]:
    """In the upper right corner, on paper of its own."""
    shapes: list[Shape] = []
    for row, line in enumerate(wrapped(text, style.small, box.size[0] - 4) if text else []):
        half = np.array([text_width(line, style.small) / 2, 0.6 * style.small])
        centre = box.corners[2] - half * [1, 1 + 2 * row] - 2
        obstacles.add_words(centre[None], half)
        words = Words(tuple(centre), line, style.small, style.palette["muted"])
        shapes += [_backing(centre, half, style), words]
    return shapes


def place_corner(
    corner: Corner, obstacles: Obstacles, box: Window, style: PrintStyle
) -> list[Shape]:
    size, side = style.font_size, np.where([corner.right, corner.top], 1, -1)
    lines = [part for line in corner.lines for part in wrapped(line, size, box.size[0] - size)]
    shapes: list[Shape] = []
    for row, line in enumerate(lines if corner.top else lines[::-1]):
        half = np.array([text_width(line, size) / 2 + 1, 0.62 * size])
        centre = box.centre + side * (box.size / 2 - half * [1, 1 + 2 * row] - 2)
        obstacles.add_words(centre[None], half)
        at = centre[0] + side[0] * (half[0] - 1), centre[1]
        words = Words(at, line, size, style.palette["ink"], int(corner.right))
        shapes += [_backing(centre, half, style), words]
    return shapes


def _backing(centre: Array, half: Array, style: PrintStyle) -> Fill:
    corners = centre + half * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    return Fill([corners], style.palette["paper"], 0.75)


def place_labels(
    labels: Sequence[tuple[Label, Array]], obstacles: Obstacles, box: Window, style: PrintStyle
) -> list[Shape]:
    discs = np.vstack(obstacles.discs)
    taken = np.vstack(obstacles.words)
    shapes: list[Shape] = []
    for label, anchor in sorted(labels, key=lambda pair: not (pair[0].centred or pair[0].placed)):
        stays = label.centred or label.placed
        size = style.small if label.centred else style.font_size
        if label.centred:
            # Pushed in from the edge it would run into what it names, so it first gives way.
            to_edge = box.size[0] / 2 - abs(anchor[0] - box.centre[0]) - 1.5
            fitting = 2 * to_edge / max(text_width(label.text, 1), 1)
            size = round(float(np.clip(fitting, 0.8 * size, size)), 1)
        half = np.array([text_width(label.text, size) / 2 + 0.5, 0.52 * size])
        gaps = np.full(1, 0.2 * size) if stays else size * np.repeat(_GAPS, len(_SIDES))
        sides = np.array([label.placed or (0, 0)]) if stays else np.tile(_SIDES, (len(_GAPS), 1))
        slant = np.maximum(np.linalg.norm(sides, axis=1), 1)
        centres = anchor + sides * (half + (gaps / slant)[:, None])
        room = np.maximum(box.size / 2 - half - (1 if label.centred else 0.3 * size), 0)
        centres = np.clip(centres, box.centre - room, box.centre + room)
        covered = (np.abs(centres[:, None] - discs[:, :2]) < half + discs[:, 2:3]).all(axis=2)
        collides = (np.abs(centres[:, None] - taken[:, :2]) < half + taken[:, 2:]).all(2).any(1)
        costs = np.minimum(covered @ discs[:, 3], _MOST_COVERED) + 5 * gaps / size + 1e9 * collides
        best = int(np.argmin(costs))
        if collides[best] and not label.placed:
            continue
        centre, colour = centres[best], style.text_colour(label)
        taken = np.vstack([taken, np.append(centre, half)])
        if gaps[best] > size:
            edge = np.clip(anchor, centre - half, centre + half)
            shapes.append(Stroke([np.array([anchor, edge])], colour, 0.3))
        if covered[best].any() and not label.centred:
            shapes.append(_backing(centre, half, style))
        shapes.append(Words((centre[0], centre[1]), label.text, size, colour))
    return shapes
