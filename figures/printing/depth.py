"""The order of a 3D picture's strokes and markers. A third coordinate grows towards the eye."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from figures.printing.sheet import Shape, Stroke
from geometry.arrays import Array, Integers

# In points. Hairlines of paper would show where two opaque strokes only touch.
_OVERLAP = 0.08


class LineStyle(NamedTuple):
    colour: str
    width: float
    opacity: float


class Step(NamedTuple):
    """A piece of a line so short that one depth will do for it."""

    ends: Array
    line_style: LineStyle


class Glyph(NamedTuple):
    """A marker or an arrowhead, which is drawn whole."""

    at: Array
    radius: float
    shapes: Sequence[Shape]


def far_to_near(steps: Sequence[Step], glyphs: Sequence[Glyph]) -> list[Shape]:
    """Where two things overlap the nearer comes later. Elsewhere a line's steps join up again."""
    if not steps and not glyphs:
        return []
    ends = np.array([step.ends for step in steps]).reshape(-1, 2, 3)
    continues = [False, *(ends[1:, 0] == ends[:-1, 1]).all(axis=1), False]
    layers = _layers(steps, glyphs, continues)
    runs: dict[tuple[int, LineStyle], list[list[Array]]] = defaultdict(list)
    for index, (step, layer) in enumerate(zip(steps, layers, strict=False)):
        own = runs[layer, step.line_style]
        if not (
            continues[index]
            and (layers[index - 1], steps[index - 1].line_style) == (layer, step.line_style)
        ):
            own.append([step.ends[0]])
        own[-1].append(step.ends[1])
    drawn: list[tuple[int, Sequence[Shape]]] = [
        *((layer, [_stroke(lines, line_style)]) for (layer, line_style), lines in runs.items()),
        *((layer, glyph.shapes) for glyph, layer in zip(glyphs, layers[len(steps) :], strict=True)),
    ]
    return [shape for _, shapes in sorted(drawn, key=lambda pair: pair[0]) for shape in shapes]


def _layers(steps: Sequence[Step], glyphs: Sequence[Glyph], continues: Sequence[bool]) -> Integers:
    """For each step and then each glyph, a number above those of the farther things it covers."""
    ends = np.array([*(s.ends for s in steps), *([s.at, s.at] for s in glyphs)])
    reach = np.array([*(s.line_style.width / 2 for s in steps), *(s.radius for s in glyphs)])[
        :, None
    ]
    lows, highs = ends[..., :2].min(axis=1) - reach, ends[..., :2].max(axis=1) + reach
    # A raster of square points remembers what was last drawn on each, and in which layer.
    lows, highs = ((corner - lows.min(axis=0)).astype(int) for corner in (lows, highs + 1))
    top_layer, top_style = np.full((2, *highs.max(axis=0)), -1)
    numbers: dict[LineStyle, int] = {}
    styles = [numbers.setdefault(step.line_style, len(numbers)) for step in steps]
    styles += range(len(numbers), len(numbers) + len(glyphs))
    layers = np.zeros(len(ends), dtype=np.int64)
    for index in np.argsort(ends[..., 2].mean(axis=1), kind="stable"):
        cells = tuple(map(slice, lows[index], highs[index]))
        layer = (top_layer[cells] + (top_style[cells] != styles[index])).max()
        if index < len(steps):
            # Staying in a neighbour's layer keeps a line in few pieces.
            joined = [index - 1] if continues[index] else []
            if continues[index + 1]:
                joined.append(index + 1)
            layer = layers[joined].max(initial=layer)
        layers[index] = top_layer[cells] = layer
        top_style[cells] = styles[index]
    return layers


def _stroke(runs: list[list[Array]], line_style: LineStyle) -> Stroke:
    lines = []
    for run in runs:
        line = np.array(run)[:, :2]
        headings = np.diff(line, axis=0)
        headings /= np.linalg.norm(headings, axis=1, keepdims=True)
        line[[0, -1]] += _OVERLAP * (line_style.opacity == 1) * headings[[0, -1]] * [[-1], [1]]
        bends = np.abs(np.diff(headings, axis=0)).max(axis=1) > 1e-6
        lines.append(line[[True, *bends, True]])
    return Stroke(lines, line_style.colour, line_style.width, opacity=line_style.opacity)
