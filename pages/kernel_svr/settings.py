"""The settings of regression with a kernel."""

from scenes.lesson_settings import LessonSettings
from scenes.limits import MAX_COORDINATE
from scenes.settings import Number, Switch
from teaching.fractions import DECIMALS
from teaching.marks.curves import KERNEL
from teaching.own_answer import settings as mine
from teaching.query import QUERY_X
from teaching.worked.settings import WORKED_STEP, Example, worked_switch

_EXAMPLE = Example(
    [[-1, 2], [0, 0], [1, 1], [2, 4]],
    settings={"kernel": {"name": "polynomial", "degree": 2, "c": 1}, "epsilon": 0.5, "C": 10},
)


class Settings(LessonSettings):
    kernel = KERNEL
    epsilon = Number("epsilon", "Tube $ε$", 0.1, slider=(0, 1), bounds=(0, MAX_COORDINATE))
    C = Number("C", "Penalty $C$", 1.0, slider=(1e-2, 1e3), log=True, playable=True, folded=True)
    feature_space = Switch(
        "feature_space", "Show feature space", True, display_only=True, folded=True
    )
    decimals = DECIMALS
    my_answer = mine.MY_ANSWER
    my_beta = mine.MY_BETA
    my_b = mine.MY_B
    worked_solution = worked_switch(_EXAMPLE)
    worked_step = WORKED_STEP
    query = QUERY_X
