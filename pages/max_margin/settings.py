"""The maximum margin's settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, TypeAlias

from scenes.lesson_settings import LessonSettings
from scenes.scene import Scene
from scenes.settings import Choice, PlaneSwitch, Switch
from scenes.widgets import TickBox, Widget
from teaching.fractions import DECIMALS
from teaching.leave_one_out import LEAVE_ONE_OUT, WITHOUT_POINT
from teaching.marks.own_line import OWN_EQUATION, OWN_FROM, OWN_TO
from teaching.own_answer import settings as mine
from teaching.query import QUERY
from teaching.worked.settings import WORKED_STEP, Example, worked_switch

Form: TypeAlias = Literal["any", "unit", "canonical"]
_FORMS: Mapping[Form, str] = {
    "any": "any separator",
    "unit": "unit normal",
    "canonical": "canonical",
}

_EXAMPLE = Example([[0, 0], [2, 0], [0, 2], [3, 2]], [-1, 1, 1, 1])


class _OwnLineSwitch(Switch):
    def widgets(self, scene: Scene[Any]) -> Sequence[Widget]:
        label = "Try a threshold of your own" if scene.on_a_line else self.label
        return [TickBox((self.name,), label, self.value_in(scene.settings))]


class Settings(LessonSettings):
    own_line = _OwnLineSwitch("own_line", "Try a line of your own", False, display_only=True)
    own_equation = OWN_EQUATION.only_if(lambda settings: settings.own_line)
    multipliers = Switch(
        "multipliers", "Show how hard each point pushes", False, display_only=True, folded=True
    )
    side_view = PlaneSwitch(
        "side_view", "Show $f$ from the side", False, display_only=True, folded=True
    )
    form = Choice("form", "Problem", "canonical", options=_FORMS, folded=True)
    through_origin = Switch("through_origin", "Through the origin ($b = 0$)", False, folded=True)
    own_from = OWN_FROM
    own_to = OWN_TO
    leave_one_out = replace(LEAVE_ONE_OUT, when=lambda settings: settings.form != "any")
    without_point = WITHOUT_POINT
    decimals = DECIMALS
    my_answer = mine.MY_ANSWER
    my_w = mine.MY_W
    my_b = mine.MY_B
    my_equation = mine.MY_EQUATION
    my_alpha = mine.MY_ALPHA
    worked_solution = worked_switch(_EXAMPLE)
    worked_step = WORKED_STEP
    query = QUERY
