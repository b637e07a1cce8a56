"""Which of many labellings a hyperplane through the origin can separate, in one programme."""

from dataclasses import dataclass

import cvxpy as cp
import numpy as np
from scipy import sparse

from geometry.arrays import Array, Integers, Mask
from geometry.cover import ROUNDING, unit_rows
from solvers import tolerances
from solvers.numerics.programs import multipliers, run, value
from solvers.results import NO_SOLUTION, NOT_CERTIFIED, Certificate, Unsolved

FIRST_POINTS = 10


@dataclass(frozen=True)
class Verdicts:
    separable: Mask
    w: Array
    """(m, d): a separator for each labelling that has one."""
    certificate: Certificate
    """The sum of the margins, and of their bounds."""


def separability(vectors: Array, labellings: Integers) -> Verdicts | Unsolved:
    """Each verdict has its proof: a separator, or weights with Σuᵢyᵢzᵢ = 0.

    A labelling that fails on the first few points needs no test on the rest.
    """
    rows, count = unit_rows(vectors), len(labellings)
    w, lower, upper = np.zeros((count, rows.shape[1])), np.zeros(count), np.zeros(count)
    pending, used = np.arange(count if rows.shape[1] else 0), FIRST_POINTS
    while len(pending):
        signed = labellings[pending, :used, None] * rows[:used]
        if (found := _margins(signed)) is None:
            return NO_SOLUTION
        w[pending], lower[pending], upper[pending] = found
        pending = pending[(upper[pending] > ROUNDING) & (used < len(rows))]
        used *= 4
    separable = lower > ROUNDING
    certificate = Certificate(float(lower.sum()), float(upper.sum()), floor=ROUNDING * count)
    if not certificate.passed or (upper[~separable] > 10 * ROUNDING).any():
        return NOT_CERTIFIED
    return Verdicts(separable, w, certificate)


def _margins(signed: Array) -> tuple[Array, Array, Array] | None:
    """For each (n, d) block of yᵢzᵢ: max t with yᵢzᵢ·w ≥ t and |w| ≤ 1, and bounds on that t."""
    count, n, d = signed.shape
    w, t = cp.Variable(count * d), cp.Variable(count)
    blocks = sparse.bsr_array((signed, np.arange(count), np.arange(count + 1))).tocsr()
    own_margin = sparse.kron(sparse.eye_array(count), np.ones((n, 1)), format="csr")
    on_its_side = blocks @ w >= own_margin @ t
    # The labellings share no variable, so the best sum is the best of each.
    problem = cp.Problem(cp.Maximize(cp.sum(t)), [on_its_side, w >= -1, w <= 1])
    if not run(problem, tolerances.SOLVER_BLOCKS):
        return None
    normals = np.clip(value(w), -1, 1).reshape(count, d)
    weights = np.maximum(multipliers(on_its_side), 0).reshape(count, n)
    mixtures = np.einsum("kn,knd->kd", weights / weights.sum(axis=1, keepdims=True), signed)
    reached = np.einsum("knd,kd->kn", signed, normals).min(axis=1)
    return normals, np.maximum(reached, 0), np.abs(mixtures).sum(axis=1)
