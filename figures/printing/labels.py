"""Names in the picture, each put where it covers least and never on another."""

from collections.abc import Sequence

import numpy as np

from figures.marks import Label
from figures.printing.lettering import text_height, text_width, wrapped
from figures.printing.sheet import Fill, Shape, Stroke, Words
from figures.printing.style import PrintStyle
from figures.roles import POINT_NAME
from figures.view import Corner
from geometry.arrays import Array, Mask
from geometry.window import Window

_SIDES = np.array([[1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]])
_UPRIGHT_FIRST = np.roll(_SIDES, 2, axis=0)
_GAPS = (0.35, 0.9, 1.6, 2.6, 4.0)
_MARKER_COST = 12.0
# In a crowd a label covers points wherever it is, and had better stay by what it names.
_MOST_COVERED = 6 * _MARKER_COST
# Of a point's name that stands nearer to another marker. It then gets a leader.
_MISLEADING_COST = 10.0
# How much wider than STIX a LaTeX document's font is taken to be.
_WIDER_FONT = 1.15
# In text sizes: where a note may go from its place.
_FARTHEST_STEP = 6
_STEPS_ASIDE = _FARTHEST_STEP * Window(-1, 1, -1, 1).grid(25)
# A note that covers so many points wherever it goes stays where it was put.
_CROWD = 6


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

    def touch_words(self, centres: Array, half: Array) -> Mask:
        """For a box at each of these places, whether it reaches into a text."""
        boxes = np.vstack(self.words)
        near = np.abs(centres[:, None] - boxes[:, :2]) < half + boxes[:, 2:]
        return np.asarray(np.any(np.all(near, axis=2), axis=1))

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
    labels: Sequence[tuple[Label, Array]],
    obstacles: Obstacles,
    box: Window,
    style: PrintStyle,
    upright: bool = False,
) -> list[Shape]:
    """Centred ones first, since they cannot move, then the user's own, and then the rest.

    With `upright`, as on a number line, a label is best straight above what it names.
    """
    discs, sides = np.vstack(obstacles.discs), _UPRIGHT_FIRST if upright else _SIDES
    shapes: list[Shape] = []
    for label, anchor in sorted(labels, key=lambda pair: (not pair[0].centred, not pair[0].placed)):
        if label.placed:
            shapes += _users_label(label, anchor, obstacles, box, style)
        else:
            shapes += _lessons_label(label, anchor, sides, discs, obstacles, box, style)
    return shapes


def _lessons_label(
    label: Label,
    anchor: Array,
    sides: Array,
    discs: Array,
    obstacles: Obstacles,
    box: Window,
    style: PrintStyle,
) -> list[Shape]:
    is_name = label.role == POINT_NAME
    size = style.small if label.centred or is_name else style.font_size
    if label.centred:
        # Pushed in from the edge it would run into what it names, so it first gives way.
        to_edge = box.size[0] / 2 - abs(anchor[0] - box.centre[0]) - 1.5
        fitting = 2 * to_edge / max(text_width(label.text, 1), 1)
        size = round(float(np.clip(fitting, 0.8 * size, size)), 1)
    half = np.array([text_width(label.text, size) / 2 + 0.5, 0.52 * text_height(label.text, size)])
    gaps = np.full(1, 0.2 * size) if label.centred else size * np.repeat(_GAPS, len(_SIDES))
    sides = np.zeros((1, 2)) if label.centred else np.tile(sides, (len(_GAPS), 1))
    slant = np.maximum(np.linalg.norm(sides, axis=1), 1)
    # With room for its marker, a name can stand at a corner, off the lines of squared paper.
    clearance = _radius_at(anchor, discs) + 0.1 if is_name else 0
    centres = anchor + sides * (half + np.maximum(gaps / slant, clearance)[:, None])
    centres = _within(box, centres, half + (1 if label.centred else 0.3 * size))
    covered, collides = _covered(centres, half, discs), obstacles.touch_words(centres, half)
    costs = np.minimum(covered @ discs[:, 3], _MOST_COVERED) + 5 * gaps / size + 1e9 * collides
    misleads = is_name & _nearer_to_another(anchor, centres, half, discs)
    best = int(np.argmin(costs + _MISLEADING_COST * misleads))
    if collides[best]:
        return []
    centre, colour = centres[best], style.text_colour(label)
    obstacles.add_words(centre[None], half)
    shapes: list[Shape] = []
    if gaps[best] > size or misleads[best]:
        shapes.append(_leader(anchor, centre, half, colour))
    if covered[best].any() and not label.centred:
        shapes.append(_backing(centre, half, style))
    return [*shapes, Words((centre[0], centre[1]), label.text, size, colour)]


def _radius_at(anchor: Array, discs: Array) -> float:
    """Of the largest marker there."""
    here = (discs[:, 3] == _MARKER_COST) & (np.linalg.norm(discs[:, :2] - anchor, axis=1) <= 1)
    return float(discs[here, 2].max(initial=0))


def _nearer_to_another(anchor: Array, centres: Array, half: Array, discs: Array) -> Mask:
    """For a box at each of these places, whether another marker is about as near as `anchor`."""
    markers = discs[discs[:, 3] == _MARKER_COST, :2]
    places = np.vstack([anchor, markers[np.linalg.norm(markers - anchor, axis=1) > 1]])
    distances = np.linalg.norm(np.maximum(np.abs(centres[:, None] - places) - half, 0), axis=2)
    return np.asarray((distances[:, 1:] < 1.3 * distances[:, :1]).any(axis=1))


def _users_label(
    label: Label, anchor: Array, obstacles: Obstacles, box: Window, style: PrintStyle
) -> list[Shape]:
    """Text is larger in print than on the board. So it steps aside from points and other text."""
    size, colour, discs = style.font_size, style.text_colour(label), np.vstack(obstacles.discs)
    lines = wrapped(label.text, size, (box.size[0] - size) / _WIDER_FONT)
    width = _WIDER_FONT * max((text_width(line, size) for line in lines), default=0)
    width = min(width, box.size[0] - size)  # A formula that cannot be broken shrinks.
    pitch = 1.15 * text_height(label.text, size)
    half = np.array([width / 2 + 0.5, len(lines) * pitch / 2])
    side = np.array(label.placed)
    wanted = anchor + side * (half + 0.2 * size / max(float(np.linalg.norm(side)), 1))
    centres = _within(box, wanted + size * _STEPS_ASIDE, half + 0.3 * size)
    moves = np.linalg.norm(centres - wanted, axis=1) / size
    points_covered = _covered(centres, half, discs[discs[:, 3] == _MARKER_COST]).sum(axis=1)
    costs = moves + _FARTHEST_STEP * 2 * np.minimum(points_covered, _CROWD)
    best = int(np.argmin(costs + 1e9 * obstacles.touch_words(centres, half)))
    centre = centres[best]
    obstacles.add_words(centre[None], half)
    shapes: list[Shape] = []
    if (np.abs(anchor - centre) > half + size).any():
        shapes.append(_leader(np.clip(anchor, *box.corners[::2]), centre, half, colour))
    if _covered(centre[None], half, discs).any():
        shapes.append(_backing(centre, half, style))
    for row, line in enumerate(lines):
        at = centre[0], centre[1] + pitch * ((len(lines) - 1) / 2 - row)
        shapes.append(Words(at, line, size, colour, room=width))
    return shapes


def _within(box: Window, centres: Array, half: Array) -> Array:
    room = np.maximum(box.size / 2 - half, 0)
    return np.clip(centres, box.centre - room, box.centre + room)


def _covered(centres: Array, half: Array, discs: Array) -> Mask:
    """(places, discs)."""
    return np.asarray((np.abs(centres[:, None] - discs[:, :2]) < half + discs[:, 2:3]).all(axis=2))


def _leader(anchor: Array, centre: Array, half: Array, colour: str) -> Stroke:
    return Stroke([np.array([anchor, np.clip(anchor, centre - half, centre + half)])], colour, 0.3)
