"""The components' signs, as settings of the scene.

No rule that sees only the points keeps the signs steady: round some drags an eigenvector comes back
reversed. So the scene says between which two places each component rises, and each answer hands the
board the places that will hold best through the next change.
"""

import numpy as np

from geometry.arrays import Array
from geometry.kernels import Linear
from pages.kernel_pca.model import Analysis
from pages.kernel_pca.settings import PairsOfPlaces, Settings
from scenes.lesson_settings import SettingValues
from scenes.scene import Scene


def _as_array(places: PairsOfPlaces | None) -> Array:
    """(k, 2, 2)."""
    return np.array(places or [], dtype=float).reshape(-1, 2, 2)


def kernel_places(scene: Scene[Settings]) -> Array:
    """The linear kernel's components are plain PCA's, and must grow along its arrows."""
    if isinstance(scene.settings.kernel, Linear):
        return _as_array(scene.settings.plain_signs)
    return _as_array(scene.settings.signs)


def signed(scene: Scene[Settings], analysis: Analysis) -> Analysis:
    return Analysis(
        analysis.kernel.rising(kernel_places(scene)),
        analysis.plain.rising(_as_array(scene.settings.plain_signs)),
    )


def settled(analysis: Analysis) -> SettingValues:
    """The settings that give these signs most firmly."""
    return {
        "signs": analysis.kernel.extremes().tolist(),
        "plain_signs": analysis.plain.extremes().tolist(),
    }
