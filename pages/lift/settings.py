"""The settings of the lift."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeAlias

from geometry.formulas import FormulaError, read_features
from geometry.lifts import MapName
from scenes.lesson_settings import LessonSettings, SettingValues
from scenes.scene import Scene
from scenes.settings import Choice, Number, OptionalNumber, Place
from scenes.text_setting import TextSetting
from scenes.widgets import Widget
from teaching.fractions import DECIMALS
from teaching.leave_one_out import LEAVE_ONE_OUT, WITHOUT_POINT
from teaching.own_answer import settings as mine
from teaching.query import QUERY
from teaching.worked.settings import WORKED_STEP, Example, worked_switch

Map: TypeAlias = MapName | Literal["formula"]
_MAPS: Mapping[Map, str] = {
    "paraboloid": "paraboloid (a bowl)",
    "product": "product (a saddle)",
    "quadratic": "quadratic (a cone)",
    "bump": "bump (a hill)",
    "formula": "own formula",
}
_MAPS_OF_A_LINE: Mapping[Map, str] = {
    **_MAPS,
    "paraboloid": "parabola",
    "product": "product (here the parabola)",
    "quadratic": "square (a fold)",
}

_EXAMPLE = Example([[-2], [-1], [1], [3]], [1, -1, -1, 1], {"map": "paraboloid", "rise": 1})


@dataclass(frozen=True, kw_only=True)
class _MapChoice(Choice[Map]):
    """On a line the maps have other shapes, and the only product is x·x."""

    def widgets(self, scene: Scene[Any]) -> Sequence[Widget]:
        on_a_line = replace(self, options=_MAPS_OF_A_LINE, unlisted=("product",))
        return Choice.widgets(on_a_line if scene.on_a_line else self, scene)


@dataclass(frozen=True, kw_only=True)
class _Features(TextSetting):
    def reading(self, text: str, scene: Scene[Any]) -> str:
        features = read_features(text, scene.dimension)
        features.check(scene.points)
        # A formula for each feature, so that lines can break between them.
        return "$φ(x)$ = (" + ", ".join(f"${each}$" for each in features.maths) + ")"

    def check_syntax(self, text: str) -> None:
        """A text that fails in both dimensions is refused for the fault that comes later."""
        faults = []
        for dimension in (2, 1):
            try:
                read_features(text, dimension)
            except FormulaError as fault:
                faults.append(fault)
            else:
                return
        raise max(faults, key=lambda fault: fault.place or 0)


class Settings(LessonSettings):
    map = _MapChoice("map", "Feature map", "paraboloid", options=_MAPS)
    # The default holds in both dimensions: a cone over the plane, and a V over a line.
    formula = _Features(
        "formula",
        "Features",
        "x, |x|",
        placeholder="x1^2, x1 x2",
        when=lambda settings: settings.map == "formula",
    )
    rise = Number(
        "rise",
        "Flat to lifted",
        1.0,
        slider=(0, 1),
        bounds=(0, 1),
        playable=True,
        captioned=False,
    )
    C = OptionalNumber(
        "C",
        "Penalty $C$",
        None,
        slider=(1e-3, 1e3),
        log=True,
        none_label="hard margin",
        folded=True,
    )
    gamma = Number(
        "gamma",
        "Narrowness $γ$",
        1.0,
        slider=(0.03, 30),
        dimension=-2,
        log=True,
        when=lambda settings: settings.map == "bump",
    )
    centre = Place("centre", "", [0.0, 0.0])
    leave_one_out = LEAVE_ONE_OUT
    without_point = WITHOUT_POINT
    decimals = DECIMALS
    my_answer = mine.MY_ANSWER
    my_w = mine.MY_LIFTED_W
    my_b = mine.MY_B
    my_alpha = mine.MY_ALPHA
    worked_solution = worked_switch(_EXAMPLE)
    worked_step = WORKED_STEP
    query = QUERY

    @classmethod
    def parse(cls, given: SettingValues) -> Self:
        """A formula that comes without a map is meant to be used."""
        return super().parse({"map": "formula", **given} if "formula" in given else given)
