"""The soft margin in which both classes count the same, however unequal their sizes.

min ½‖w‖² + ΣCᵢξᵢ with Cᵢ = C·n/(2n₊) in one class and C·n/(2n₋) in the other. With one C for
all, a class that overlaps a larger one is simply given up.
"""

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.core import Certificate, Status, multipliers, run, value
from solvers.kernel_dual import Expansion
from solvers.linear_svm import Classifier
from solvers.support import without_residue


def balanced_margin(points: Array, labels: Integers, C: float) -> Classifier | Status:
    """The primal, for (n, d) points of about unit scale."""
    if len(np.unique(labels)) < 2:
        return "incomplete"
    caps = _caps(labels, C)
    for size in (C, 1.0):
        w, b, slack = cp.Variable(points.shape[1]), cp.Variable(), cp.Variable(len(points))
        outside_band = cp.multiply(labels, points @ w + b) >= 1 - slack
        cost = cp.sum_squares(w) / 2 + caps @ slack
        if not run(cp.Problem(cp.Minimize(cost / size), [outside_band, slack >= 0])):
            continue
        alpha, normal = _feasible(multipliers(outside_band) * size, labels, caps), value(w)
        if np.linalg.norm(normal) <= 1e-6 * min(1, alpha.sum()):
            normal = np.zeros_like(normal)
        bias = _bias(points @ normal, labels, caps)
        decision, pull = points @ normal + bias, (alpha * labels) @ points
        certificate = Certificate(
            _primal(float(normal @ normal), labels * decision, caps),
            float(alpha.sum() - pull @ pull / 2),
        )
        if certificate.passed:
            alpha = without_residue(alpha, labels * decision)
            return Classifier(normal, bias, alpha, decision, certificate)
    return "failed"


def balanced_dual(gram: Array, labels: Integers, C: float) -> Expansion | Status:
    """The dual, for a positive semidefinite Gram matrix whose diagonal is about 1."""
    if len(np.unique(labels)) < 2:
        return "incomplete"
    caps, size = _caps(labels, C), min(C, 1.0)
    # α = size·a, so that under a small C the unknowns are still of unit scale.
    a = cp.Variable(len(labels))
    signed = (gram + gram.T) / 2 * np.outer(labels, labels)
    gain = cp.sum(a) - size * cp.quad_form(a, signed, assume_PSD=True) / 2
    if not run(cp.Problem(cp.Maximize(gain), [labels @ a == 0, a >= 0, a <= caps / size])):
        return "failed"
    alpha = _feasible(value(a) * size, labels, caps)
    g = alpha * labels
    scores = gram @ g
    bias, length = _bias(scores, labels, caps), float(g @ scores)
    certificate = Certificate(
        _primal(length, labels * (scores + bias), caps), float(alpha.sum() - length / 2)
    )
    if not certificate.passed:
        return "failed"
    return Expansion(g, bias, scores + bias, max(length, 0) ** 0.5, certificate)


def _caps(labels: Integers, C: float) -> Array:
    share = np.mean(labels > 0)
    return C / 2 / np.where(labels > 0, share, 1 - share)


def _feasible(alpha: Array, labels: Integers, caps: Array) -> Array:
    alpha = np.clip(alpha, 0, caps)
    sums = np.where(labels > 0, alpha[labels > 0].sum(), alpha[labels < 0].sum())
    return alpha * sums.min() / np.maximum(sums, 1e-300)


def _primal(squared_norm: float, margins: Array, caps: Array) -> float:
    """A large C magnifies the rounding of points on the margin; a nudge outwards removes it."""
    return min(
        float(k**2 * squared_norm / 2 + caps @ np.maximum(0, 1 - k * margins))
        for k in (1, 1 + 1e-9)
    )


def _bias(scores: Array, labels: Integers, caps: Array) -> float:
    """The middle of the b that minimise ΣCᵢξᵢ, whose slope gains Cᵢ at each kink."""
    kinks = labels - scores
    order = np.argsort(kinks)
    slopes = np.cumsum(caps[order]) / caps.sum() - 0.5
    return float(kinks[order][np.searchsorted(slopes, [-1e-12, 1e-12])].mean())
