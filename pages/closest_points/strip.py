"""The widest empty strip between the hulls at a chosen angle. It has to pass between c and d."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from figures.marks import Mark, Polygon, Role
from geometry.arrays import Array
from geometry.hulls import extreme_points
from geometry.lines import band_in
from geometry.window import Window
from pages.closest_points.settings import Settings
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from teaching.marks import drawing

STRIP = Role("strip", "empty strip", "second-dashed")
_NO_ROOM = replace(STRIP, title="no room for a strip")


class Strip(NamedTuple):
    """Where |w·x + b| ≤ width/2, with ‖w‖ = 1 and c on the side that w points to."""

    w: Array
    b: float
    width: float
    """0 if no line at this angle passes between the hulls."""

    @classmethod
    def of(cls, scene: Scene[Settings], pair: ClosestPoints, mu: float, degrees: float) -> "Strip":
        angle = np.radians(degrees)
        w = np.array([np.sin(angle), -np.cos(angle)])
        if w @ (pair.c - pair.d) < 0:
            w = -w
        upper, lower = (
            float(extreme_points(scene.points[scene.labels == y], -y * w, mu) @ w) for y in (1, -1)
        )
        return cls(w, -(upper + lower) / 2, max(0.0, upper - lower))

    def marks(self, window: Window) -> list[Mark]:
        """Without room for a strip, the line that cuts equally deep into both hulls."""
        if not self.width:
            return drawing.line(window, self.w, self.b, _NO_ROOM)
        reach = self.width / 2
        solid = replace(STRIP, look="second")
        arrow = drawing.width_arrow(window, self.w, self.b, reach)
        return [
            Polygon(STRIP, band_in(window, self.w, self.b, reach)),
            *(replace(mark, role=solid) for mark in arrow),
        ]
