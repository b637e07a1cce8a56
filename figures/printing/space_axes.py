"""The camera of a printed 3D panel, and the walls and scales behind its marks."""

from dataclasses import dataclass, replace
from itertools import product

import numpy as np

from figures.printing.lettering import text_width
from figures.printing.sheet import Shape, Stroke, Words, mixed
from figures.printing.style import PrintStyle
from figures.ticks import round_ticks
from figures.view import Space
from geometry.arrays import Array
from geometry.window import Window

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
        for _ in range(6):
            low, high = camera._extent(style)
            camera = replace(camera, scale=camera.scale * min((box.size - 2) / (high - low)))
        low, high = camera._extent(style)
        return replace(camera, shift=np.append(box.centre - (low + high) / 2, 0))

    def project(self, at: Array) -> Array:
        low, high = self.panel.box
        boxed = (at - (low + high) / 2) / (high - low) * self.panel.aspect
        return self.scale * boxed @ self.frame.T + self.shift

    def _extent(self, style: PrintStyle) -> tuple[Array, Array]:
        spots = list(self.project(np.array(list(product(*self.panel.box.T))))[:, :2])
        for words in space_axes(self.panel, self, style) if style.axes else []:
            if isinstance(words, Words):
                half = half_size(words.text, words.size, words.upwards)
                spots += [words.at - half, words.at + half]
        return np.min(spots, axis=0), np.max(spots, axis=0)


def half_size(text: str, size: float, upwards: bool = False) -> Array:
    half = np.array([text_width(text, size), 1.1 * size]) / 2
    return half[::-1] if upwards else half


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
    grid, lines, words = [], [], []
    for axis, (name, edge) in enumerate(zip("xyz", edges, strict=True)):
        low, high = panel.box[:, axis]
        ends = np.array([point(edge, **{name: end}) for end in (low, high)])
        length = float(np.linalg.norm(ends[1] - ends[0]))
        ticks = _ticks(low, high, min(length / (3 * style.font_size), 4))
        for at in [low, high, *(place for place, _ in ticks)]:
            for other in sorted({0, 1, 2} - {axis}):
                across = {name: at, "xyz"[other]: near[other]}
                grid.append(np.array([point(far, **{name: at}), point(far, **across)]))
        if length > 2 * style.font_size:
            lines.append(ends)
            places = [(point(edge, **{name: at}), text) for at, text in ticks]
            outwards = ends.mean(axis=0) - point(panel.box.mean(axis=0))
            marks, texts = _scale(ends, outwards, places, panel.axis_names[axis], axis == 2, style)
            lines += marks
            words += texts
    return [Stroke(grid, mixed(ink, paper, 0.16), 0.3), Stroke(lines, ink, 0.4), *_apart(words)]


def _ticks(low: float, high: float, wanted: float) -> list[tuple[float, str]]:
    """At least two, since one alone gives no scale."""
    choices = [round_ticks(low, high, more) for more in (wanted, 2.5, 4, 6)]
    return next((ticks for ticks in choices if len(ticks) > 1), choices[0])


def _scale(
    ends: Array,
    outwards: Array,
    ticks: list[tuple[Array, str]],
    name: str,
    upright: bool,
    style: PrintStyle,
) -> tuple[list[Array], list[Words]]:
    along = (ends[1] - ends[0]) / np.linalg.norm(ends[1] - ends[0])
    out = np.array([-along[1], along[0]])
    out = out if out @ outwards > 0 else -out

    def beside(start: Array, text: str, size: float, upwards: bool = False) -> Words:
        x, y = start + out * (np.abs(out) @ half_size(text, size, upwards))
        return Words((x, y), text, size, style.palette["ink"], upwards=upwards)

    words = [beside(at + 3.5 * out, text, style.small) for at, text in ticks]
    depth = max((2 * np.abs(out) @ half_size(text, style.small) for _, text in ticks), default=0)
    upwards = upright and text_width(name, 1) > 1.6
    title = beside(ends.mean(axis=0) + (7 + depth) * out, name, style.font_size, upwards)
    return [np.array([at, at + 2.5 * out]) for at, _ in ticks], [title, *words]


def _apart(words: list[Words]) -> list[Words]:
    """On a short scale and where two meet, a text that would touch an earlier one is left out."""
    kept: list[tuple[Words, Array]] = []
    for each in words:
        half = half_size(each.text, each.size, each.upwards)
        gaps = [np.abs(np.subtract(each.at, other.at)) - half - reach for other, reach in kept]
        if each.text and all((gap > _WORD_GAP).any() for gap in gaps):
            kept.append((each, half))
    return [each for each, _ in kept]
