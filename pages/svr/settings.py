"""The settings that `svr` and `epsilon-shift` share."""

from scenes.lesson_settings import SettingValues
from scenes.limits import MAX_COORDINATE
from scenes.settings import Number, Switch, WholeNumber

POINTS, COPIES, HULLS, CLOSEST, LINE, TUBE = range(1, 7)
"""The stages of the ε-shift."""


def method_of(settings: SettingValues) -> str:
    """The lesson `epsilon-shift` has only one method, and so no setting for it."""
    return settings.get("method", "shift")


def is_shift(settings: SettingValues) -> bool:
    return method_of(settings) == "shift"


EPSILON = Number("epsilon", "Tube $ε$", 1.0, slider=(0, 3), bounds=(0, MAX_COORDINATE))
MU = Number(
    "mu", "Cap $μ$", 1.0, slider=(0.05, 1), bounds=(1e-9, 1), log=True, playable=True, when=is_shift
)
STAGE = WholeNumber(
    "stage",
    "Stage",
    TUBE,
    slider=(POINTS, TUBE),
    bounds=(POINTS, TUBE),
    playable=True,
    display_only=True,
    when=lambda settings: is_shift(settings) and not settings["four_panels"],
)
FOUR_PANELS = Switch(
    "four_panels", "Stages side by side", False, when=is_shift, display_only=True, folded=True
)
