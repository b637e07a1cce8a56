"""The rectangle of the plane that a picture shows."""

from typing import NamedTuple

import numpy as np

from geometry.arrays import Array
from geometry.grids import grid_nodes


class Window(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, points: Array, padding: float = 0.15, equal: bool = True) -> "Window":
        """A padded box around (n, 2) points. With `equal`, both sides get the same padding."""
        if len(points) == 0:
            return cls(-5.0, 5.0, -5.0, 5.0)
        low, high = points.min(axis=0), points.max(axis=0)
        # An extent lost in the rounding of the coordinates cannot be drawn.
        magnitude = np.maximum(np.abs(low), np.abs(high))
        extent = np.where(high - low > 1e-12 * magnitude + 1e-100, high - low, 0.0)
        longest = extent.max() or max(1.0, magnitude.max())
        room = np.full(2, longest) if equal else np.where(extent > 0, extent, longest)
        room = np.maximum(padding * room, 1e-12 * magnitude)
        low, high = low - room, high + room
        return cls(float(low[0]), float(high[0]), float(low[1]), float(high[1]))

    @property
    def centre(self) -> Array:
        return np.array([self.left + self.right, self.bottom + self.top]) / 2

    @property
    def size(self) -> Array:
        return np.array([self.right - self.left, self.top - self.bottom])

    @property
    def corners(self) -> Array:
        """(4, 2), anticlockwise."""
        left, right, bottom, top = self
        return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])

    def contains(self, point: Array) -> bool:
        return bool((np.abs(point - self.centre) <= self.size / 2).all())

    def widened(self, aspect: float) -> "Window":
        """The smallest window around this one whose width is `aspect` times its height."""
        width, height = self.size
        half = np.array([max(width, height * aspect), max(height, width / aspect)]) / 2
        low, high = self.centre - half, self.centre + half
        return Window(float(low[0]), float(high[0]), float(low[1]), float(high[1]))

    def enlarged(self, factor: float) -> "Window":
        low, high = (self.centre + side * factor * self.size / 2 for side in (-1, 1))
        return Window(float(low[0]), float(high[0]), float(low[1]), float(high[1]))

    def axes(self, nodes: int) -> tuple[Array, Array]:
        """The x and the y of an even grid across it."""
        return np.linspace(self.left, self.right, nodes), np.linspace(self.bottom, self.top, nodes)

    def grid(self, nodes: int) -> Array:
        """(nodes², 2) points, row by row from the bottom, so values reshape to (nodes, nodes)."""
        return grid_nodes(*self.axes(nodes))
