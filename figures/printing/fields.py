"""A field as flat areas of colour, so that it stays vector."""

from collections.abc import Iterator
from itertools import groupby

import contourpy
import numpy as np
from numpy.typing import NDArray

from figures.marks import Field
from figures.printing.sheet import mixed
from figures.printing.style import PrintStyle
from geometry.arrays import Array
from geometry.window import Window

_SMOOTH_SHADES = 12
_CELL_SHADES = 40
# With more cells than this, only every so-manyth shade lies under the darker ones.
_FEW_CELLS, _BASE_EVERY = 1600, 10


def shaded_areas(field: Field, style: PrintStyle) -> Iterator[tuple[list[Array], str]]:
    """Rings in data coordinates, with the opaque colour of each, the palest first.

    Each shade also lies under all darker ones, so that no paper shows at their seams.
    """
    values = np.clip(np.nan_to_num(field.values), -1, 1)
    shades = _SMOOTH_SHADES if field.smooth else _CELL_SHADES
    for sign, colour in ((1, field.colour), (-1, field.style.negative)):
        for shade in range(1, shades + 1):
            lowest = (shade - 0.5) / shades
            if field.smooth:
                rings = _above(field.window, sign * values, lowest)
            else:
                chosen = sign * values >= lowest
                if values.size > _FEW_CELLS and shade % _BASE_EVERY != 1:
                    chosen &= sign * values < lowest + 1 / shades
                rings = _cells(field.window, chosen)
            strength = style.look(field).fill * field.opacity * shade / shades
            yield rings, mixed(style.palette[colour], style.palette["paper"], strength)


def _above(window: Window, values: Array, level: float) -> list[Array]:
    x = np.linspace(window.left, window.right, values.shape[1])
    y = np.linspace(window.bottom, window.top, values.shape[0])
    outlines, offsets = contourpy.contour_generator(x, y, values).filled(level, 2)[:2]
    return [
        ring
        for outline, starts in zip(outlines, offsets, strict=True)
        for ring in np.split(np.asarray(outline), np.asarray(starts)[1:-1])
    ]


def _cells(window: Window, chosen: NDArray[np.bool_]) -> list[Array]:
    """One rectangle for each run of chosen cells in a row."""
    x = np.linspace(window.left, window.right, chosen.shape[1] + 1)
    y = np.linspace(window.bottom, window.top, chosen.shape[0] + 1)
    rings = []
    for row in np.flatnonzero(chosen.any(axis=1)):
        start = 0
        for filled, run in groupby(chosen[row]):
            end = start + len(list(run))
            if filled:
                rings.append(Window(x[start], x[end], y[row], y[row + 1]).corners)
            start = end
    return rings
