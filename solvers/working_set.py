"""The dual by working sets: solve the points near the margin, check all of them, and repeat."""

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import factor
from solvers.box_dual import ACCEPTED_ERROR, BoxDual, DualPoint, feature_lengths
from solvers.core import balanced
from solvers.dual_steps import anchored, settle, solve_part

# Up to this many constraints, the whole problem costs little more than a part of it.
WHOLE_UP_TO = 100
# Beyond this many, it would hold a core for many seconds, and is not tried even as a last resort.
_LAST_RESORT_UP_TO = 1_000
# Unless K has at most this rank: through its factor, the whole problem is cheap at any size.
_THIN_RANK = 80
# The bound on work, in rounds. A round counts once more for each 300 free α in it.
MAX_ROUNDS = 100
# After each round that gains nothing, the scale expected of α is changed by the next factor.
_RESCALINGS = (1, 1e3, 1e-3, 1e6)
# cvxpy gets at most this many free α. Beyond that, linear systems place the rest.
_MOST_FREE = 90
_SETTLED = 1e-9


def optimum(problem: BoxDual, start: Array | None = None) -> DualPoint | None:
    """The certified optimum, if floating point can reach it. `start` is a guess at α."""
    count = len(problem.labels)
    nothing = problem.point(np.zeros(count))
    if count > WHOLE_UP_TO:
        if start is not None:
            guess = problem.point(balanced(start, problem.labels, problem.C))
            if found := _descend(guess)[0]:
                return found
        found, hopeless = _descend(nothing)
        if found or hopeless or (count > _LAST_RESORT_UP_TO and _survey(problem)[1] > _THIN_RANK):
            return found
    return _descend(nothing, whole=True)[0]


def _survey(problem: BoxDual) -> tuple[float, int]:
    """The squared spread and the rank of an even sample of the points."""
    count = len(problem.gram)
    sample = anchored(problem.gram[:: count // 120 + 1, :: count // 120 + 1].copy())
    return float(feature_lengths(sample).min()) ** 2, factor(sample).shape[1]


def _descend(point: DualPoint, whole: bool = False) -> tuple[DualPoint | None, bool]:
    """A certified point, or else whether it was precision that ran out and not the rounds."""
    problem = point.problem
    spread, rank = _survey(problem)
    natural = 10 / spread
    # Working sets crawl when nearly every α must reach a bound. A thin problem has a quicker way.
    per_round = 100 if whole else 400 if rank <= _THIN_RANK else 15
    random = np.random.default_rng(0)
    best, stalls, damping = None, 0, 1e-2 if not point.alpha.any() else 0.0
    rounds = 0.0
    while rounds < min(MAX_ROUNDS, 15 + len(point.alpha) / per_round):
        rounds += 1 + len(point.free) / 300
        size = min(problem.C, max(natural, float(point.alpha.max())) * _RESCALINGS[stalls])
        everything = whole and not point.alpha.any()
        chosen = np.arange(len(point.alpha)) if everything else _working_set(point, rank, random)
        moved = solve_part(point, chosen, size, factored=stalls > 0)
        moved = moved if moved and moved.balanced else point
        if len(moved.free) <= _MOST_FREE:
            moved = settle(moved, moved.free)
        else:
            moved = moved if moved.improves_on(point) else point
            moved, damping = _settle_many(moved, damping)
        if moved.improves_on(point):
            point, stalls = moved, 0
        else:
            stalls += 1
        best = point if point.certified else best
        if best and (stalls or best.violation <= max(_SETTLED, 10 * best.rounding)):
            break
        if stalls == len(_RESCALINGS) or point.rounding > 10 * ACCEPTED_ERROR:
            return best, True
    return best, False


def _settle_many(point: DualPoint, damping: float) -> tuple[DualPoint, float]:
    """As in Levenberg and Marquardt's method: more damping after a failure, less after success."""
    loose = _loose(point)
    for _ in range(5):  # Enough to take the damping from 0 past 1.
        if (settled := settle(point, loose, damping)) is not point or damping >= 1:
            break
        damping = max(100 * damping, 1e-5)
    return settled, min(1, damping) / 10 if damping > 1e-6 else 0.0


def _urge(point: DualPoint) -> Array:
    """By how much each constraint breaks its optimality condition; negative if it has room."""
    pull = point.wanted - (point.wanted[point.free].mean() if len(point.free) else point.b)
    return np.maximum(
        np.where(point.can_rise > 0, pull, -np.inf), np.where(point.can_fall > 0, -pull, -np.inf)
    )


def _working_set(point: DualPoint, rank: int, random: np.random.Generator) -> Integers:
    """The free α, the worst violators on each side, a sample of the rest, and near misses."""
    wanted, free, urge = point.wanted, point.free, _urge(point)
    violators = np.flatnonzero(urge > _SETTLED)
    affordable = int(np.clip(600_000 / (rank + 1) ** 2, 80, 600))
    room = int(np.clip(2 * len(violators), 30, affordable))
    risers, fallers = np.flatnonzero(point.can_fall == 0), np.flatnonzero(point.can_rise == 0)
    risers, fallers = random.permutation(risers), random.permutation(fallers)
    risers = risers[np.argsort(-wanted[risers], kind="stable")]
    fallers = fallers[np.argsort(wanted[fallers], kind="stable")]
    each = room // 2 if 2 * len(violators) <= room else room // 8
    # The worst violators stand together, and cannot move far without others to balance them.
    sample = random.permutation(violators)[: room - 2 * each]
    if len(free) > _MOST_FREE:
        free = _nearest(point.problem, free, np.argsort(-urge)[: _MOST_FREE // 6])
    return np.unique(np.concatenate([free, risers[:each], fallers[:each], sample]))


def _nearest(problem: BoxDual, among: Integers, to: Integers) -> Integers:
    """The few neighbours in feature space with which each of some points can trade weight."""
    rows, columns = problem.at[to], problem.at[among]
    distances = problem.gram.diagonal()[columns] - 2 * problem.gram[rows].take(columns, axis=1)
    return among[np.argpartition(distances, 4, axis=1)[:, :4].ravel()]


def _loose(point: DualPoint) -> Integers:
    """The free α and up to twice as many violators."""
    free = point.free
    urge = _urge(point)
    urge[free] = 0
    violators = np.flatnonzero(urge > _SETTLED)
    return np.append(free, np.random.default_rng(len(free)).permutation(violators)[: 2 * len(free)])
