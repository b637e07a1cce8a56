"""A line that the student drags by two grips, whose settings are `OWN_FROM` and `OWN_TO`."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from figures.marks import Handle, Mark, Polygon, Role
from geometry.arrays import Array
from geometry.lines import band_in, line_through
from geometry.window import Window
from scenes.scene import Scene
from scenes.settings import OptionalPlace
from teaching.marks import drawing

OWN_FROM = OptionalPlace("own_from", "", None, display_only=True)
OWN_TO = OptionalPlace("own_to", "", None, display_only=True)
OWN_LINE = Role("own-line", "your line", "second", given=True)
# Read-outs also stand in captions, where there is no "you".
OWN_MARGIN = "hand-drawn line’s margin"


class OwnLine(NamedTuple):
    """w·x + b = 0 with ‖w‖ = 1, or with w = 0 while the grips coincide."""

    grips: dict[str, Array]
    w: Array
    b: float
    distances: Array
    """Of the scene's points, negative on the wrong side."""

    @classmethod
    def of(cls, scene: Scene, through_origin: bool = False) -> "OwnLine":
        """It starts upright. Its sides go to the classes in the way that gets more points right."""
        data = Window.around(scene.points, padding=0.05)
        grips = {
            grip.name: np.array(
                grip.value_in(scene.settings) or data.centre + [0, side * 0.4 * data.size[1]]
            )
            for grip, side in ((OWN_FROM, -1), (OWN_TO, 1))
        }
        if through_origin:
            del grips["own_from"]
        start, end = grips.get("own_from", np.zeros(2)), grips["own_to"]
        if np.linalg.norm(end - start) == 0:
            return cls(grips, np.zeros(2), 0.0, np.zeros(len(scene.points)))
        w, b = line_through(start, end)
        signed = scene.labels * (scene.points @ w + b)
        ways = cls(grips, w, b, signed), cls(grips, -w, -b, -signed)
        return max(ways, key=lambda way: (np.sum(way.distances > 0), way.margin))

    @property
    def margin(self) -> float:
        """Negative if a point is on the wrong side."""
        return float(self.distances.min(initial=np.inf))

    def marks(self, window: Window) -> list[Mark]:
        grip = replace(OWN_LINE, look="handle")
        handles = [Handle(grip, place, name) for name, place in self.grips.items()]
        return [*drawing.line(window, self.w, self.b, OWN_LINE), *handles]

    def margin_marks(self, window: Window) -> list[Mark]:
        if not self.margin > 0:
            return []
        area = replace(OWN_LINE, look="second-dashed")
        return [Polygon(area, band_in(window, self.w, self.b, self.margin))]
