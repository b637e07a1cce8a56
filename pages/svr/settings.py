"""The settings of support vector regression."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, TypeAlias

from pages.epsilon_shift import settings as shift
from scenes.settings import Choice, Number, Switch
from teaching.fractions import DECIMALS
from teaching.own_answer import settings as mine
from teaching.query import QUERY_X
from teaching.worked.settings import WORKED_STEP, Example, worked_switch

Method: TypeAlias = Literal["soft", "flattest", "shift"]
_METHODS: Mapping[Method, str] = {
    "soft": "soft tube",
    "flattest": "flattest tube",
    "shift": "shift and bisect",
}

_EXAMPLE = Example(
    [[0, 0], [1, 1], [3, 3], [4, 4], [5, 4]], settings={"method": "flattest", "epsilon": 1}
)


def is_shift(settings: "Settings") -> bool:
    return settings.method == "shift"


def is_tube(settings: "Settings") -> bool:
    return settings.method != "shift"


class Settings(shift.ShiftSettings):
    method = Choice(
        "method",
        "Method",
        "flattest",
        options=_METHODS,
        # At a tube's own ε the hulls mostly overlap. The button finds the ε that matches.
        unlisted=("shift",),
        folded=True,
    )
    epsilon = replace(shift.Settings.epsilon, label="Tube $ε$", playable=False)
    mu = replace(shift.Settings.mu, when=is_shift)
    C = Number(
        "C",
        "Penalty $C$",
        1.0,
        slider=(1e-3, 1e2),
        log=True,
        when=lambda settings: settings.method == "soft",
    )
    slope_steps = Switch(
        "slope_steps",
        "Show what the slope does",
        False,
        when=is_tube,
        display_only=True,
        folded=True,
    )
    stage = replace(
        shift.Settings.stage, when=lambda settings: is_shift(settings) and not settings.four_panels
    )
    four_panels = replace(shift.Settings.four_panels, when=is_shift)
    decimals = DECIMALS
    my_answer = mine.MY_ANSWER
    my_slope = mine.MY_SLOPE
    my_intercept = mine.MY_INTERCEPT
    my_equation = mine.MY_FIT
    my_beta = mine.MY_BETA.only_if(is_tube)
    my_weights = mine.MY_SHIFT_WEIGHTS.only_if(is_shift)
    worked_solution = worked_switch(_EXAMPLE)
    worked_step = WORKED_STEP
    query = QUERY_X
