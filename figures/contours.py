"""Level curves of values on a window's grid."""

import contourpy
import numpy as np

from geometry.arrays import Array
from geometry.window import Window


def level_curves(window: Window, values: Array, level: float) -> list[Array]:
    """The (m, 2) curves on which (rows, columns) values, the bottom row first, equal `level`."""
    x = np.linspace(window.left, window.right, values.shape[1])
    y = np.linspace(window.bottom, window.top, values.shape[0])
    lines = contourpy.contour_generator(x, y, values, line_type="Separate").lines(level)
    return [np.asarray(line, dtype=float) for line in lines]
