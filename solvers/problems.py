"""The optimisation problems as they stand on the blackboard, for data of about unit scale.

Each returns the problem and its unknowns. Its first constraint is the one with the multipliers.
The data may be parameters, and cvxpy cannot multiply two of those: so `yx` holds the rows yᵢxᵢ.
Where a `unit` weights the norm, the caller has divided the whole objective by its expected size.
"""

from typing import Literal, TypeAlias

import cvxpy as cp

from geometry.arrays import Array
from solvers.losses import Loss
from solvers.posing import Data

Norm: TypeAlias = Literal["squared", "plain"]
Slack: TypeAlias = Literal["linear", "squared"]
Plane: TypeAlias = tuple[cp.Problem, cp.Variable, cp.Expression]


def _w_and_b(yx: Data, through_origin: bool = False) -> tuple[cp.Variable, cp.Expression]:
    return cp.Variable(yx.shape[1]), cp.Constant(0.0) if through_origin else cp.Variable()


def any_separator(yx: Data, y: Data, through_origin: bool) -> Plane:
    """Find w and b with yᵢf(xᵢ) ≥ 1."""
    w, b = _w_and_b(yx, through_origin)
    return cp.Problem(cp.Minimize(0), [yx @ w + y * b >= 1]), w, b


def unit_normal(yx: Data, y: Data, through_origin: bool) -> Plane:
    """max t with yᵢf(xᵢ) ≥ t and ‖w‖ ≤ 1."""
    (w, b), t = _w_and_b(yx, through_origin), cp.Variable()
    return cp.Problem(cp.Maximize(t), [yx @ w + y * b >= t, cp.norm(w) <= 1]), w, b


def hard_margin(yx: Data, y: Data, through_origin: bool) -> Plane:
    """min ½‖w‖² with yᵢf(xᵢ) ≥ 1."""
    w, b = _w_and_b(yx, through_origin)
    return cp.Problem(cp.Minimize(cp.sum_squares(w) / 2), [yx @ w + y * b >= 1]), w, b


def soft_margin(
    yx: Data,
    y: Data,
    unit: Data,
    C: Data,
    norm: Norm,
    slack: Slack,
    basis: Array | None = None,
    p: Array | float = 1,
) -> Plane:
    """min ½‖w‖² (or ‖w‖) + ΣCᵢξᵢ (or ΣCᵢξᵢ²) with yᵢf(xᵢ) ≥ pᵢ − ξᵢ and ξ ≥ 0.

    With a `basis`, the unknowns are w's coordinates in it.
    """
    (w, b), xi = _w_and_b(yx), cp.Variable(yx.shape[0])
    outside_band = yx @ w + y * b >= p - xi
    if slack == "linear":
        penalty, constraints = cp.sum(cp.multiply(C, xi)), [outside_band, xi >= 0]
    else:
        penalty, constraints = cp.sum(cp.multiply(C, cp.square(xi))), [outside_band]
    return (
        cp.Problem(
            cp.Minimize(unit * _length(w if basis is None else basis @ w, norm) + penalty),
            constraints,
        ),
        w,
        b,
    )


def _length(w: cp.Expression, norm: Norm) -> cp.Expression:
    return cp.sum_squares(w) / 2 if norm == "squared" else cp.norm(w)


def closest_points(
    positive: Data, negative: Data, axes: Data, mu: Data, capped: bool, norm: Norm
) -> tuple[cp.Problem, cp.Variable, cp.Variable]:
    """min ‖c − d‖ over two reduced hulls. `axes` takes c − d to the units of the points."""
    u, v = cp.Variable(positive.shape[0], nonneg=True), cp.Variable(negative.shape[0], nonneg=True)
    segment = cp.Variable(positive.shape[1])
    c, d = positive.T @ u, negative.T @ v
    constraints = [c - d == axes @ segment, cp.sum(u) == 1, cp.sum(v) == 1]
    if capped:
        constraints += [u <= mu, v <= mu]
    length = cp.sum_squares(segment) if norm == "squared" else cp.norm(segment)
    return cp.Problem(cp.Minimize(length), constraints), u, v


def capped_band(positive: Data, negative: Data, mu: Data) -> tuple[cp.Problem, cp.Variable]:
    """max ρ₊ − ρ₋ − μΣξᵢ with ‖w‖ ≤ 1: the primal of the closest points."""
    w, upper, lower = cp.Variable(positive.shape[1]), cp.Variable(), cp.Variable()
    below = cp.Variable(positive.shape[0], nonneg=True)
    above = cp.Variable(negative.shape[0], nonneg=True)
    gain = upper - lower - mu * (cp.sum(below) + cp.sum(above))
    constraints = [positive @ w >= upper - below, negative @ w <= lower + above, cp.norm(w) <= 1]
    return cp.Problem(cp.Maximize(gain), constraints), w


def touching_cap(rows: Data) -> tuple[cp.Problem, cp.Variable]:
    """min μ with c = d, in terms of v = u/μ, whose sum is 2/μ. The rows are yᵢ(xᵢ, 1)."""
    v = cp.Variable(rows.shape[0])
    return cp.Problem(cp.Maximize(cp.sum(v)), [rows.T @ v == 0, v >= 0, v <= 1]), v


def thinnest_tube(x: Data, t: Data) -> tuple[cp.Problem, cp.Variable]:
    """min ε with |tᵢ − axᵢ − b| ≤ ε."""
    a, b, epsilon = cp.Variable(), cp.Variable(), cp.Variable()
    ceiling, floor = t - a * x - b <= epsilon, a * x + b - t <= epsilon
    return cp.Problem(cp.Minimize(epsilon), [ceiling, floor]), a


def flattest_tube(x: Data, t: Data, epsilon: Data) -> tuple[cp.Problem, cp.Variable]:
    """min |a| with |tᵢ − axᵢ − b| ≤ ε."""
    a, b = cp.Variable(), cp.Variable()
    return cp.Problem(cp.Minimize(cp.abs(a)), [cp.abs(t - a * x - b) <= epsilon]), a


def soft_tube(x: Data, t: Data, epsilon: Data, unit: Data, C: Data) -> Plane:
    """min ½a² + CΣξᵢ with |tᵢ − axᵢ − b| ≤ ε + ξᵢ and ξ ≥ 0."""
    a, b, xi = cp.Variable(), cp.Variable(), cp.Variable(x.shape[0], nonneg=True)
    ceiling, floor = t - a * x - b <= epsilon + xi, a * x + b - t <= epsilon + xi
    return cp.Problem(cp.Minimize(unit * cp.square(a) / 2 + C * cp.sum(xi)), [ceiling, floor]), a, b


def kernel_dual(Q: Data, y: Data, p: Data, C: Data | None = None) -> tuple[cp.Problem, cp.Variable]:
    """max Σpᵢαᵢ − ½αᵀQα with Σαᵢyᵢ = 0 and 0 ≤ α ≤ C, where Qᵢⱼ = yᵢyⱼk(xᵢ, xⱼ).

    A classifier has p = 1.
    """
    alpha = cp.Variable(y.shape[0])
    gain = p @ alpha - cp.quad_form(alpha, Q, assume_PSD=True) / 2
    in_box = [alpha >= 0] if C is None else [alpha >= 0, alpha <= C]
    return cp.Problem(cp.Maximize(gain), [y @ alpha == 0, *in_box]), alpha


def regularised(
    features: Array, t: Array, loss: Loss, weight: float, units: Array
) -> tuple[cp.Problem, cp.Variable]:
    """min Σℓ(tᵢ, f(xᵢ)) + λ‖f‖², in coordinates w along orthogonal axes with those `units`."""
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
