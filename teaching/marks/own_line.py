"""A line that the student drags by two grips, whose settings are `OWN_FROM` and `OWN_TO`.

On a number line it is a threshold, with the one grip `OWN_TO`. While `OWN_EQUATION` holds a
line, the grips are on that. Moving one empties it.
"""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from figures.marks import Handle, Mark, Polygon, Role
from geometry.arrays import Array
from geometry.formulas import FormulaError
from geometry.lines import band_in, foot, line_through
from geometry.sides import without_rounding
from geometry.window import Window
from scenes.scene import Scene
from scenes.settings import OptionalPlace
from solvers.checking.arithmetic import floats
from teaching.marks import drawing, number_line
from teaching.own_answer.reading import typed_line
from teaching.own_answer.settings import EquationBox


@dataclass(frozen=True, kw_only=True)
class _OwnEquation(EquationBox):
    def reading(self, text: str, scene: Scene[Any]) -> str:
        reading = super().reading(text, scene)
        is_bound = reading and scene.settings.get("through_origin")
        if is_bound and typed_line(text, self.names(scene)).b != 0:
            raise FormulaError("Your line must pass through the origin too.")
        return reading

    def line(self, scene: Scene[Any]) -> tuple[Array, float] | None:
        """Its unit normal and its b. None if it is empty, or does not fit the scene."""
        text = self.value_in(scene.settings)
        if not text.strip() or self.fault(scene):
            return None
        *w, b = floats(typed_line(text, self.names(scene)).numbers())
        length = float(np.linalg.norm(w))
        return np.array(w) / length, b / length


OWN_EQUATION = _OwnEquation(
    "own_equation",
    "Your line as an equation",
    "",
    placeholder="x2 = x1 - 1/2",
    on_a_line="x = 3",
    when=lambda _: True,
    folded=True,
)
OWN_FROM = OptionalPlace("own_from", "", None, display_only=True)
OWN_TO = OptionalPlace("own_to", "", None, display_only=True)
OWN_LINE = Role("own-line", "your line", "second", given=True)
# Read-outs also stand in captions, where there is no "you".
OWN_MARGIN = "hand-drawn line’s margin"
OWN_THRESHOLD = replace(OWN_LINE, title="your threshold")
OWN_THRESHOLD_MARGIN = "hand-drawn threshold’s margin"
# Under a threshold's stroke, where it hides no point and no name.
_GRIP_HEIGHT = -1.0


class OwnLine(NamedTuple):
    """w·x + b = 0 with ‖w‖ = 1, or with w = 0 while the grips coincide."""

    grips: dict[str, Array]
    w: Array
    b: float
    distances: Array
    """Of the scene's points, negative on the wrong side."""
    is_typed: bool = False

    @classmethod
    def of(cls, scene: Scene, through_origin: bool = False) -> "OwnLine":
        """It starts upright. Its sides go to the classes in the way that gets more points right."""
        if typed := OWN_EQUATION.line(scene):
            return cls._typed(scene, *typed, through_origin)._replace(is_typed=True)
        if scene.on_a_line:
            return cls._threshold(scene, through_origin)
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
        return cls._better_way(scene, grips, *line_through(start, end))

    @classmethod
    def _typed(cls, scene: Scene, w: Array, b: float, through_origin: bool) -> "OwnLine":
        if scene.on_a_line:
            grips = {} if through_origin else {OWN_TO.name: np.array([-b / w[0], _GRIP_HEIGHT])}
            return cls._better_way(scene, grips, w, b)
        data = Window.around(scene.points, padding=0.05)
        middle, along = foot(data.centre, w, b), 0.4 * data.size.min() * np.array([-w[1], w[0]])
        grips = {OWN_FROM.name: middle - along, OWN_TO.name: middle + along}
        if through_origin:
            grips = {OWN_TO.name: max(grips.values(), key=lambda place: float(place @ place))}
        return cls._better_way(scene, grips, w, b)

    @classmethod
    def _threshold(cls, scene: Scene, at_origin: bool) -> "OwnLine":
        if at_origin:
            return cls._better_way(scene, {}, np.ones(1), 0.0)
        dragged_to = OWN_TO.value_in(scene.settings)
        x = dragged_to[0] if dragged_to else float(scene.points.mean())
        return cls._better_way(scene, {OWN_TO.name: np.array([x, _GRIP_HEIGHT])}, np.ones(1), -x)

    @classmethod
    def _better_way(cls, scene: Scene, grips: dict[str, Array], w: Array, b: float) -> "OwnLine":
        signed = scene.labels * without_rounding(scene.points @ w + b)
        ways = cls(grips, w, b, signed), cls(grips, -w, -b, -signed)
        return max(ways, key=lambda way: (np.sum(way.distances > 0), way.margin))

    @property
    def margin(self) -> float:
        """Negative if a point is on the wrong side."""
        return float(self.distances.min(initial=np.inf))

    @property
    def role(self) -> Role:
        return OWN_THRESHOLD if len(self.w) == 1 else OWN_LINE

    def marks(self, window: Window) -> list[Mark]:
        grip = replace(self.role, look="handle")
        places = {name: place.tolist() for name, place in self.grips.items()}
        taking_over = {**places, OWN_EQUATION.name: ""} if self.is_typed else None
        handles = [
            Handle(grip, place, name, also=taking_over) for name, place in self.grips.items()
        ]
        return [*drawing.line(window, self.w, self.b, self.role), *handles]

    def margin_marks(self, window: Window) -> list[Mark]:
        if not self.margin > 0:
            return []
        area = replace(self.role, look="second-dashed")
        if len(self.w) == 1:
            ends = -self.b / self.w[0] + self.margin * np.array([-1, 1])
            return [number_line.margin_box(ends, area)]
        return [Polygon(area, band_in(window, self.w, self.b, self.margin))]
