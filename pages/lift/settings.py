"""The settings of the lift."""

from collections.abc import Mapping

from geometry.lifts import Lift, MapName
from scenes.lesson_settings import LessonSettings
from scenes.settings import Choice, Number, OptionalNumber, Place
from teaching.query import QUERY

_MAPS: Mapping[MapName, str] = {
    "paraboloid": "paraboloid (a bowl)",
    "product": "product (a saddle)",
    "quadratic": "quadratic (a cone)",
    "bump": "bump (a hill)",
}


class Settings(LessonSettings):
    map = Choice("map", "Feature map", "paraboloid", options=_MAPS)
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
    query = QUERY

    @property
    def lift(self) -> Lift:
        x, y = self.centre
        return Lift(self.map, self.gamma, (x, y))
