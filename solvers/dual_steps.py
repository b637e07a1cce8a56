"""The two moves that improve a dual point: cvxpy on some α, and linear systems on the free α."""

import cvxpy as cp
import numpy as np
from scipy.linalg import lapack

from geometry.arrays import Array, Integers
from geometry.gram import factor
from solvers.box_dual import DualPoint
from solvers.core import multipliers, run, value

_MOST_SYSTEMS = 8


def solve_part(point: DualPoint, chosen: Integers, size: float) -> DualPoint | None:
    """The best dual point that differs in the chosen α alone. `size` is the scale expected of α."""
    wanted = point.wanted[chosen] - point.b
    unit = float(np.abs(wanted).max()) or 1.0
    gram = _centred(point.problem.block(chosen)) * (size / unit)
    rise, fall = point.can_rise[chosen] / size, point.can_fall[chosen] / size
    above, below = np.flatnonzero(np.isfinite(rise)), np.flatnonzero(np.isfinite(fall))

    step = cp.Variable(len(chosen))
    gain = (wanted / unit) @ step - _quadratic(step, gram) / 2
    in_box = cp.hstack([step[above], -step[below]]) <= np.append(rise[above], fall[below])
    if not run(cp.Problem(cp.Maximize(gain), [cp.sum(step) == 0, in_box]), tolerance=1e-11):
        return None

    # An interior-point α is never exactly on a bound. Of the distance to a bound and that bound's
    # multiplier one is 0, so the smaller says which.
    moved = value(step).copy()
    largest = float(np.abs(moved).max()) + float(point.alpha.max()) / size
    near = largest * np.minimum(multipliers(in_box), 1e-5)
    top = above[rise[above] - moved[above] < near[: len(above)]]
    bottom = below[fall[below] + moved[below] < near[len(above) :]]
    moved[top], moved[bottom] = np.inf, -np.inf
    return _moved(point, chosen, moved * size)


def _quadratic(step: cp.Variable, gram: Array) -> cp.Expression:
    """stepᵀK step. Through a thin factor of K, many points cost the solver no more than a few."""
    features = factor(gram)
    if 0 < features.shape[1] < len(gram) / 3:
        return cp.sum_squares(features.T @ step)
    return cp.quad_form(step, gram, assume_PSD=True)


def settle(point: DualPoint, chosen: Integers) -> DualPoint:
    """Put the chosen points exactly on their margins. An α that would leave the box stays on it."""
    if len(chosen) < 2:
        return point
    gram, wanted = point.problem.block(chosen), point.wanted[chosen]
    rise, fall = point.can_rise[chosen], point.can_fall[chosen]
    step, loose, first = np.zeros(len(chosen)), np.arange(len(chosen)), None
    for _ in range(_MOST_SYSTEMS):
        step[loose] = 0
        step[loose] = -step.sum() / len(loose)
        part = gram.copy() if len(loose) == len(gram) else gram[loose][:, loose]
        step[loose] += _levelling(part, (wanted - gram @ step)[loose])
        first = step.copy() if first is None else first
        outside = (step[loose] > rise[loose]) | (step[loose] < -fall[loose])
        step = np.clip(step, -fall, rise)
        if not outside.any() or np.sum(~outside) < 2:
            break
        loose = loose[~outside]
    settled = _moved(
        point, chosen, np.where(step == rise, np.inf, np.where(step == -fall, -np.inf, step))
    )
    if settled.improves_on(point) or first is None:
        return settled if settled.improves_on(point) else point
    # Holding many α at once went wrong. Going as far as the first bound cannot.
    share = np.where(first > 0, rise, fall) / np.maximum(np.abs(first), 1e-300)
    blocked = np.copysign(np.inf, first)
    cautious = _moved(point, chosen, np.where(share == share.min(), blocked, first * share.min()))
    return cautious if share.min() < 1 and cautious.improves_on(point) else point


def _levelling(gram: Array, wanted: Array) -> Array:
    """The step with sum 0 after which all of `wanted` are equal. Overwrites `gram`."""
    gram = _centred(gram)
    level = float(gram.diagonal().mean())
    # The constant fills the null direction that centring leaves; the ridge, those of repeats.
    gram += level / len(gram)
    gram[np.diag_indices_from(gram)] += 1e-14 * level * len(gram)
    _, step, singular = lapack.dposv(gram.T, wanted - wanted.mean(), overwrite_a=True)
    return np.zeros(len(gram)) if singular else np.asarray(step - step.mean())


def _centred(gram: Array) -> Array:
    """In place. Steps sum to 0, so this changes no value, and only the result need be convex."""
    halves = gram.mean(axis=0)
    halves -= halves.mean() / 2
    gram -= halves[:, None] + halves
    return gram


def _moved(point: DualPoint, chosen: Integers, step: Array) -> DualPoint:
    """The point after a step in g, clipped to the box and with Σg = 0 restored."""
    labels, C = point.problem.labels, point.problem.C
    alpha = point.alpha.copy()
    alpha[chosen] = np.clip(alpha[chosen] + labels[chosen] * step, 0, C)
    room = np.minimum(alpha, C - alpha)
    excess = float(labels @ alpha)
    if room.sum() > abs(excess):
        alpha -= labels * excess * room / room.sum()
    elif room.any():
        alpha = np.where(alpha < C / 2, 0.0, C)
    return point.problem.point(alpha)
