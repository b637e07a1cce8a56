"""The verdict on one claim about a classifier or a tube."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from geometry.arrays import Array
from solvers import tolerances
from solvers.checking import svm as conditions
from solvers.checking.arithmetic import Number, Numbers, floats, least, root, size, tidy
from solvers.checking.hulls import OWN_SIDE
from solvers.checking.records import NEARLY, Claim, Fault, Move, Slip, Verdict, Workings
from solvers.checking.slips import broken_constraints, margin_slips, tube_slips
from solvers.checking.svm import Candidate, Svm, by_edge
from solvers.exact.answers import ExactMargin, ExactTube
from solvers.exact.gram import NotExact
from solvers.problems import MarginProblem, TubeProblem

IN_TUBE, BETA_ABOVE_C = "|t − f(x)| ≤ ε", "|β| ≤ C"
ON_EDGE, BETA_AT_ZERO = "β ≠ 0 ⇒ t − f(x) = ε sign β", "β = 0 ⇒ |t − f(x)| ≤ ε"
BETA_BETWEEN, BETA_AT_C = "0 < |β| < C ⇒ t − f(x) = ε sign β", "|β| = C ⇒ (t − f(x)) sign β ≥ ε"
_STEP = 1e-3
_OF_A_TUBE = {
    conditions.ABOVE_C: BETA_ABOVE_C,
    conditions.MARGIN: IN_TUBE,
    conditions.SUPPORT: ON_EDGE,
    conditions.AT_ZERO: BETA_AT_ZERO,
    conditions.BETWEEN: BETA_BETWEEN,
    conditions.AT_C: BETA_AT_C,
}


def judge_machine(
    problem: MarginProblem | TubeProblem,
    multipliers: Array | None,
    exact: ExactMargin | ExactTube | None,
    claim: Claim,
    tolerance: float,
) -> Verdict:
    """A claim in exact numbers is worked out exactly, if the problem allows it."""
    is_tube = isinstance(problem, TubeProblem)
    # Without an optimum, the claim's own multipliers say what is small.
    own = np.zeros(len(problem.points)) if claim.multipliers is None else floats(claim.multipliers)
    svm = sheet = Svm.of(problem, np.abs(own) if multipliers is None else multipliers)
    if claim.numbers().dtype == object:
        with suppress(NotExact):
            sheet = svm.in_fractions(problem)
    if sheet is svm:
        claim, exact = claim.converted(floats), None
    worked = _candidate(sheet, claim, is_tube)
    given = worked.in_floats()
    if multipliers is not None and isinstance(problem, MarginProblem) and problem.from_nu:
        svm = sheet = svm.with_free_scale(given, tolerance)

    f = claim.f or partial(svm.f, given)
    workings = replace(_workings(problem, sheet, worked), f=f)
    if claim.f and claim.w is None:
        # A model's f may owe more to another kernel than to this w.
        workings = replace(workings, w=None)
    faults = _faults(svm, given, tolerance, is_tube)
    if claim.is_line and _canonical_scale(sheet, worked) is None:
        workings = replace(workings, objective=None, level=None, slack=None)
        margins = floats(workings.margins)
        wrong = np.flatnonzero(margins <= tolerances.LONG_ROUNDING * size(margins))
        faults = [Fault(OWN_SIDE, wrong)] if svm.hard else []
    if multipliers is None:
        slips = _with_amounts(list(broken_constraints(svm, given, tolerance)), sheet, worked, None)
        faults = [fault for fault in faults if not fault.borrowed]
        return Verdict(claim=claim, workings=workings, faults=faults, slips=slips)

    optimal = svm.is_optimal(given, tolerance)
    slips = (
        [] if optimal else (tube_slips if is_tube else margin_slips)(svm, claim, given, tolerance)
    )
    return Verdict(
        claim=claim,
        workings=workings,
        faults=faults,
        slips=_with_amounts(slips, sheet, worked, exact),
        optimal=optimal,
        exact=optimal and exact is not None and _is_exact(sheet, worked, exact.objective),
        nearly=not optimal and svm.is_optimal(given, NEARLY * tolerance),
        optimum=exact.objective if exact else svm.objective(svm.best),
        w_error=svm.distance(given),
        untouched=None if is_tube else _untouched(svm, given, tolerance),
        move=None if optimal or workings.objective is None else _best_move(svm, given, is_tube),
    )


def _candidate(svm: Svm, claim: Claim, is_tube: bool) -> Candidate:
    if claim.multipliers is not None:
        alpha = by_edge(claim.multipliers) if is_tube else claim.multipliers
        given = svm.from_alpha(alpha, claim.b)
    else:
        assert claim.w is not None
        given = Candidate(claim.w, 0 * claim.w[0] if claim.b is None else claim.b)
    if claim.is_line:
        margins = svm.margins(given)
        lean = np.sign(floats(margins)).sum() if svm.hard else float(tidy(svm.C @ margins))
        line = Candidate(-given.weights, -given.b) if lean < 0 else given
        scale = _canonical_scale(svm, line) or 1
        return Candidate(tidy(scale * line.weights), tidy(scale * line.b))
    return given._replace(decision=claim.f(svm.points)) if claim.f else given


def _canonical_scale(svm: Svm, line: Candidate) -> Number | None:
    """The positive multiple of a line's w and b that has the best objective.

    There is none if it fails to separate under a hard margin, or does no better than f = 0.
    """
    margins = svm.margins(line)
    rounding = tolerances.LONG_ROUNDING * size(margins)
    if svm.hard:
        return 1 / least(margins) if float(least(margins)) > rounding else None
    if float(tidy(svm.C @ margins)) <= rounding * floats(svm.C).sum():
        return None
    return _best_scale(margins, svm.C, svm.squared_norm(line.weights))


def _best_scale(margins: Numbers, C: Numbers, squared_norm: Number) -> Number:
    """The s > 0 with the least ½s²‖w‖² + ΣCᵢ max(0, 1 − s·marginᵢ).

    As s grows, points leave the margin one by one, the farthest first, and stop pulling on s.
    """
    order = np.argsort(-floats(margins))
    leaving = order[floats(margins)[order] > 0]
    pulls = C @ margins - np.concatenate([[0], np.cumsum((C * margins)[leaving])])
    balanced, kinks = pulls / squared_norm, 1 / margins[leaving]
    gone = int(np.argmax(floats(balanced) <= np.append(floats(kinks), np.inf)))
    return max(balanced[gone], kinks[gone - 1], key=float) if gone else balanced[0]


def _workings(problem: MarginProblem | TubeProblem, svm: Svm, given: Candidate) -> Workings:
    count, norm = len(problem.points), svm.norm(given.weights)
    margins, slack = svm.margins(given), svm.slack(given)
    common = Workings(
        kind="primal" if given.alpha is None else "dual",
        objective=svm.objective(given),
        w=None if svm.kernel else given.weights,
        b=given.b,
        norm=norm,
        decision=svm.decision(given)[:count],
    )
    if isinstance(problem, TubeProblem):
        # The two edges' levels are t − ε and −t − ε.
        above, below = np.split(svm.levels - margins, 2)
        slack = slack[:count] + slack[count:]
        return replace(common, level=problem.epsilon, errors=(above - below) / 2, slack=slack)
    distances = tidy(margins / norm) if norm else None
    return replace(common, level=1.0, margins=margins, distances=distances, slack=slack)


def _faults(svm: Svm, given: Candidate, tolerance: float, is_tube: bool) -> list[Fault]:
    faults = [
        Fault(condition, rows, borrowed=given.alpha is None and condition != conditions.MARGIN)
        for condition, rows in svm.violations(given, tolerance).items()
    ]
    if not is_tube:
        return faults
    count = len(svm.points) // 2
    by_point = {_OF_A_TUBE[f.condition]: f._replace(rows=np.unique(f.rows % count)) for f in faults}
    # A point that pulls on one edge and lies beyond the other has α = 0 there, but β ≠ 0.
    if at_zero := by_point.get(BETA_AT_ZERO):
        pulling = [by_point[name].rows for name in (BETA_BETWEEN, BETA_AT_C) if name in by_point]
        rows = np.setdiff1d(at_zero.rows, np.concatenate([at_zero.rows[:0], *pulling]))
        by_point[BETA_AT_ZERO] = at_zero._replace(rows=rows)
    return [fault._replace(condition=name) for name, fault in by_point.items() if len(fault.rows)]


def _untouched(svm: Svm, given: Candidate, tolerance: float) -> list[int] | None:
    margins = svm.margins(given)
    if not (svm.hard and svm.has_bias and given.alpha is None) or margins.min() < 1 - tolerance:
        return None
    return [y for y in (1, -1) if margins[svm.labels == y].min() > 1 + tolerance]


def _best_move(svm: Svm, given: Candidate, is_tube: bool) -> Move | None:
    if svm.hard or given.alpha is not None or given.decision is not None:
        return None
    w, b, step = given.weights, given.b, _STEP * svm.height
    moves: dict[Move, Candidate] = {
        "change-w": given,
        "raise-b": Candidate(w, b + step),
        "lower-b": Candidate(w, b - step),
    }
    if not is_tube:
        moves["scale-up"] = Candidate(w * (1 + _STEP), b * (1 + _STEP))
        moves["scale-down"] = Candidate(w * (1 - _STEP), b * (1 - _STEP))
    now = svm.primal(given)
    best = min(moves, key=lambda move: svm.primal(moves[move]))
    return best if svm.primal(moves[best]) < now * (1 - tolerances.HIDDEN_GAIN) else "change-w"


def _is_exact(svm: Svm, given: Candidate, optimum: Number) -> bool:
    """An answer that is feasible, and has the optimum's objective, is optimal."""
    must_be_zero = [svm.primal(given) - optimum, svm.objective(given) - optimum]
    if svm.hard:
        must_be_zero += list(svm.slack(given))
    if not svm.has_bias:
        must_be_zero.append(given.b)
    if (alpha := given.alpha) is not None:
        if (floats(alpha) < 0).any() or not (svm.hard or (floats(svm.C - alpha) >= 0).all()):
            return False
        if svm.has_bias:
            must_be_zero.append(alpha @ svm.labels)
    return size(np.array(must_be_zero, dtype=object)) == 0


def _with_amounts(
    slips: list[Slip], svm: Svm, given: Candidate, exact: ExactMargin | ExactTube | None
) -> list[Slip]:
    """With exact numbers in place of floats, as far as there are any."""
    amounts = {} if given.alpha is None else {"alpha-sum": tidy(given.alpha @ svm.labels)}
    if exact:
        amounts["b"] = given.b - exact.b
        if exact.squared_norm:
            amounts["scale"] = root(svm.squared_norm(given.weights) / exact.squared_norm)
    return [slip._replace(amount=amounts.get(slip.name, slip.amount)) for slip in slips]
