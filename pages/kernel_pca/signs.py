"""The components' signs, as settings of the scene.

No rule that sees only the points keeps the signs steady: round some drags an eigenvector comes back
reversed. So the scene says between which two places each component rises, and each answer hands the
board the places that will hold best through the next change.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from geometry.arrays import Array
from geometry.kernels import Linear
from pages.kernel_pca.model import MOST_COMPONENTS, Analysis
from scenes.lesson_settings import Setting, SettingValues
from scenes.scene import Scene
from scenes.settings import is_number


@dataclass(frozen=True)
class Signs(Setting):
    """For each of the first components, a low place and a high one. Null leaves the fixed rule."""

    def parse(self, value: Any) -> list[list[list[float]]] | None:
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


def places_of(scene: Scene, setting: str) -> Array:
    """(k, 2, 2)."""
    return np.array(scene.settings[setting] or [], dtype=float).reshape(-1, 2, 2)


def kernel_places(scene: Scene) -> Array:
    """The linear kernel's components are plain PCA's, and must grow along its arrows."""
    plain = scene.settings["kernel"]["name"] == Linear.name
    return places_of(scene, "plain_signs" if plain else "signs")


def signed(scene: Scene, analysis: Analysis) -> Analysis:
    return Analysis(
        analysis.kernel.rising(kernel_places(scene)),
        analysis.plain.rising(places_of(scene, "plain_signs")),
    )


def settled(analysis: Analysis) -> SettingValues:
    """The settings that give these signs most firmly."""
    return {
        "signs": analysis.kernel.extremes().tolist(),
        "plain_signs": analysis.plain.extremes().tolist(),
    }
