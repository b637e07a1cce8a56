"""The camera of a printed 3D panel, and the walls and scales behind its marks."""

import math
from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from figures.printing.lettering import text_width, wrapped
from figures.printing.sheet import Shape, Stroke, Words, mixed
from figures.printing.style import PrintStyle
from figures.ticks import factored, round_ticks, with_power
from figures.view import Space
from geometry.arrays import Array
from geometry.window import Window

_MOST_NUDGES = 100
# In points, beside and above a text.
_WORD_GAP = (3, 0.5)


@dataclass(frozen=True)
class Camera:
    panel: Space
    frame: Array
    """Rows: right, up, and towards the eye."""
    scale: float
    shift: Array

    @classmethod
    def fitted(cls, panel: Space, box: Window, style: PrintStyle) -> "Camera":
        """As large as the box allows, with the scales' texts inside it."""
        eye = np.array(panel.camera) / np.linalg.norm(panel.camera)
        azimuth = np.arctan2(eye[1], eye[0]) if eye[:2].any() else -np.pi / 2
        right = np.array([-np.sin(azimuth), np.cos(azimuth), 0])
        camera = cls(
            panel, np.array([right, np.cross(eye, right), eye]), box.size.min(), np.zeros(3)
        )
        if panel.turning:
            # A scale that suits every side, as in the board's camera.js.
            round_it, up = np.hypot(*panel.aspect[:2]), np.abs(camera.frame[1:, 2])
            reach = np.array([round_it, panel.aspect[2] * up[0] + round_it * up[1]])
            room = np.maximum(
                box.size - style.font_size * np.array([8, 5]) * style.axes, box.size / 3
            )
            return replace(camera, scale=min(room / reach), shift=np.append(box.centre, 0))
        for _ in range(6):
            low, high = camera._extent(style)
            camera = replace(camera, scale=camera.scale * min((box.size - 2) / (high - low)))
        low, high = camera._extent(style)
        # Texts come and go with the scale, so that the search may end on a picture too large.
        for _ in range(_MOST_NUDGES):
            if (high - low <= box.size).all() or camera.scale <= 0.1 * box.size.min():
                break
            camera = replace(camera, scale=0.96 * camera.scale)
            low, high = camera._extent(style)
        return replace(camera, shift=np.append(box.centre - (low + high) / 2, 0))

    def shape(self, style: PrintStyle) -> float:
        """The picture's height over its width."""
        low, high = self._extent(style)
        return float((high - low)[1] / (high - low)[0])

    def project(self, at: Array) -> Array:
        low, high = self.panel.box
        boxed = (at - (low + high) / 2) / (high - low) * self.panel.aspect
        return self.scale * boxed @ self.frame.T + self.shift

    def _extent(self, style: PrintStyle) -> tuple[Array, Array]:
        spots = list(self.project(np.array(list(product(*self.panel.box.T))))[:, :2])
        for words in space_axes(self.panel, self, style) if style.axes else []:
            if isinstance(words, Words):
                centres, half = footprint(words)
                spots += [*(centres - half), *(centres + half)]
        return np.min(spots, axis=0), np.max(spots, axis=0)


def footprint(words: Words) -> tuple[Array, Array]:
    """The centres of a row of upright boxes that cover a centred text, and their half size."""
    length, height = text_width(words.text, words.size), 1.1 * words.size
    count = max(1, round(length / height)) if words.angle % 90 else 1
    stops = length * ((np.arange(count) + 0.5) / count - 0.5)
    corners = [words.offset(length / count / 2, up) - words.at for up in (height / 2, -height / 2)]
    return np.array([words.offset(stop, 0) for stop in stops]), np.abs(corners).max(axis=0)


def space_axes(panel: Space, camera: Camera, style: PrintStyle) -> list[Shape]:
    eye_side = (camera.frame[2] > 0).astype(int)
    near, far = panel.box[eye_side, range(3)], panel.box[1 - eye_side, range(3)]
    ink, paper = style.palette["ink"], style.palette["paper"]

    def point(base: Array, **changes: float) -> Array:
        moved = [changes.get(name, value) for name, value in zip("xyz", base, strict=True)]
        return camera.project(np.array(moved))[:2]

    # Each scale runs along an outer edge: two of the floor's, and the leftmost upright.
    floor = np.array([near[0], near[1], far[2]])
    uprights = [np.array([near[0], far[1], 0]), np.array([far[0], near[1], 0])]
    edges = [floor, floor, min(uprights, key=lambda corner: point(corner)[0])]
    grid, lines, numbers = [], [], []
    names: list[Words] = []
    for axis, (name, edge) in enumerate(zip("xyz", edges, strict=True)):
        low, high = panel.box[:, axis]
        ends = np.array([point(edge, **{name: end}) for end in (low, high)])
        length = float(np.linalg.norm(ends[1] - ends[0]))
        ticks, power = factored(_ticks(low, high, min(length / (3 * style.font_size), 4)))
        for at in [low, high, *(place for place, _ in ticks)]:
            for other in sorted({0, 1, 2} - {axis}):
                across = {name: at, "xyz"[other]: near[other]}
                grid.append(np.array([point(far, **{name: at}), point(far, **across)]))
        if length > 2 * style.font_size:
            lines.append(ends)
            places = [
                (point(edge, **{name: at}), panel.wording.notation(text)) for at, text in ticks
            ]
            outwards = ends.mean(axis=0) - point(panel.box.mean(axis=0))
            title = with_power(panel.axis_names[axis], power)
            marks, name_lines, texts = _scale(ends, outwards, places, title, names, style)
            lines += marks
            names += name_lines
            numbers += texts
    walls = Stroke(grid, mixed(ink, paper, 0.16), 0.3)
    return [walls, Stroke(lines, ink, 0.4), *_apart(names, numbers)]


def _ticks(low: float, high: float, wanted: float) -> list[tuple[float, str]]:
    """At least two, since one alone gives no scale."""
    choices = [round_ticks(low, high, more) for more in (wanted, 2.5, 4, 6)]
    return next((ticks for ticks in choices if len(ticks) > 1), choices[0])


def _scale(
    ends: Array,
    outwards: Array,
    ticks: list[tuple[Array, str]],
    name: str,
    others: list[Words],
    style: PrintStyle,
) -> tuple[list[Array], list[Words], list[Words]]:
    """Its tick marks, its name and its numbers. A name of some length runs along it."""
    length, size, ink = np.linalg.norm(ends[1] - ends[0]), style.font_size, style.palette["ink"]
    along = (ends[1] - ends[0]) / length
    out = np.array([-along[1], along[0]])
    out = out if out @ outwards > 0 else -out

    def thickness(text: str, size: float) -> float:
        return float(np.abs(out) @ [text_width(text, size), 1.1 * size])

    def beside(start: Array, text: str, size: float) -> Words:
        x, y = start + out * thickness(text, size) / 2
        return Words((x, y), text, size, ink)

    depth = max((thickness(text, style.small) for _, text in ticks), default=0)
    start = ends.mean(axis=0) + (5.5 + depth) * out
    title = [beside(start, name, size)]
    if text_width(name, 1) > 1.6:
        angle = round(90 - (90 - np.degrees(np.arctan2(along[1], along[0]))) % 180, 1)
        angle = 90 if angle < -89 else angle
        lines = wrapped(name, size, max(float(length), 10 * size))
        upright_inwards = out @ [-np.sin(np.radians(angle)), np.cos(np.radians(angle))] < 0
        title = [
            Words(tuple(start + (0.65 + 1.15 * row) * size * out), line, size, ink, angle=angle)
            for row, line in enumerate(lines if upright_inwards else lines[::-1])
        ]
    # Long names meet beyond the near corner, and the later one steps back from it.
    away = along * np.sign(along @ (start - np.mean([w.at for w in others] or [start], axis=0)))
    for _ in range(_MOST_NUDGES if away.any() else 0):
        if not any(touching(line, word, _WORD_GAP) for line in title for word in others):
            break
        title = [replace(line, at=tuple(line.at + size * away / 2)) for line in title]
    numbers = [beside(at + 3.5 * out, text, style.small) for at, text in ticks]
    return [np.array([at, at + 2.5 * out]) for at, _ in ticks], title * bool(name), numbers


def _apart(names: list[Words], numbers: list[Words]) -> list[Words]:
    """On a short scale and where two meet, a number that would touch another text is left out."""
    kept = list(names)
    for number in numbers:
        if not any(touching(number, other, _WORD_GAP) for other in kept):
            kept.append(number)
    return kept


def touching(one: Words, other: Words, gap: tuple[float, float] = (0, 0)) -> bool:
    """Whether two centred texts come within `gap` of each other, along and across either."""

    reaches = (text_width(w.text, w.size) / 2 + w.size + max(gap) for w in (one, other))
    if math.dist(one.at, other.at) > sum(reaches):
        return False

    def clear(base: Words, far: Words) -> bool:
        length, height = text_width(far.text, far.size) / 2, 0.55 * far.size
        corners = np.array([far.offset(*c) for c in product((-length, length), (-height, height))])
        directions = np.array([base.offset(1, 0), base.offset(0, 1)]) - base.at
        seen = (corners - base.at) @ directions.T
        reach = np.add((text_width(base.text, base.size) / 2, 0.55 * base.size), gap)
        return bool(((seen.min(axis=0) > reach) | (seen.max(axis=0) < -reach)).any())

    return not (clear(one, other) or clear(other, one))
