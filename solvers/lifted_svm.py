"""The linear SVM on lifted points, whose coordinates can differ in size by many powers of ten."""

from dataclasses import replace

import numpy as np

from geometry.arrays import Array, Integers
from geometry.whitening import whiten
from solvers.closest_points import ClosestPoints, closest_points
from solvers.core import Status
from solvers.feature_primal import feature_primal
from solvers.linear_svm import Classifier, hard_margin, soft_margin

# Up to this ratio of the points' longest to their shortest extent, one common scale will do.
_MILD = 1e3


def lifted_svm(
    features: Array, labels: Integers, C: float | None
) -> Classifier | ClosestPoints | Status:
    """The soft margin, or with no C the hard margin or else the point that is in both hulls."""
    found = hard_margin(features, labels) if C is None else soft_margin(features, labels, C)
    if isinstance(found, Classifier) or found == "incomplete":
        return found
    white = whiten(features)
    if len(white.back) == 0 or (found != "failed" and np.linalg.cond(white.back) < _MILD):
        return found
    if C is None:
        # Long, thin hulls can seem to touch although a plane parts them.
        hulls = closest_points(white.points, labels)
        if isinstance(hulls, str):
            return hulls
        if hulls.meet:
            c, d = (point @ white.back + white.centre for point in (hulls.c, hulls.d))
            return replace(hulls, c=c, d=d)
    margin = feature_primal(features, labels, 1, C or np.inf)
    return Classifier(*margin) if margin else "failed"
