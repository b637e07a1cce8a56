"""The dual by working sets: solve the points near the margin, check all of them, and repeat."""

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import centred, factor
from solvers.box_dual import ACCEPTED_ERROR, BoxDual, DualPoint
from solvers.core import balanced
from solvers.dual_steps import settle, solve_part

# Up to this many constraints, the whole problem costs little more than a part of it.
WHOLE_UP_TO = 100
MAX_ROUNDS = 60
# cvxpy gets at most this many free α. Beyond that, linear systems place the rest.
_MOST_FREE = 90
# A bound on those systems' work: the sum of the cubes of their sizes.
_MOST_WORK = 5 * 2000**3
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
        if found or hopeless:
            return found
    return _descend(nothing, whole=True)[0]


def _descend(point: DualPoint, whole: bool = False) -> tuple[DualPoint | None, bool]:
    """A certified point, or else whether it was precision that ran out and not the rounds."""
    problem = point.problem
    sample = centred(problem.block(np.arange(0, len(point.alpha), len(point.alpha) // 120 + 1)))
    spread, rank = float(sample.diagonal().mean()), factor(sample).shape[1]
    natural = 1 / spread if spread > 0 else 1.0
    random = np.random.default_rng(0)
    best, stalls, work = None, 0, 0
    for _ in range(MAX_ROUNDS):
        size = min(problem.C, max(natural, float(point.alpha.max())) * 1e3**stalls)
        everything = whole and not point.alpha.any()
        chosen = np.arange(len(point.alpha)) if everything else _working_set(point, rank, random)
        moved = solve_part(point, chosen, size)
        moved = moved if moved and moved.balanced else point
        loose = _loose(moved)
        moved, work = settle(moved, loose), work + len(loose) ** 3
        if moved.improves_on(point):
            point, stalls = moved, 0
        else:
            stalls += 1
        best = point if point.certified else best
        if best and (stalls or best.violation <= max(_SETTLED, 10 * best.rounding)):
            break
        if stalls > 2 or point.rounding > 10 * ACCEPTED_ERROR or work > _MOST_WORK:
            return best, True
    return best, False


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
        free = free[np.argsort(-urge[free])[: _MOST_FREE // 3]]
    return np.unique(np.concatenate([free, risers[:each], fallers[:each], sample]))


def _loose(point: DualPoint) -> Integers:
    """The free α and, if they are too many for cvxpy, up to as many violators."""
    free = point.free
    if len(free) <= _MOST_FREE:
        return free
    urge = _urge(point)
    urge[free] = 0
    violators = np.flatnonzero(urge > _SETTLED)
    return np.append(free, np.random.default_rng(len(free)).permutation(violators)[: 2 * len(free)])
