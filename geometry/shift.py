"""The ε-shift, which turns regression on points [x, t] into the separation of two classes."""

import math
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers
from geometry.hulls import extreme_weights

UP, DOWN = 1, -1


def shifted(points: Array, epsilon: float) -> tuple[Array, Integers]:
    """Up = {(x, t + ε)} and then Down = {(x, t − ε)}, as 2n labelled points."""
    labels = np.repeat([UP, DOWN], len(points))
    return np.vstack([points, points]) + np.outer(labels, [0, epsilon]), labels


def facing_weights(residuals: Array, mu: float) -> tuple[Array, Array]:
    """The hull weights of Up's lowest and Down's highest point, measured from a line.

    `residuals` are (..., n) values of t − ax.
    """
    return extreme_weights(-residuals, mu), extreme_weights(residuals, mu)


def tube_edges(residuals: Array, mu: float) -> tuple[float, float]:
    """The ⌈1/μ⌉-th lowest and highest residual: the edges of the SVR tube that matches cap μ.

    When 1/μ is whole and the cap binds, an edge may lie anywhere up to the next residual.
    """
    ranked, count = np.sort(residuals), min(1 / mu, len(residuals))
    if mu < 1 and math.isclose(count, round(count)):
        ranks = np.array([round(count) - 1, min(round(count), len(ranked) - 1)])
    else:
        ranks = np.array([math.ceil(count) - 1])
    return float(ranked[ranks].mean()), float(ranked[::-1][ranks].mean())


def shift_of(beta: Array, targets: Array, C: float = np.inf) -> tuple[float, float]:
    """The ε and μ at which the shift has the slope of an SVR with multipliers β ≠ 0.

    With S = ½Σ|βᵢ|, the weights |βᵢ|/S mix c from the points under the tube and d from those
    over it. Then c − d = (−a, 1)/S, which is normal to the fit, at just this ε.
    """
    total = float(np.abs(beta).sum() / 2)
    return float(1 + beta @ (targets - targets.mean())) / (2 * total), min(1.0, C / total)


class FeatureShift(NamedTuple):
    """A kernel SVR as an ε-shift, in the plane of h = ⟨φ(x), w⟩/‖w‖ and t.

    c − d = (−w, 1)/S lies in that plane, so the shadows of the hulls keep their true distance.
    """

    points: Array
    """[h, t], with h measured from its mean. The fit is the line t = ‖w‖h + mean of f."""
    epsilon: float
    mu: float
    c: Array
    d: Array


def feature_shift(
    targets: Array, fitted: Array, beta: Array, norm: float, C: float
) -> FeatureShift:
    """For a fit with ‖w‖ = `norm` > 0."""
    points = np.column_stack([(fitted - fitted.mean()) / norm, targets])
    epsilon, mu = shift_of(beta, targets, C)
    below, above = (part / part.sum() for part in (np.maximum(-beta, 0), np.maximum(beta, 0)))
    c, d = below @ points + [0, epsilon], above @ points - [0, epsilon]
    return FeatureShift(points, epsilon, mu, c, d)
