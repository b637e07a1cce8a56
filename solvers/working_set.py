"""The dual by working sets: solve the points near the margin, check all of them, and repeat."""

import numpy as np

from geometry.arrays import Array, Integers
from solvers.box_dual import BoxDual, DualPoint
from solvers.core import balanced
from solvers.dual_steps import settle, solve_part

# Up to this many constraints, the whole problem costs little more than a part of it.
WHOLE_UP_TO = 100
NEWCOMERS = 60
MAX_ROUNDS = 80
SETTLED = 1e-9


def optimum(problem: BoxDual, start: Array | None = None) -> DualPoint | None:
    """The certified optimum, if floating point can reach it. `start` is a guess at α."""
    count = len(problem.labels)
    nothing = problem.point(np.zeros(count))
    if start is not None and count > WHOLE_UP_TO:
        guess = problem.point(balanced(start, problem.labels, problem.C))
        if found := _descend(guess, whole=False):
            return found
    if count > WHOLE_UP_TO and (found := _descend(nothing, whole=False)):
        return found
    return _descend(nothing, whole=True) if count <= 600 else None


def _descend(point: DualPoint, whole: bool) -> DualPoint | None:
    problem = point.problem
    spread = float(
        problem.gram.diagonal().mean() - problem.gram[:: len(problem.gram) // 50 + 1].mean()
    )
    natural = 1 / spread if spread > 0 else 1.0
    best, stalls = None, 0
    for round_ in range(MAX_ROUNDS):
        size = min(problem.C, max(natural, float(point.alpha.max())) * 1e3**stalls)
        chosen = (
            np.arange(len(point.alpha)) if whole and not point.alpha.any() else _near_margin(point)
        )
        moved = solve_part(point, chosen, size)
        if moved is not None:
            for _ in range(3):
                before = len(moved.free)
                moved = settle(moved)
                if len(moved.free) == before:
                    break
        if moved is None or not _better(moved, point):
            stalls += 1
            if stalls > 2 or best:
                break
            continue
        point, stalls = moved, 0
        if point.certified:
            best = point
            if point.violation <= max(SETTLED, 10 * point.rounding):
                break
        if point.rounding > 1e-3:
            break
    return best


def _better(new: DualPoint, old: DualPoint) -> bool:
    if abs(new.g.sum()) > 1e-9 * new.alpha.sum():
        return False
    change = new.problem.labels * (new.alpha - old.alpha)
    gain = change @ ((new.wanted + old.wanted) / 2 - old.b)
    return bool(gain > 0 or new.violation < old.violation / 2)


def _near_margin(point: DualPoint) -> Integers:
    """The free α, and on each side the ones that most want to move or most nearly do."""
    wanted, free = point.wanted, point.free
    half = max(NEWCOMERS, len(free) // 2) // 2
    risers, fallers = np.flatnonzero(point.can_fall == 0), np.flatnonzero(point.can_rise == 0)
    # In random order among equals: at the start all tie, and neighbours in a file are often alike.
    shuffle = np.random.default_rng(0).permutation
    risers, fallers = shuffle(risers), shuffle(fallers)
    risers = risers[np.argsort(-wanted[risers], kind="stable")[:half]]
    fallers = fallers[np.argsort(wanted[fallers], kind="stable")[:half]]
    return np.concatenate([free, risers, fallers])
