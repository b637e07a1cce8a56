"""The settings of the closest points."""

from scenes.lesson_settings import LessonSettings
from scenes.settings import Number, OptionalNumber, OptionalPlace, Switch
from teaching.fractions import DECIMALS
from teaching.own_answer import settings as mine
from teaching.query import QUERY
from teaching.worked.settings import WORKED_STEP, Example, worked_switch

_EXAMPLE = Example(
    [[0, 0], [2, 0], [0, 2], [3, 2], [5, 1], [4, 4]], [-1, -1, -1, 1, 1, 1], {"mu": 1}
)


class Settings(LessonSettings):
    mu = Number("mu", "Cap $μ$", 1, slider=(0.01, 1), bounds=(1e-9, 1), log=True, playable=True)
    primal = Switch(
        "primal", "Show the margin beside the hulls", True, display_only=True, folded=True
    )
    own_pair = Switch("own_pair", "Try your own $c$ and $d$", False, display_only=True, folded=True)
    strip = OptionalNumber(
        "strip",
        "Angle of a strip (°)",
        None,
        slider=(0, 180),
        bounds=(0, 180),
        none_label="no strip",
        display_only=True,
        folded=True,
    )
    own_c = OptionalPlace("own_c", "", None, display_only=True)
    own_d = OptionalPlace("own_d", "", None, display_only=True)
    decimals = DECIMALS
    my_answer = mine.MY_ANSWER
    my_c = mine.MY_C
    my_d = mine.MY_D
    my_weights = mine.MY_WEIGHTS
    my_equation = mine.MY_EQUATION
    worked_solution = worked_switch(_EXAMPLE)
    worked_step = WORKED_STEP
    query = QUERY
