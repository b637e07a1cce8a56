"""Solves a hinge problem on the points' coordinates: rescale, cvxpy, polish, certify, restore."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias, TypeVar, cast

import cvxpy as cp
import numpy as np

from geometry.arrays import Array
from solvers import tolerances
from solvers.numerics.grouping import Rough, solve_in_groups
from solvers.numerics.hinge import Hinge, Optimum, TubeHinge
from solvers.numerics.ill_conditioned import solve_ill_conditioned
from solvers.numerics.polish import polish_hinge
from solvers.numerics.programs import multipliers, run, value
from solvers.numerics.rounding import snap_to_zero, sparse_multipliers
from solvers.numerics.scaling import Scaling
from solvers.results import NOT_CERTIFIED, Unsolved


class Primal(NamedTuple):
    """A model as it stands on the blackboard."""

    problem: cp.Problem
    w: cp.Variable
    b: cp.Expression
    margins: Sequence[cp.Constraint]
    """The constraints whose multipliers are the α."""


Problem = TypeVar("Problem", bound=Hinge)
Model: TypeAlias = Callable[[Array, Problem], Primal]
"""Writes the primal out, given the points and the problem in the units that suit the solver."""


def solve_primal(
    hinge: Problem, points: Array, model: Model[Problem], lifted: bool = False
) -> Optimum | Unsolved:
    """The certified optimum for (n, d) points, in the user's units.

    A hard margin that is not found at once most often does not exist. So the slow last resort,
    `solve_ill_conditioned`, is left to a caller who has seen that the hulls are apart.
    `lifted` is passed on to it.
    """
    scaling = Scaling.of(points, keep_origin=hinge.through_origin)
    unit = scaling.scale ** (-2 if hinge.norm == "squared" else -1)
    scaled, x = replace(hinge, C=hinge.C / unit), scaling.apply(points)
    found = _solve_rescaled(scaled, x, model)
    if found is None and not hinge.standard:
        found = _as_hard_margin(scaled, x)
    if found is None:
        if hinge.standard and not hinge.hard:
            return solve_ill_conditioned(hinge, points, lifted)
        return NOT_CERTIFIED

    assert found.w is not None
    w, b = scaling.restore_plane(found.w, found.b)
    decision = snap_to_zero(found.decision, min(1, np.abs(found.w).max()), tolerances.RESIDUE)
    norm, certificate = float(np.linalg.norm(w)), found.certificate.times(unit)
    return hinge.restore(Optimum(found.g * unit, b, decision, norm, certificate, w))


def _solve_rescaled(hinge: Problem, x: Array, model: Model[Problem]) -> Optimum | None:
    if hinge.hard:
        return _attempt(hinge, x, model, size=1.0)
    if hinge.norm == "plain" and (flat := _without_line(hinge, x)):
        return flat
    C = float(hinge.C.max())
    if (least := _least_telling_C(hinge, x)) > C:
        return _scaled_down(hinge, x, model, C / least)
    # The objective is of the order of C, unless C is large and no point needs slack.
    sizes = (1.0, C, C**0.5) if 1 <= C <= tolerances.LARGE_C else (C, 1.0, C**0.5)
    unsettled = None
    for size in sizes:
        found = _attempt(hinge, x, model, size)
        if found and (size <= 1 or found.certificate.primal >= tolerances.OVERESTIMATE * size):
            return found
        unsettled = unsettled or found
    return unsettled


def _attempt(hinge: Problem, x: Array, model: Model[Problem], size: float) -> Optimum | None:
    """One try with cvxpy. `size` is that expected of the objective."""

    def solve(posed: Hinge, x: Array) -> Rough | None:
        primal = model(x, cast(Problem, posed))
        if not run(primal.problem, size=size):
            return None
        alpha = np.concatenate([multipliers(constraint) for constraint in primal.margins]) * size
        return value(primal.w), float(value(primal.b)), alpha

    grouped = solve_in_groups(hinge, x, solve) if isinstance(hinge, TubeHinge) else None
    return _finished(hinge, x, grouped) or _finished(hinge, x, solve(hinge, x))


def _finished(hinge: Hinge, x: Array, rough: Rough | None) -> Optimum | None:
    """cvxpy's answer, polished or else as it came, if it is certified on all the points."""
    if rough is None:
        return None
    if (exact := polish_hinge(hinge, x, *rough)) and (found := _certify(hinge, x, *exact)):
        return found
    if (found := _certify(hinge, x, *rough)) is None:
        return None

    def dual(alpha: Array) -> float:
        pull = hinge.coefficients(alpha) @ x
        return hinge.dual_value(alpha, float(pull @ pull))

    alpha = sparse_multipliers(hinge.multipliers(found.g), hinge.excess(found.decision), dual)
    return replace(found, g=hinge.coefficients(alpha))


def _certify(hinge: Hinge, x: Array, w: Array, b: float, alpha: Array) -> Optimum | None:
    """`Hinge.certify`, after w has been given the exact zeros that points of unit spread allow."""
    if not hinge.hard:
        w, b = _flattened(hinge, x, w, b, hinge.feasible(alpha))
    longest = float(np.abs(w).max())
    w = snap_to_zero(snap_to_zero(w, longest), min(1, longest), tolerances.RESIDUE)
    floor = 0.0
    if isinstance(hinge, TubeHinge):
        floor = min(tolerances.TUBE_GAP_PER_C * float(hinge.C[0]), tolerances.TUBE_GAP)
    return hinge.certify(x, w, b, alpha, floor)


def _flattened(hinge: Hinge, x: Array, w: Array, b: float, alpha: Array) -> tuple[Array, float]:
    """w and b, or those of a constant f if w is only what the solver has left of 0."""
    short = hinge.norm == "squared" and hinge.C.max() <= tolerances.SMALL_C
    if short:
        w = hinge.coefficients(alpha) @ x
    # Under the squared norm, ‖w‖ = ‖c − d‖·Σα/2 is rightly small when C is.
    usual = min(1, alpha.sum()) if hinge.norm == "squared" else 1
    vanishes = np.linalg.norm(w) <= tolerances.ROUGH_FEASIBLE * usual
    # Where w is short, what it gains is lost in the rounding of the objective.
    if vanishes or (not short and _gains_nothing(hinge, x, w, b)):
        return np.zeros_like(w), _level(hinge)
    return w, b


def _gains_nothing(hinge: Hinge, x: Array, w: Array, b: float) -> bool:
    """Whether a constant f does as well as this one."""
    if (hinge.norm, hinge.slack) == ("squared", "squared"):
        return False  # This form is smooth, so the polish has found a w of 0 exactly.
    scores, zeros, level = x @ w, np.zeros(len(x)), _level(hinge)
    if hinge.slack == "linear":
        b, level = hinge.best_bias(scores), hinge.best_bias(zeros)
    sloped = hinge.primal_value(float(w @ w), scores + b)
    return hinge.primal_value(0.0, zeros + level) <= sloped * (1 + tolerances.LAST_DIGIT)


def _level(hinge: Hinge) -> float:
    """The constant f with the least squared slack."""
    return float(np.average(hinge.edges, weights=hinge.C / hinge.C.max()))


def _without_line(hinge: Hinge, x: Array) -> Optimum | None:
    """w = 0, if the evenest α that goes with it already proves it the optimum.

    The plain norm has its corner there, where neither cvxpy nor the polish is exact.
    """
    slack = hinge.p - hinge.labels * _level(hinge)
    alpha = 2 * hinge.C * slack if hinge.slack == "squared" else hinge.C
    return _certify(hinge, x, np.zeros(x.shape[1]), 0.0, alpha)


def _least_telling_C(hinge: Hinge, x: Array) -> float:
    """Below this C the band covers the whole smaller class, so w and α are multiples of C."""
    if not hinge.standard or isinstance(hinge, TubeHinge):
        return 0.0
    shares = hinge.C / hinge.C.max()
    smaller = min(shares[hinge.labels > 0].sum(), shares[hinge.labels < 0].sum())
    return float(1 / (4 * smaller * max(1.0, np.sum(x**2, axis=1).max())))


def _scaled_down(hinge: Problem, x: Array, model: Model[Problem], factor: float) -> Optimum | None:
    """At a tiny C, ½‖w‖² is lost beside CΣξ, and with it the direction of w.

    So this solves at C/factor, and multiplies w and α by the factor.
    """
    larger = replace(hinge, C=hinge.C / factor)
    found = _attempt(larger, x, model, float(larger.C.max())) or _attempt(larger, x, model, 1.0)
    if found is None or found.w is None:
        return None
    return hinge.certify(x, found.w * factor, 0.0, found.alpha * factor)


def _as_hard_margin(hinge: Hinge, x: Array) -> Optimum | None:
    """A C too large for the solver may be large enough for the hard margin to be the optimum."""
    without_slack = Hinge(hinge.rows, hinge.labels, hinge.p, np.full(len(x), np.inf))
    hard = solve_ill_conditioned(without_slack, x)
    if isinstance(hard, Unsolved) or hard.w is None:
        return None
    alpha = hard.alpha if hinge.norm == "squared" else hard.alpha / hard.norm
    return _certify(hinge, x, hard.w, hard.b, alpha)
