"""The settings of Cover's theorem."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from geometry.lifts import MAP_NAMES, MapName
from scenes.lesson_settings import LessonSettings
from scenes.settings import Choice, Number, OptionalPlace, Switch

FeatureMap: TypeAlias = Literal["plane"] | MapName
MAPS: Mapping[FeatureMap, str] = {"plane": "none: the plane", **{name: name for name in MAP_NAMES}}


class Settings(LessonSettings):
    map = Choice("map", "Feature map", "plane", options=MAPS)
    bias = Switch("bias", "With a bias $b$", True)
    gamma = Number(
        "gamma",
        "Bump's $γ$",
        1,
        slider=(0.03, 10),
        dimension=-2,
        log=True,
        when=lambda settings: settings.map == "bump",
    )
    centre = OptionalPlace("centre", "", None)
