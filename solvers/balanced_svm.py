"""The soft margin in which both classes count the same, however unequal their sizes.

min ½‖w‖² + ΣCᵢξᵢ with Cᵢ = C·n/(2n₊) in one class and C·n/(2n₋) in the other. With one C for
all, a class that overlaps a larger one is simply given up.
"""

import numpy as np

from geometry.arrays import Array, Integers
from solvers.core import Status
from solvers.kernel_dual import Expansion, classifier_dual
from solvers.linear_svm import Classifier, soft_margin


def balanced_margin(points: Array, labels: Integers, C: float) -> Classifier | Status:
    return soft_margin(points, labels, _prices(labels, C))


def balanced_dual(gram: Array, labels: Integers, C: float) -> Expansion | Status:
    return classifier_dual((gram + gram.T) / 2, labels, _prices(labels, C))


def _prices(labels: Integers, C: float) -> Array:
    return C * len(labels) / (2 * np.where(labels > 0, np.sum(labels > 0), np.sum(labels < 0)))
