"""The dual of many points: all of them under a K of low rank, then working sets under K itself.

Each working set is solved exactly, and f is then brought up to date at every point.
"""

from dataclasses import replace

import numpy as np

from geometry.arrays import Array, Integers, Mask
from geometry.gram import EPSILON
from solvers import tolerances
from solvers.large.interior_point import interior_step
from solvers.large.levelling import levelling_step
from solvers.large.spaces import LowRank, Space
from solvers.numerics.box_dual import DualValues, feature_lengths
from solvers.numerics.hinge import Hinge
from solvers.numerics.settling import active_set_steps, ridged, stepped
from solvers.numerics.slices import PAUSE, Sliced
from solvers.numerics.working_set import kkt_violation
from solvers.results import Unsolved

OUT_OF_DIGITS = Unsolved(
    "failed", "The kernel's values, times C, are too large for floating point to prove an answer."
)
OUT_OF_ROUNDS = Unsolved(
    "failed", "With so many points, the solver comes nearer to the optimum too slowly to reach it."
)

# Its Gram matrix takes 100 MB, and a linear system half a second.
LARGEST_WORKING_SET = 3_500
_NEAR_MISSES = 300
_FEW_SUPPORT_VECTORS = 700
_MOST_ROUNDS = 150
# The work ends after so many rounds that do not halve the violation…
_PATIENCE = 15
# …or after one, within this factor of the goal.
_NEARLY = 50
# The progress after the low rank is found, after the guess, and before the last check.
_FACTORED, _GUESSED, _SETTLED = 0.1, 0.3, 0.95


def optimum(hinge: Hinge, space: Space) -> Sliced[DualValues | Unsolved]:
    """The certified optimum of a classifier's problem. f is summed afresh for the certificate."""
    lengths = feature_lengths(space.squared_lengths)
    # An α that reaches this leaves f too few digits, so it can stand in for any higher C.
    vast = 100 * tolerances.ACCEPTED_ERROR / (EPSILON * lengths.max() * lengths.min())
    capped = replace(hinge, C=np.minimum(hinge.C, vast))
    zeros = np.zeros(len(lengths))
    nothing = DualValues(capped, lengths, zeros, zeros, zeros)
    gram = yield from space.low_rank()
    yield _FACTORED
    guess = yield from _guess(nothing, gram)
    point = yield from _moved_to(nothing, guess, space)
    yield _GUESSED

    random = np.random.default_rng(0)
    first, mark, stalls = max(1.0, point.violation), np.inf, 0
    chosen: Integers = np.empty(0, dtype=np.int64)
    for _ in range(_MOST_ROUNDS):
        if point.rounding > 10 * tolerances.ACCEPTED_ERROR:
            return OUT_OF_DIGITS
        needed = _working_set(point, random)
        # A point that is let go would be thrown across the margin again, round after round.
        chosen = np.union1d(chosen, needed)
        if len(chosen) > LARGEST_WORKING_SET:
            chosen = needed
        step = yield from _best_step(point, chosen, space)
        point = yield from _moved_to(point, stepped(point, chosen, step), space)
        sharp = max(tolerances.SETTLED, 10 * point.rounding)
        if len(point.free) > LARGEST_WORKING_SET and point.violation > sharp:
            step = yield from levelling_step(point, space, gram, sharp / 2)
            levelled = yield from _moved_to(point, stepped(point, point.free, step), space)
            point = levelled if levelled.improves_on(point) else point
        mark, stalls = (point.violation, 0) if point.violation < mark / 2 else (mark, stalls + 1)
        nearly = point.certified and point.violation <= _NEARLY * sharp
        if point.violation <= sharp or stalls >= (1 if nearly else _PATIENCE):
            break
        done = np.log(first / point.violation) / np.log(first / tolerances.SETTLED)
        yield _GUESSED + (_SETTLED - _GUESSED) * float(done)

    yield _SETTLED
    point = yield from _moved_to(replace(nothing, hinge=hinge), point.alpha, space)
    if point.certified:
        return point
    return OUT_OF_ROUNDS if point.violation > 1000 * point.rounding else OUT_OF_DIGITS


def _guess(nothing: DualValues, gram: LowRank) -> Sliced[Array]:
    missed = gram.rest.sum() / np.sum(nothing.lengths**2)
    tolerance = float(np.clip(missed**2, tolerances.INTERIOR_TIGHT, tolerances.INTERIOR_ROUGH))
    rise, fall = nothing.can_rise, nothing.can_fall
    step = yield from interior_step(gram, nothing.wanted, rise, fall, tolerance)
    return stepped(nothing, np.arange(len(step)), step)


def _moved_to(point: DualValues, alpha: Array, space: Space) -> Sliced[DualValues]:
    g = point.hinge.coefficients(alpha)
    change = yield from space.scores(g - point.g)
    return DualValues(point.hinge, point.lengths, alpha, g, point.scores + change)


def _working_set(point: DualValues, random: np.random.Generator) -> Integers:
    """The free α, the violators and the near misses. Of too many, the worst and a sample."""
    violation = kkt_violation(point)
    order, urgent = np.argsort(-violation), int(np.sum(violation >= 0))
    support = np.flatnonzero(point.alpha)
    if len(support) <= _FEW_SUPPORT_VECTORS < urgent:
        # Under a large K, a small error in a few α makes violators of thousands.
        return np.union1d(support, order[:_NEAR_MISSES])
    if urgent <= LARGEST_WORKING_SET:
        return order[: min(urgent + _NEAR_MISSES, LARGEST_WORKING_SET)]
    # The worst violators stand together, and cannot move far without others to balance them.
    worst = 3 * LARGEST_WORKING_SET // 4
    sample = random.choice(order[worst:urgent], LARGEST_WORKING_SET - worst, replace=False)
    return np.append(order[:worst], sample)


def _best_step(point: DualValues, chosen: Integers, space: Space) -> Sliced[Array]:
    """Active sets are quick and exact where K is well conditioned, and else need a good start."""
    gram = ridged(space.block(chosen))
    yield PAUSE
    wanted = point.wanted[chosen] - point.b
    rise, fall = point.can_rise[chosen], point.can_fall[chosen]

    def violation(step: Array) -> float:
        if abs(step.sum()) > tolerances.FEASIBLE * point.alpha.sum():
            return np.inf
        pull = wanted - gram @ step
        return float(
            pull[step < rise].max(initial=-np.inf) - pull[step > -fall].min(initial=np.inf)
        )

    def levelled(start: Array, loose: Mask) -> Sliced[Array]:
        step = start
        for unbounded in active_set_steps(gram, wanted, rise, fall, start, loose):
            step = np.clip(unbounded, -fall, rise)
            yield PAUSE
        return step

    stay = np.zeros(len(chosen))
    quick = yield from levelled(stay, kkt_violation(point)[chosen] >= 0)
    if violation(quick) <= max(tolerances.SETTLED, violation(stay) / 20):
        return quick
    rough = yield from interior_step(gram, wanted, rise, fall, tolerances.INTERIOR_TIGHT)
    sharp = yield from levelled(rough, (-fall < rough) & (rough < rise))
    return sharp if violation(sharp) <= violation(rough) else rough
