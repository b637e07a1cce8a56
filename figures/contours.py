"""Level curves of values on a grid, as (rows, columns) with the bottom row first."""

from collections.abc import Callable

import contourpy
import numpy as np

from geometry.arrays import Array
from geometry.grids import grid_nodes
from geometry.window import Window


def tracer(x: Array, y: Array, values: Array) -> Callable[[float], list[Array]]:
    """From a level to the (m, 2) curves on which the values equal it."""
    across, up = grid_nodes(x, y).T.reshape(2, len(y), len(x))
    contours = contourpy.contour_generator(across, up, values, line_type="Separate")
    return lambda level: [np.asarray(line, dtype=float) for line in contours.lines(level)]


def level_curves(window: Window, values: Array, level: float) -> list[Array]:
    """For values on an even grid across the window."""
    x = np.linspace(window.left, window.right, values.shape[1])
    y = np.linspace(window.bottom, window.top, values.shape[0])
    return tracer(x, y, values)(level)
