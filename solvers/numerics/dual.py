"""Solves a hinge problem on the points' Gram matrix, through its dual."""

from dataclasses import replace
from functools import partial

import cvxpy as cp
import numpy as np

from geometry.arrays import Array
from geometry.gram import factor
from geometry.gram_rows import GramRows
from solvers import tolerances
from solvers.numerics import working_set
from solvers.numerics.box_dual import BoxDual, DualPoint, anchored
from solvers.numerics.hinge import Hinge, Optimum, TubeHinge, balanced
from solvers.numerics.polish import polish_hinge
from solvers.numerics.programs import compiled_once, run, value
from solvers.results import NOT_CERTIFIED, Unsolved

# Up to this many constraints, the whole dual takes about 10 ms. At 150 it takes three times that.
WHOLE_UP_TO = 100
# gᵀKg gives ‖w‖ while it is this many times its own rounding.
_CLEAR_OF_ROUNDING = 10_000


# The entries of a quadratic form are cheap to compile.
@partial(compiled_once, most_parameters=(WHOLE_UP_TO + 2) ** 2)
def dual(Q: Array, y: Array, p: Array, C: Array | None) -> tuple[cp.Problem, cp.Variable]:
    """max Σpᵢαᵢ − ½αᵀQα with Σαᵢyᵢ = 0 and 0 ≤ α ≤ C, where Qᵢⱼ = yᵢyⱼk(xᵢ, xⱼ)."""
    alpha = cp.Variable(y.shape[0])
    gain = p @ alpha - cp.quad_form(alpha, Q, assume_PSD=True) / 2
    in_box = [alpha >= 0] if C is None else [alpha >= 0, alpha <= C]
    return cp.Problem(cp.Maximize(gain), [y @ alpha == 0, *in_box]), alpha


def solve_dual(
    hinge: Hinge, gram: Array | GramRows, start: Array | None = None
) -> Optimum | Unsolved:
    """The certified optimum of the standard form, in the user's units.

    K must be positive semidefinite after centring. Working sets follow from `start`, a guess at α,
    and take what is too large or too ill-conditioned to solve whole.
    """
    problem = BoxDual(hinge, gram)
    point = None if start is None else working_set.follow(problem, start)
    can_start_afresh = len(gram) <= WHOLE_UP_TO or isinstance(hinge, TubeHinge)
    if can_start_afresh and not (point and _is_the_only_optimum(point)):
        # Among several optima, the start would choose.
        point, start = None, None
    if point is None and len(hinge.labels) <= WHOLE_UP_TO:
        point = _solve_whole(problem)
    point = point or working_set.optimum(problem, start)
    if point is None:
        return NOT_CERTIFIED
    decision = point.scores + point.b
    norm = 0.0 if point.flat else _norm(point)
    return hinge.restore(Optimum(point.g, point.b, decision, norm, point.certificate))


def _is_the_only_optimum(point: DualPoint) -> bool:
    """Whether each α is clearly free or clearly held, and the free ones' points are independent."""
    hinge, free, alpha = point.hinge, point.free, point.alpha
    on_margins = hinge.rows[working_set.kkt_violation(point) > -tolerances.ACCEPTED_ERROR]
    room = np.minimum(alpha, hinge.C - alpha)[free].min(initial=np.inf)
    if set(on_margins) != set(hinge.rows[free]) or room < tolerances.CLEARLY_FREE * alpha.max():
        return False
    if len(free) < 2:
        return True
    # The anchor gives one eigenvalue of 0. The next says how far an error in f can move α.
    curvature = np.linalg.eigvalsh(anchored(point.problem.block(free)))[1]
    error = max(point.violation, point.rounding)
    return bool(error < tolerances.SAME_ALPHA * curvature * alpha.max())


def _solve_whole(problem: BoxDual) -> DualPoint | None:
    """The textbook problem in one call of cvxpy, with α in units of its expected size."""
    hinge, gram = problem.hinge, anchored(np.array(problem.gram))
    size = min(hinge.C.max(), 10 / problem.lengths.min() ** 2)
    scaled, y = replace(hinge, C=hinge.C / size), hinge.labels
    Q = size * gram[np.ix_(hinge.rows, hinge.rows)] * np.outer(y, y)
    program, unknown = dual(Q, y.astype(float), hinge.p, None if hinge.hard else scaled.C)
    # The polish supplies the last digits, and working sets take over where it cannot.
    if not run(program, tolerances.SOLVER_QUICK, refined=False):
        return None
    alpha = balanced(size * value(unknown), y, hinge.C) / size
    x = factor(gram) * size**0.5
    w = (y * alpha) @ x[hinge.rows]
    if (exact := polish_hinge(scaled, x, w, hinge.best_bias(x @ w), alpha)) is None:
        return None
    *_, alpha = exact
    point = problem.point(np.where(alpha == scaled.C, hinge.C, alpha * size))
    return point if point.certified else None


def _norm(point: DualPoint) -> float:
    if point.norm_squared > _CLEAR_OF_ROUNDING * point.rounding * np.linalg.norm(point.g):
        return float(np.sqrt(point.norm_squared))
    # A short w is a sum of long vectors that nearly cancel. Its square has lost too many digits.
    support = np.flatnonzero(point.g)
    features = factor(anchored(point.problem.gram[support][:, support]))
    return float(np.linalg.norm(point.g[support] @ features))
