"""The settings of kernel PCA."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from scenes.kernel_setting import KernelSetting
from scenes.lesson_settings import LessonSettings, Setting
from scenes.settings import Choice, WholeNumber, is_number
from teaching.query import QUERY

MOST_COMPONENTS = 50
_COUNTS = (1, MOST_COMPONENTS)

PairsOfPlaces: TypeAlias = list[list[list[float]]]
Beside: TypeAlias = Literal["coordinates", "eigenvalues", "projection", "components"]
_BESIDE: Mapping[Beside, str] = {
    "coordinates": "new coordinates",
    "eigenvalues": "eigenvalues",
    "projection": "both, and plain PCA",
    "components": "each component",
}


@dataclass(frozen=True)
class Signs(Setting[PairsOfPlaces | None]):
    """For each of the first components, a low place and a high one. Null leaves the fixed rule."""

    def parse(self, value: Any) -> PairsOfPlaces | None:
        if value is None:
            return None
        if not (
            isinstance(value, list | tuple)
            and len(value) <= MOST_COMPONENTS
            and all(_is_pair(places) and all(map(_is_place, places)) for places in value)
        ):
            raise self.refuse(
                value, f"a list of at most {MOST_COMPONENTS} pairs of places [[x, y], [x, y]]"
            )
        return [[[float(x), float(y)] for x, y in places] for places in value]


def _is_pair(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2


def _is_place(value: Any) -> bool:
    return _is_pair(value) and all(map(is_number, value))


class Settings(LessonSettings):
    kernel = KernelSetting(
        "kernel",
        "Kernel",
        {"name": "rbf", "gamma": 1},
        folded=True,
        in_sight=("menu", "gamma", "degree"),
        with_sigma=False,
    )
    components = WholeNumber(
        "components",
        "Components kept",
        2,
        slider=(1, 12),
        bounds=_COUNTS,
        folded=True,
    )
    shown = WholeNumber("shown", "Component shown", 1, slider=(1, 12), bounds=_COUNTS)
    beside = Choice(
        "beside",
        "Beside it",
        "projection",
        options=_BESIDE,
        display_only=True,
        folded=True,
    )
    signs = Signs("signs", "", None, display_only=True)
    plain_signs = Signs("plain_signs", "", None, display_only=True)
    query = QUERY
