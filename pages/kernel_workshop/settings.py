"""The settings of the workshop."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from geometry.feature_space import Transform
from scenes.kernel_setting import KernelSetting
from scenes.lesson_settings import LessonSettings
from scenes.settings import Choice, OptionalPlace

Shown: TypeAlias = Literal["similarity", "distance"]
Beside: TypeAlias = Literal["eigenvalues", "matrix", "features", "profile", "all"]

_TRANSFORMS: Mapping[Transform, str] = {
    "none": "as they are",
    "centred": "centred",
    "normalised": "normalised",
}
_SHOWN: Mapping[Shown, str] = {"similarity": "inner products", "distance": "distances"}
_BESIDE: Mapping[Beside, str] = {
    "eigenvalues": "eigenvalues",
    "matrix": "Gram matrix",
    "features": "matrix and features",
    "profile": "profile",
    "all": "all four pictures",
}


class Settings(LessonSettings):
    kernel = KernelSetting("kernel", "Kernel $k$", {"name": "rbf", "gamma": 1}, workshop=True)
    transform = Choice(
        "transform",
        "Features",
        "none",
        options=_TRANSFORMS,
        folded=True,
    )
    show = Choice(
        "show",
        "Show",
        "similarity",
        options=_SHOWN,
        display_only=True,
        folded=True,
    )
    beside = Choice(
        "beside",
        "Beside it",
        "all",
        options=_BESIDE,
        display_only=True,
        folded=True,
    )
    x = OptionalPlace("x", "", None, display_only=True)

    @property
    def shows_distances(self) -> bool:
        return self.show == "distance"
