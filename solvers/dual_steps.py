"""The two moves that improve a dual point: cvxpy on some α, and a linear system on the free α."""

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.box_dual import DualPoint
from solvers.core import run, value


def solve_part(point: DualPoint, chosen: Integers, size: float) -> DualPoint | None:
    """The best dual point that differs in the chosen α alone. `size` is the scale expected of α."""
    problem = point.problem
    gram, wanted = _centred(problem.block(chosen)), point.wanted[chosen] - point.b
    rise, fall = point.can_rise[chosen] / size, point.can_fall[chosen] / size
    above, below = np.flatnonzero(np.isfinite(rise)), np.flatnonzero(np.isfinite(fall))
    unit = float(np.abs(wanted).max()) or 1.0

    step = cp.Variable(len(chosen))
    gain = (wanted / unit) @ step - cp.quad_form(step, gram * (size / unit), assume_PSD=True) / 2
    in_box = cp.hstack([step[above], -step[below]]) <= np.append(rise[above], fall[below])
    if not run(cp.Problem(cp.Maximize(gain), [cp.sum(step) == 0, in_box])):
        return None

    # An interior-point α is never exactly on a bound. Of the distance to a bound and that bound's
    # multiplier one is 0, so the smaller says which.
    pressure = np.asarray(in_box.dual_value, dtype=float)
    moved = value(step).copy()
    reach = min(1.0, float(np.abs(moved).max()) + float(point.alpha.max()) / size)
    reach = max(reach, 1e-3 * float(np.abs(moved).max()))
    top = above[rise[above] - moved[above] < reach * np.minimum(pressure[: len(above)], 1e-5)]
    bottom = below[fall[below] + moved[below] < reach * np.minimum(pressure[len(above) :], 1e-5)]
    moved[top], moved[bottom] = np.inf, -np.inf
    return _moved(point, chosen, moved * size)


def settle(point: DualPoint) -> DualPoint:
    """Put the points with 0 < α < C exactly on their margins, as far as the box allows."""
    free = point.free
    if len(free) < 2:
        return point
    gram = _centred(point.problem.block(free))
    wanted = point.wanted[free]
    level = float(gram.diagonal().mean())
    if level <= 0:
        return point
    # The constant fills the null direction that centring leaves; the ridge, those of repeats.
    gram += level / len(free)
    gram[np.diag_indices_from(gram)] += 1e-13 * level * len(free)
    step = np.linalg.solve(gram, wanted - wanted.mean())
    step -= step.mean()
    room = np.where(step > 0, point.can_rise[free], point.can_fall[free])
    share = room / np.maximum(np.abs(step), 1e-300)
    first = int(np.argmin(share))
    if share[first] < 1:
        blocked = np.copysign(np.inf, step[first])
        step *= share[first]
        step[first] = blocked
    return _moved(point, free, step)


def _centred(gram: Array) -> Array:
    """Steps sum to 0, so centring changes no value, and only the centred matrix need be convex."""
    means = gram.mean(axis=0)
    return np.asarray(gram - (means[:, None] + means) + means.mean())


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
