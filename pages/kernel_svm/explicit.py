"""The polynomial kernel's machine once more, as a linear SVM on its features written out."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array, Integers, Mask
from geometry.kernels import Polynomial
from geometry.polynomial_features import feature_count, features
from pages.kernel_svm.settings import Settings
from scenes.scene import Scene
from solvers.classifier import Classifier, LinearClassifier
from solvers.hard_margin import hard_margin
from solvers.soft_margin import soft_margin
from teaching.cache import cached
from teaching.penalty import penalties

# Limits of `problem_size`: for a frame of a gesture, and for the answer after it.
LARGEST_IN_A_GESTURE = 1_500
LARGEST = 40_000


@dataclass(frozen=True, eq=False)
class ExplicitMachine:
    """f(x) = w·φ(x) + b."""

    kernel: Polynomial
    w: Array
    b: float

    def __call__(self, new: Array) -> Array:
        return features(self.kernel, new) @ self.w + self.b


def problem_size(kernel: Polynomial, points: Array) -> int:
    """Training points times features."""
    return feature_count(kernel, points.shape[1]) * len(points)


def solve_explicitly(
    scene: Scene[Settings], training: Mask, C: float | None, largest: int
) -> ExplicitMachine | None:
    """None if there are no such features, too many of them, or no certified answer."""
    kernel = scene.settings.polynomial
    if kernel is None or problem_size(kernel, scene.points[training]) > largest:
        return None
    lifted, labels = features(kernel, scene.points[training]), scene.labels[training]
    if not np.isfinite(lifted).all():
        return None
    fit = _linear_svm(lifted, labels, None if C is None else penalties(scene, labels, C))
    return ExplicitMachine(kernel, fit.w, fit.b) if fit else None


@cached
def _linear_svm(
    lifted: Array, labels: Integers, C: Array | float | None
) -> LinearClassifier | None:
    fit = hard_margin(lifted, labels) if C is None else soft_margin(lifted, labels, C)
    return fit if isinstance(fit, Classifier) else None
