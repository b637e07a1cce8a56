"""The two moves that improve a dual point: cvxpy on some α, and linear systems on the free α."""

import cvxpy as cp
import numpy as np
from scipy.linalg import lapack

from geometry.arrays import Array, Integers
from geometry.gram import factor
from solvers.box_dual import DualPoint, feature_lengths
from solvers.core import balanced, multipliers, run, value

_MOST_SYSTEMS, _RELEASING = 16, 6


def solve_part(
    point: DualPoint, chosen: Integers, size: float, factored: bool = False
) -> DualPoint | None:
    """The best dual point that differs in the chosen α alone. `size` is the scale expected of α."""
    wanted = point.wanted[chosen] - point.b
    unit = float(np.abs(wanted).max()) or 1.0
    # A tube's two constraints on one point share a row, so the matrix is kept to the points.
    rows, row_of = np.unique(point.problem.at[chosen], return_inverse=True)
    gram = anchored(point.problem.gram[rows].take(rows, axis=1))
    # A polynomial puts outlying points far out in feature space, and their α is small to match.
    lengths = feature_lengths(gram)
    sizes = size * lengths.min() / lengths
    gram *= np.outer(sizes, sizes / (size * unit))
    sizes, curvatures = sizes[row_of], gram.diagonal()[row_of]
    rise, fall = point.can_rise[chosen] / sizes, point.can_fall[chosen] / sizes
    above, below = np.flatnonzero(np.isfinite(rise)), np.flatnonzero(np.isfinite(fall))
    bounded, room = np.append(above, below), np.append(rise[above], fall[below])
    sides = np.repeat([1.0, -1.0], [len(above), len(below)])

    step = cp.Variable(len(chosen))
    loss = _quadratic(step, gram / 2, row_of, factored) + (-wanted * sizes / (size * unit)) @ step
    in_box = cp.multiply(sides, step[bounded]) <= room
    if not run(cp.Problem(cp.Minimize(loss), [sizes / size @ step == 0, in_box]), tolerance=1e-11):
        return None

    # An interior-point α is never exactly on a bound. Of the distance to a bound and that bound's
    # multiplier one is 0. Both are measured by what they do to f, and the smaller is the zero.
    moved = value(step).copy()
    distance = room - sides * moved[bounded]
    largest = float(np.abs(moved).max() + (point.alpha[chosen] / sizes).max())
    pressure = multipliers(in_box)
    held = (distance * curvatures[bounded] < pressure) & (
        distance < largest * np.minimum(pressure, 1e-5)
    )
    moved[bounded[held]] = sides[held] * np.inf
    return _moved(point, chosen, moved * sizes)


def _quadratic(step: cp.Variable, gram: Array, row_of: Integers, factored: bool) -> cp.Expression:
    """stepᵀK step. Through a thin factor of K, many points cost the solver no more than a few.

    A wide factor is slower than K itself, but keeps the digits that a nearly singular K loses.
    """
    features = factor(gram)
    if features.size and (factored or features.shape[1] < len(row_of) / 3):
        return cp.sum_squares(features[row_of].T @ step)
    return cp.quad_form(step, gram[np.ix_(row_of, row_of)], assume_PSD=True)


def settle(point: DualPoint, chosen: Integers, damping: float = 0) -> DualPoint:
    """Put the chosen points exactly on their margins. An α that would leave the box stays on it.

    Damping shortens the step where points are nearly alike. The point comes back unchanged if no
    step improves it.
    """
    if len(chosen) < 2:
        return point
    gram, wanted = anchored(point.problem.block(chosen)), point.wanted[chosen]
    # The least ridge stands in for the directions that repeated points leave open.
    gram[np.diag_indices_from(gram)] += max(damping, 1e-15 * len(gram)) * feature_lengths(gram) ** 2
    rise, fall = point.can_rise[chosen], point.can_fall[chosen]
    step, loose, first = np.zeros(len(chosen)), np.ones(len(chosen), dtype=bool), None
    for attempt in range(_MOST_SYSTEMS):
        step[loose] = 0
        part = gram[loose].compress(loose, axis=1)
        step[loose] = _levelling(part, (wanted - gram @ step)[loose], -step.sum())
        first = step.copy() if first is None else first
        outside = (step > rise) | (step < -fall)
        # Letting an α go again can cycle, so the later attempts only hold more.
        pull = wanted - gram @ step
        pull -= pull[loose].mean()
        released = ~loose & np.where(step == rise, pull < 0, pull > 0) & (attempt < _RELEASING)
        step, loose = np.clip(step, -fall, rise), (loose & ~outside) | released
        if not (outside.any() or released.any()) or not loose.any():
            break
    to_bounds = np.select([step == rise, step == -fall], [np.inf, -np.inf], step)
    if (settled := _moved(point, chosen, to_bounds)).improves_on(point):
        return settled
    if damping or first is None:
        return point
    # Holding many α at once went wrong. Going as far as the first bound cannot.
    share = np.where(first > 0, rise, fall) / np.maximum(np.abs(first), 1e-300)
    blocked = np.copysign(np.inf, first)
    cautious = _moved(point, chosen, np.where(share == share.min(), blocked, first * share.min()))
    return cautious if share.min() < 1 and cautious.improves_on(point) else point


def _levelling(gram: Array, wanted: Array, total: float) -> Array:
    """The step with the given sum after which all of `wanted` are equal. Overwrites `gram`."""
    # A constant changes no step of a fixed sum, and makes up for the anchor's row of zeros.
    gram += feature_lengths(gram).min() ** 2
    sides = np.column_stack([wanted - wanted.mean(), np.ones(len(gram))])
    _, solved, singular = lapack.dposv(gram.T, sides, overwrite_a=True)
    if singular:
        return np.full(len(gram), total / len(gram))
    step, shift = solved.T
    return np.asarray(step + shift * (total - step.sum()) / shift.sum())


def anchored(gram: Array) -> Array:
    """In place, with the origin moved to the point nearest to it. Steps sum to 0, so this changes
    no value, and only the result need be convex. Centring would let outliers swamp the rest."""
    anchor = int(np.argmin(gram.diagonal()))
    halves = gram[anchor] - gram[anchor, anchor] / 2
    gram -= halves[:, None] + halves
    return gram


def _moved(point: DualPoint, chosen: Integers, step: Array) -> DualPoint:
    """Add `step` to the chosen yα. An infinite step goes to the bound."""
    problem = point.problem
    alpha = point.alpha.copy()
    alpha[chosen] = np.clip(alpha[chosen] + problem.labels[chosen] * step, 0, problem.C)
    # The free α take up what is missing of Σyα = 0, so that those on a bound stay exactly there.
    room = np.minimum(alpha, problem.C - alpha)
    excess = float(problem.labels @ alpha)
    if room.any():
        alpha -= problem.labels * room * np.clip(excess / room.sum(), -1, 1)
    if abs(problem.labels @ alpha) > 1e-12 * alpha.sum():
        alpha = balanced(alpha, problem.labels, problem.C)
    return problem.point(alpha)
