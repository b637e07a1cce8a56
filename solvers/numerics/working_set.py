"""The dual of a drag or a large scene: cvxpy solves the points near the margin, all are checked.

Linear systems put the free α exactly on their margins between two calls of cvxpy.
"""

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import factor
from solvers import tolerances
from solvers.numerics.box_dual import BoxDual, DualPoint, DualValues, anchored, feature_lengths
from solvers.numerics.programs import compiled_once, multipliers, run, value
from solvers.numerics.settling import moved_by, rebalanced, settle

# Up to this many constraints, the first working set holds them all.
_ALL_UP_TO = 100
# Beyond this many, that would hold a core for many seconds, and is not even a last resort.
_LAST_RESORT_UP_TO = 1_000
# Unless K has at most this rank: through its factor, the whole problem is cheap at any size.
_THIN_RANK = 80
# The bound on work, in rounds. A round counts once more for each 300 free α in it.
MAX_ROUNDS = 100
# After each round that gains nothing, the scale expected of α is changed by the next factor.
_RESCALINGS = (1, 1e3, 1e-3, 1e6)
# cvxpy gets at most this many free α. Beyond that, linear systems place the rest.
_MOST_FREE = 90
# The sizes of a drag's working sets. They are few, so that each is compiled once.
_DRAG_SIZES = (16, 24, 32, 48, 64, 96)
_DRAG_ROUNDS = 3
# Beside the free α, such a set has room for so many more: in a small scene, and in a crowded one.
_SPARE, _CROWDED_SPARE = 6, 14


def follow(problem: BoxDual, start: Array) -> DualPoint | None:
    """The certified optimum, if a few small working sets reach it from the guess `start`."""
    point = problem.point(rebalanced(start, problem.hinge))
    spare = _SPARE if len(start) <= _ALL_UP_TO else _CROWDED_SPARE
    for attempt in range(_DRAG_ROUNDS):
        sizes = [n for n in _DRAG_SIZES if len(point.free) + spare <= n < len(start)]
        if not (sizes and point.alpha.any()):
            return None
        urgency = kkt_violation(point)
        urgency[point.free] = np.inf
        chosen = np.argsort(-urgency)[: sizes[min(attempt, len(sizes) - 1)]]
        moved = solve_part(point, chosen, float(point.alpha.max()), recurring=True)
        if moved is None or not moved.balanced:
            return None
        point = settle(moved, moved.free)
        if point.violation <= tolerances.SETTLED and point.certified:
            return point
    return None


def optimum(problem: BoxDual, start: Array | None = None) -> DualPoint | None:
    """The certified optimum, if floating point can reach it. `start` is a guess at α."""
    count = len(problem.hinge.labels)
    nothing = problem.point(np.zeros(count))
    if count > _ALL_UP_TO:
        if start is not None:
            guess = problem.point(rebalanced(start, problem.hinge))
            if found := _descend(guess)[0]:
                return found
        if _spread_and_rank(problem)[1] <= _THIN_RANK / 2:
            # Its time grows only as the points do, where the rounds of working sets grow too.
            return _descend(nothing, whole=True)[0] or _descend(nothing)[0]
        found, hopeless = _descend(nothing)
        if (
            found
            or hopeless
            or (count > _LAST_RESORT_UP_TO and _spread_and_rank(problem)[1] > _THIN_RANK)
        ):
            return found
    return _descend(nothing, whole=True)[0]


def _spread_and_rank(problem: BoxDual) -> tuple[float, int]:
    """The squared spread and the rank of an even sample of the points."""
    stride = len(problem.gram) // 120 + 1
    sample = anchored(np.asarray(problem.gram)[::stride, ::stride].copy())
    return float(feature_lengths(sample.diagonal()).min()) ** 2, factor(sample).shape[1]


def _descend(point: DualPoint, whole: bool = False) -> tuple[DualPoint | None, bool]:
    """A certified point, or else whether it was precision that ran out and not the rounds."""
    problem = point.problem
    spread, rank = _spread_and_rank(problem)
    natural = 10 / spread
    # Working sets crawl when nearly every α must reach a bound. A thin problem has a quicker way.
    if whole:
        per_round = 100
    elif rank <= _THIN_RANK:
        per_round = 400
    else:
        per_round = 15
    random = np.random.default_rng(0)
    damping = 0.0 if point.alpha.any() else tolerances.FIRST_DAMPING
    best, stalls, rounds, begun = None, 0, 0.0, False
    while rounds < min(MAX_ROUNDS, 15 + len(point.alpha) / per_round):
        rounds += 1 + len(point.free) / 300
        size = min(
            problem.hinge.C.max(), max(natural, float(point.alpha.max())) * _RESCALINGS[stalls]
        )
        everything = whole and not point.alpha.any()
        chosen = np.arange(len(point.alpha)) if everything else _working_set(point, rank, random)
        moved = solve_part(point, chosen, size, factored=stalls > 0)
        begun = begun or moved is not None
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
        # A warm start and linear systems alone are no answer: cvxpy must have had its say.
        best = point if begun and point.certified else best
        if best and (stalls or best.violation <= max(tolerances.SETTLED, 10 * best.rounding)):
            break
        if stalls == len(_RESCALINGS) or point.rounding > 10 * tolerances.ACCEPTED_ERROR:
            return best, True
    return best, False


def _settle_many(point: DualPoint, damping: float) -> tuple[DualPoint, float]:
    """As in Levenberg and Marquardt's method: more damping after a failure, less after success."""
    loose = _loose(point)
    for _ in range(5):  # Enough to take the damping from 0 past 1.
        if (settled := settle(point, loose, damping)) is not point or damping >= 1:
            break
        damping = max(100 * damping, tolerances.RETRY_DAMPING)
    return settled, min(1, damping) / 10 if damping > tolerances.LEAST_DAMPING else 0.0


def kkt_violation(point: DualValues) -> Array:
    """By how much each constraint breaks its optimality condition; negative if it has room."""
    pull = point.wanted - (point.wanted[point.free].mean() if len(point.free) else point.b)
    return np.maximum(
        np.where(point.can_rise > 0, pull, -np.inf), np.where(point.can_fall > 0, -pull, -np.inf)
    )


def _working_set(point: DualPoint, rank: int, random: np.random.Generator) -> Integers:
    """The free α, the worst violators on each side, a sample of the rest, and near misses."""
    wanted, free, violation = point.wanted, point.free, kkt_violation(point)
    violators = np.flatnonzero(violation > tolerances.SETTLED)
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
        free = _nearest(point.problem, free, np.argsort(-violation)[: _MOST_FREE // 6])
    return np.unique(np.concatenate([free, risers[:each], fallers[:each], sample]))


def _nearest(problem: BoxDual, among: Integers, to: Integers) -> Integers:
    """The few neighbours in feature space with which each of some points can trade weight."""
    rows, columns = problem.hinge.rows[to], problem.hinge.rows[among]
    distances = problem.gram.diagonal()[columns] - 2 * problem.gram[rows].take(columns, axis=1)
    return among[np.argpartition(distances, 4, axis=1)[:, :4].ravel()]


def _loose(point: DualPoint) -> Integers:
    """The free α and up to twice as many violators."""
    free = point.free
    violators = np.setdiff1d(np.flatnonzero(kkt_violation(point) > tolerances.SETTLED), free)
    return np.append(free, np.random.default_rng(len(free)).permutation(violators)[: 2 * len(free)])


def solve_part(
    point: DualPoint, chosen: Integers, size: float, factored: bool = False, recurring: bool = False
) -> DualPoint | None:
    """The best dual point that differs in the chosen α alone. `size` is the scale expected of α.

    If so many are `recurring`, their problem is compiled once.
    """
    wanted = point.wanted[chosen] - point.b
    unit = float(np.abs(wanted).max()) or 1.0
    # A tube's two constraints on one point share a row, so the matrix is kept to the points.
    rows, row_of = np.unique(point.hinge.rows[chosen], return_inverse=True)
    gram = anchored(point.problem.gram[rows].take(rows, axis=1))
    # A polynomial puts outlying points far out in feature space, and their α is small to match.
    lengths = feature_lengths(gram.diagonal())
    sizes = size * lengths.min() / lengths
    gram *= np.outer(sizes, sizes / (size * unit))
    sizes, curvatures = sizes[row_of], gram.diagonal()[row_of]
    rise, fall = point.can_rise[chosen] / sizes, point.can_fall[chosen] / sizes
    # Each α has a lower bound and, under a soft margin, an upper one.
    bounded = np.tile(np.arange(len(chosen)), 1 if point.hinge.hard else 2)
    labels = point.hinge.labels[chosen].astype(float)
    sides = np.append(-labels, labels)[: len(bounded)]
    room = np.where(sides > 0, rise[bounded], fall[bounded])

    # Through a thin factor of K, many points cost the solver no more than a few. A wide factor is
    # slower than K itself, but keeps the digits that a nearly singular K loses.
    rank = 0 if recurring else (features := factor(gram / 2)).shape[1]
    factored = rank > 0 and (factored or rank < len(row_of) / 3)
    matrix = features[row_of] if factored else gram[np.ix_(row_of, row_of)] / 2
    program, step, in_box = (_compiled_step if recurring else _step)(
        matrix, factored, -wanted * sizes / (size * unit), sizes / size, bounded, sides, room
    )
    if not run(program, tolerances.SOLVER_STEP, refined=not recurring):
        return None

    # An interior-point α is never exactly on a bound. Of the distance to a bound and that bound's
    # multiplier one is 0. Both are measured by what they do to f, and the smaller is the zero.
    moved = value(step).copy()
    distance = room - sides * moved[bounded]
    largest = float(np.abs(moved).max() + (point.alpha[chosen] / sizes).max())
    pressure = multipliers(in_box)
    close = distance < largest * np.minimum(pressure, tolerances.ACCEPTED_ERROR)
    held = close & (distance * curvatures[bounded] < pressure)
    moved[bounded[held]] = sides[held] * np.inf
    return moved_by(point, chosen, moved * sizes)


def _step(
    K: Array,
    factored: bool,
    slope: Array,
    weights: Array,
    bounded: Integers,
    sides: Array,
    room: Array,
) -> tuple[cp.Problem, cp.Variable, cp.Constraint]:
    """min stepᵀK step + slope·step in the box, with weights·step = 0. K may be `factored`."""
    step = cp.Variable(K.shape[0])
    square = cp.sum_squares(K.T @ step) if factored else cp.quad_form(step, K, assume_PSD=True)
    in_box = cp.multiply(sides, step[bounded]) <= room
    program = cp.Problem(cp.Minimize(square + slope @ step), [weights @ step == 0, in_box])
    return program, step, in_box


_compiled_step = compiled_once(_step, most_parameters=2 * max(_DRAG_SIZES) ** 2)
