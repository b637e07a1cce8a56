"""Linear systems that put the free α of a dual exactly on their margins, and steps in its box."""

from collections.abc import Iterator

import numpy as np
from scipy.linalg import lapack

from geometry.arrays import Array, Integers, Mask
from solvers import tolerances
from solvers.numerics.box_dual import DualPoint, DualValues, anchored, feature_lengths
from solvers.numerics.hinge import Hinge, balanced

# `settle` solves at most so many systems, and lets an α leave its bound again in the first few.
_MOST_SYSTEMS, _RELEASING = 16, 6


def settle(point: DualPoint, chosen: Integers, damping: float = 0) -> DualPoint:
    """Put the chosen points exactly on their margins. An α that would leave the box stays on it.

    Damping shortens the step where points are nearly alike. The point comes back unchanged if no
    step improves it.
    """
    if len(chosen) < 2:
        return point
    gram, wanted = ridged(point.problem.block(chosen), damping), point.wanted[chosen]
    rise, fall = point.can_rise[chosen], point.can_fall[chosen]
    stay, loose = np.zeros(len(chosen)), np.ones(len(chosen), dtype=bool)
    steps = list(active_set_steps(gram, wanted, rise, fall, stay, loose))
    first, step = steps[0], steps[-1]
    if (settled := moved_by(point, chosen, step)).improves_on(point):
        return settled
    if damping:
        return point
    # Holding many α at once went wrong. Going as far as the first bound cannot.
    share = np.where(first > 0, rise, fall) / np.maximum(np.abs(first), tolerances.TINY**3)
    if not share.min() < 1:
        return point
    blocked = np.copysign(np.inf, first)
    cautious = moved_by(point, chosen, np.where(share == share.min(), blocked, first * share.min()))
    return cautious if cautious.improves_on(point) else point


def ridged(gram: Array, damping: float = 0) -> Array:
    """Anchored, in place. The least ridge stands in for the directions that repeats leave open."""
    gram = anchored(gram)
    ridge = max(damping, tolerances.LAST_DIGIT * len(gram))
    gram[np.diag_indices_from(gram)] += ridge * feature_lengths(gram.diagonal()) ** 2
    return gram


def active_set_steps(
    gram: Array, wanted: Array, rise: Array, fall: Array, start: Array, loose: Mask
) -> Iterator[Array]:
    """Steps that put the loose points on their margins, with the others held on their bounds.

    An α that one step takes out of the box is held in the next. At first those of `start` are.
    """
    step = start
    for attempt in range(_MOST_SYSTEMS):
        if not loose.any():
            return
        step = np.where(loose, 0, step)
        part = gram[loose].compress(loose, axis=1)
        step[loose] = _levelling(part, (wanted - gram @ step)[loose], -step.sum())
        yield step
        outside = (step > rise) | (step < -fall)
        # Letting an α go again can cycle, so the later attempts only hold more.
        pull = wanted - gram @ step
        pull -= pull[loose].mean()
        released = ~loose & np.where(step == rise, pull < 0, pull > 0) & (attempt < _RELEASING)
        step, loose = np.clip(step, -fall, rise), (loose & ~outside) | released
        if not (outside.any() or released.any()):
            return


def _levelling(gram: Array, wanted: Array, total: float) -> Array:
    """The step with the given sum after which all of `wanted` are equal. Overwrites `gram`."""
    # A constant changes no step of a fixed sum, and makes up for the anchor's row of zeros.
    gram += feature_lengths(gram.diagonal()).min() ** 2
    sides = np.column_stack([wanted - wanted.mean(), np.ones(len(gram))])
    _, solved, singular = lapack.dposv(gram.T, sides, overwrite_a=True)
    if singular:
        return np.full(len(gram), total / len(gram))
    step, shift = solved.T
    return np.asarray(step + shift * (total - step.sum()) / shift.sum())


def moved_by(point: DualPoint, chosen: Integers, step: Array) -> DualPoint:
    return point.problem.point(stepped(point, chosen, step))


def stepped(point: DualValues, chosen: Integers, step: Array) -> Array:
    """α after `step` is added to the chosen yα. A step that reaches a bound ends exactly on it."""
    rise, fall = point.can_rise[chosen], point.can_fall[chosen]
    step = np.where(step >= rise, np.inf, np.where(step <= -fall, -np.inf, step))
    hinge = point.hinge
    alpha = point.alpha.copy()
    alpha[chosen] += hinge.labels[chosen] * step
    return rebalanced(alpha, hinge)


def rebalanced(alpha: Array, hinge: Hinge) -> Array:
    """α in its box. The free ones take up what is missing of Σyα = 0, so that the rest stay put."""
    alpha = np.clip(alpha, 0, hinge.C)
    room = np.minimum(alpha, hinge.C - alpha)
    excess = float(hinge.labels @ alpha)
    if room.any():
        alpha -= hinge.labels * room * np.clip(excess / room.sum(), -1, 1)
    if abs(hinge.labels @ alpha) > tolerances.LONG_ROUNDING * alpha.sum():
        alpha = balanced(alpha, hinge.labels, hinge.C)
    return np.where(alpha >= hinge.C * (1 - tolerances.ROUNDING), hinge.C, alpha)
