"""The first lesson's settings."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from scenes.lesson_settings import LessonSettings
from scenes.limits import MAX_COORDINATE
from scenes.settings import Choice, Number, WholeNumber
from teaching.fractions import DECIMALS
from teaching.marks.own_line import OWN_EQUATION, OWN_FROM, OWN_TO
from teaching.own_answer import settings as mine
from teaching.query import QUERY

Stage: TypeAlias = Literal["draw", "many", "rain", "contest", "shake", "svm"]
STAGES: Mapping[Stage, str] = {
    "draw": "Draw a line",
    "many": "Many lines fit",
    "rain": "Test on fresh points",
    "contest": "Test many times",
    "shake": "Shake the points",
    "svm": "The largest margin",
}


class Settings(LessonSettings):
    stage = Choice("stage", "Experiment", "svm", options=STAGES, display_only=True)
    rain = Number(
        "rain",
        "Rain (%)",
        0.0,
        slider=(0, 100),
        bounds=(0, 100),
        playable=True,
        display_only=True,
        when=lambda settings: settings.stage == "rain",
    )
    shake = Number(
        "shake",
        "Shake",
        0.0,
        slider=(0, 1),
        bounds=(0, MAX_COORDINATE),
        playable=True,
        display_only=True,
        when=lambda settings: settings.stage == "shake",
    )
    seed = WholeNumber(
        "seed",
        "Random seed",
        0,
        slider=(0, 20),
        bounds=(0, 2**32 - 1),
        folded=True,
        when=lambda settings: settings.stage in ("many", "rain", "contest"),
    )
    own_equation = OWN_EQUATION
    own_from = OWN_FROM
    own_to = OWN_TO
    decimals = DECIMALS
    my_answer = mine.MY_ANSWER
    my_w = mine.MY_W
    my_b = mine.MY_B
    my_equation = mine.MY_EQUATION
    query = QUERY
