"""The settings of the ε-shift."""

from scenes.lesson_settings import LessonSettings
from scenes.limits import MAX_COORDINATE
from scenes.settings import Coordinate, Number, Switch, WholeNumber
from teaching.fractions import DECIMALS
from teaching.own_answer import settings as mine
from teaching.query import QUERY_X
from teaching.worked.settings import WORKED_STEP, Example, worked_switch

POINTS, COPIES, HULLS, CLOSEST, LINE, TUBE = range(1, 7)
"""The stages of the ε-shift."""

_EXAMPLE = Example([[0, 0], [1, 2], [3, 2]], settings={"epsilon": 1, "mu": 1})


class ShiftSettings(LessonSettings):
    """What the shift reads. This lesson and `svr` each declare these, in an order of their own."""

    epsilon: Number
    mu: Number
    stage: WholeNumber
    four_panels: Switch
    query: Coordinate

    @property
    def stage_shown(self) -> int:
        """The last stage that the picture draws."""
        return TUBE if self.four_panels else self.stage


class Settings(ShiftSettings):
    epsilon = Number(
        "epsilon", "Shift $ε$", 1.0, slider=(0, 3), bounds=(0, MAX_COORDINATE), playable=True
    )
    mu = Number("mu", "Cap $μ$", 1.0, slider=(0.05, 1), bounds=(1e-9, 1), log=True, playable=True)
    stage = WholeNumber(
        "stage",
        "Stage",
        TUBE,
        slider=(POINTS, TUBE),
        bounds=(POINTS, TUBE),
        playable=True,
        display_only=True,
        when=lambda settings: not settings.four_panels,
    )
    four_panels = Switch(
        "four_panels", "Stages side by side", False, display_only=True, folded=True
    )
    decimals = DECIMALS
    my_answer = mine.MY_ANSWER
    my_slope = mine.MY_SLOPE
    my_intercept = mine.MY_INTERCEPT
    my_equation = mine.MY_FIT
    my_weights = mine.MY_SHIFT_WEIGHTS
    worked_solution = worked_switch(_EXAMPLE)
    worked_step = WORKED_STEP
    query = QUERY_X
