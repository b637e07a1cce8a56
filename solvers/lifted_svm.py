"""The linear SVM on lifted points, whose coordinates can differ in size by many powers of ten."""

from dataclasses import replace

import numpy as np

from geometry.arrays import Array, Integers
from geometry.whitening import whiten
from solvers import tolerances
from solvers.classifier import Classifier, LinearClassifier, simplest_classifier
from solvers.closest_points import ClosestPoints, closest_points
from solvers.hard_margin import hard_margin
from solvers.numerics.hinge import has_both_classes, margin_problem
from solvers.numerics.ill_conditioned import solve_ill_conditioned
from solvers.numerics.primal import solve_primal
from solvers.results import ONE_CLASS, Unsolved
from solvers.soft_margin import primal


def lifted_svm(
    features: Array, labels: Integers, C: float | None
) -> LinearClassifier | ClosestPoints | Unsolved:
    """The soft margin, or with no C the hard margin or else the point that is in both hulls."""
    if not has_both_classes(labels):
        return ONE_CLASS
    if C is None:
        return _hard_margin(features, labels)
    hinge = margin_problem(labels, C)
    found = solve_primal(
        hinge,
        features,
        lambda x, scaled: primal(x, labels, scaled.C, "squared", "linear"),
        lifted=True,
    )
    return found if isinstance(found, Unsolved) else simplest_classifier(found, hinge, features)


def _hard_margin(features: Array, labels: Integers) -> LinearClassifier | ClosestPoints | Unsolved:
    found = hard_margin(features, labels)
    if isinstance(found, Classifier):
        return found
    # Long, thin hulls can seem to touch although a plane parts them. Whitened, they are round.
    white = whiten(features)
    if len(white.back) == 0:
        return found
    if isinstance(found, ClosestPoints) and np.linalg.cond(white.back) < tolerances.MILD_CONDITION:
        return found
    hulls = closest_points(white.points, labels)
    if isinstance(hulls, Unsolved):
        return hulls
    if hulls.meet:
        c, d = (point @ white.back + white.centre for point in (hulls.c, hulls.d))
        return replace(hulls, c=c, d=d)
    hinge = margin_problem(labels, None)
    apart = solve_ill_conditioned(hinge, features, lifted=True)
    return apart if isinstance(apart, Unsolved) else simplest_classifier(apart, hinge, features)
