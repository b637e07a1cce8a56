"""Losses ℓ(t, f) of a target and a value, and the problem min Σℓ(tᵢ, f(xᵢ)) + λ‖f‖².

Hinge and logistic read only the class y = sign t.
"""

from collections.abc import Callable
from dataclasses import dataclass

import cvxpy as cp
import numpy as np
from scipy.special import entr, expit, xlog1py

from geometry.arrays import Array
from solvers.numerics.rounding import least_when_nudged
from solvers.results import Certificate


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

    def objective(self, targets: Array, weight: float, f: Array, norm_squared: float) -> float:
        """Σℓ(tᵢ, fᵢ) + λ‖f‖², where λ is the `weight`."""
        return float(self.value(targets, f).sum() + weight * norm_squared)

    def certificate(
        self,
        targets: Array,
        weight: float,
        f: Array,
        norm_squared: float,
        pull: Array,
        pull_squared: float,
    ) -> Certificate:
        """From f at the points and ‖f‖², and from a feasible pull a and ‖Σaᵢφ(xᵢ)‖²."""
        primal = least_when_nudged(
            lambda k: self.objective(targets, weight, k * f, k**2 * norm_squared)
        )
        dual = self.dual(targets, pull).sum() - pull_squared / (4 * weight)
        return Certificate(primal, float(dual))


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
        # Between well-parted classes a pull can be below the rounding of 1 − pull.
        dual=lambda y, a: entr(y * a) - xlog1py(1 - y * a, -y * a),
        dual_model=lambda y, a: cp.sum(cp.entr(cp.multiply(y, a)) + cp.entr(1 - cp.multiply(y, a))),
        slopes=lambda y, f: (y * expit(-y * f), expit(f) * expit(-f)),
    ),
}


def regularised_primal(
    features: Array, t: Array, loss: Loss, weight: float, units: Array
) -> tuple[cp.Problem, cp.Variable]:
    """min Σℓ(tᵢ, f(xᵢ)) + λ‖f‖², in coordinates w along orthogonal axes with those `units`.

    The multipliers of its one constraint are the pulls.
    """
    w, f = cp.Variable(features.shape[1]), cp.Variable(len(t))
    objective = loss.model(t, f) + weight * cp.sum_squares(cp.multiply(units, w))
    return cp.Problem(cp.Minimize(objective), [f == features @ w]), w


def regularised_dual(
    gram: Array, t: Array, loss: Loss, weight: float
) -> tuple[cp.Problem, cp.Variable]:
    """The same problem's dual in the pulls a = 2λg, which needs K and no coordinates."""
    a = cp.Variable(len(t))
    gain = loss.dual_model(t, a) - cp.quad_form(a, gram / (4 * weight), assume_PSD=True)
    in_box = [] if loss.slopes else [cp.multiply(t, a) >= 0, cp.multiply(t, a) <= 1]
    return cp.Problem(cp.Maximize(gain), in_box), a
