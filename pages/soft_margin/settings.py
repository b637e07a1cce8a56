"""The soft margin's settings, and the range of C that suits a scene."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from geometry.arrays import spread
from scenes.lesson_settings import LessonSettings
from scenes.scene import Scene
from scenes.settings import Choice, Number, Switch
from scenes.widgets import Scale
from solvers.soft_margin import Norm, Slack
from teaching.fractions import DECIMALS
from teaching.leave_one_out import LEAVE_ONE_OUT, WITHOUT_POINT
from teaching.own_answer import settings as mine
from teaching.penalty import NU, POSITIVE_WEIGHT, sets_C
from teaching.query import QUERY
from teaching.worked.settings import WORKED_STEP, Example, worked_switch

_NORMS: Mapping[Norm, str] = {"squared": "squared, ½‖w‖²", "plain": "plain, ‖w‖"}
_SLACKS: Mapping[Slack, str] = {"linear": "linear, Σξ", "squared": "squared, Σξ²"}

_EXAMPLE = Example([[0, 0], [1, 2], [2, 1], [3, 3], [4, 1]], [-1, -1, 1, 1, 1], {"C": 0.5})


class Form(NamedTuple):
    """How the objective counts the length of w, and the slacks."""

    norm: Norm
    slack: Slack


class Settings(LessonSettings):
    C = Number(
        "C",
        "Penalty $C$",
        1,
        slider=(1e-3, 1e3),
        dimension=-2,
        log=True,
        playable=True,
        when=sets_C,
    )
    dual = Switch("dual", "Show the hulls", True, display_only=True, folded=True)
    chart = Switch("chart", "Show the chart against $C$", True, display_only=True, folded=True)
    cases = Switch("cases", "Label the cases of $α$", False, display_only=True, folded=True)
    positive_weight = POSITIVE_WEIGHT
    nu = NU
    norm = Choice("norm", "Norm", "squared", options=_NORMS, folded=True, when=sets_C)
    slack = Choice("slack", "Slack", "linear", options=_SLACKS, folded=True, when=sets_C)
    leave_one_out = replace(LEAVE_ONE_OUT, when=lambda settings: settings.form.norm == "squared")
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

    @property
    def form(self) -> Form:
        """The form that is solved. With ν it is the standard one, whatever the menus hold."""
        return Form(self.norm, self.slack) if self.nu is None else Form("squared", "linear")

    @property
    def weighted(self) -> bool:
        """Whether the two classes have different penalties."""
        return self.positive_weight != 1


def penalty_scale(scene: Scene[Settings]) -> Scale:
    """C has the unit of the norm's term: length⁻², or length⁻¹ for the plain norm."""
    penalty = Settings.C
    if scene.settings.form.norm == "plain":
        penalty = replace(penalty, dimension=-1)
    data_spread = spread(scene.points)
    scale = penalty.slider_at(("C",), None, data_spread).scale
    # An axis far shorter than the other has a say only at a far higher penalty.
    shorter_spread = min(scene.points.std(axis=0)) if scene.stretch and len(scene.points) else 0
    if shorter_spread > 1e-6 * data_spread:
        return replace(scale, high=penalty.slider_at(("C",), None, shorter_spread).scale.high)
    return scale
