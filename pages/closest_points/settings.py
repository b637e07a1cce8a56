"""The settings of the closest points."""

from scenes.lesson_settings import LessonSettings
from scenes.settings import Number, OptionalNumber, OptionalPlace, Switch
from teaching.fractions import DECIMALS
from teaching.query import QUERY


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
    query = QUERY
