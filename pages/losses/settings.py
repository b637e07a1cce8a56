"""The settings of the lesson on losses."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from scenes.lesson_settings import LessonSettings
from scenes.settings import Choice, Number, Switch
from teaching.query import QUERY

Loss: TypeAlias = Literal["hinge", "squared-hinge", "logistic", "squared"]
NAMES: Mapping[Loss, str] = {
    "hinge": "hinge",
    "squared-hinge": "squared hinge",
    "logistic": "logistic",
    "squared": "squared",
}
HINGES = ("hinge", "squared-hinge")


class Settings(LessonSettings):
    loss = Choice("loss", "Loss", "hinge", options=NAMES)
    C = Number("C", "Penalty $C$", 1.0, slider=(1e-3, 1e3), dimension=-2, log=True, playable=True)
    compare = Switch("compare", "Compare all, and the perceptron", False, captioned=False)
    query = QUERY
