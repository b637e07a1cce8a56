"""Losses ℓ(t, f) of a target and a value. Hinge and logistic read only the class y = sign t."""

from collections.abc import Callable
from dataclasses import dataclass

import cvxpy as cp
import numpy as np
from scipy.special import entr, expit

from geometry.arrays import Array


@dataclass(frozen=True)
class Loss:
    """The pull a = −∂ℓ/∂f is the dual variable: at the optimum, g = a/(2λ)."""

    classifies: bool
    value: Callable[[Array, Array], Array]
    model: Callable[[Array, cp.Expression], cp.Expression]
    dual: Callable[[Array, Array], Array]
    """min over f of ℓ(t, f) + a·f, for a feasible pull a."""
    dual_model: Callable[[Array, cp.Expression], cp.Expression]
    slopes: Callable[[Array, Array], tuple[Array, Array]] | None = None
    """The pull and ∂²ℓ/∂f², for a smooth loss."""

    def targets(self, t: Array) -> Array:
        return np.where(t >= 0, 1.0, -1.0) if self.classifies else t

    def feasible(self, targets: Array, pull: Array) -> Array:
        return targets * np.clip(targets * pull, 0, 1) if self.classifies else pull


LOSSES = {
    "squared": Loss(
        classifies=False,
        value=lambda t, f: (t - f) ** 2,
        model=lambda t, f: cp.sum_squares(t - f),
        dual=lambda t, a: a * t - a**2 / 4,
        dual_model=lambda t, a: t @ a - cp.sum_squares(a) / 4,
        slopes=lambda t, f: (2 * (t - f), np.full(len(t), 2.0)),
    ),
    "hinge": Loss(
        classifies=True,
        value=lambda y, f: np.maximum(0, 1 - y * f),
        model=lambda y, f: cp.sum(cp.pos(1 - cp.multiply(y, f))),
        dual=lambda y, a: y * a,
        dual_model=lambda y, a: y @ a,
    ),
    "logistic": Loss(
        classifies=True,
        value=lambda y, f: np.logaddexp(0, -y * f),
        model=lambda y, f: cp.sum(cp.logistic(-cp.multiply(y, f))),
        dual=lambda y, a: entr(y * a) + entr(1 - y * a),
        dual_model=lambda y, a: cp.sum(cp.entr(cp.multiply(y, a)) + cp.entr(1 - cp.multiply(y, a))),
        slopes=lambda y, f: (y * expit(-y * f), expit(f) * expit(-f)),
    ),
}
