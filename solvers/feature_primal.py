"""The margin problem on features written out, whose sizes may differ by many powers of ten.

    min ½‖w‖² + ΣCⱼξⱼ  with yⱼ(w·φⱼ + b) ≥ pⱼ − ξⱼ and ξ ≥ 0

A Gram matrix squares the features, and so loses twice the digits that they do.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular

from geometry.arrays import Array, Integers
from geometry.gram import EPSILON
from solvers import problems
from solvers.core import (
    ACCEPTED_ERROR,
    RESIDUE,
    Certificate,
    balanced,
    margin_value,
    middle_kink,
    multipliers,
    run,
    value,
)
from solvers.polish import polish

_STEP, _MOST_PRICES = 1e3, 20


class Margin(NamedTuple):
    w: Array
    b: float
    alpha: Array
    decision: Array
    certificate: Certificate


def feature_primal(
    features: Array, y: Integers, p: Array | float, C: Array | float
) -> Margin | None:
    """The certified optimum, if floating point can reach it. An infinite C is the hard margin."""
    # The mean would give every point the rounding of the farthest.
    origin = np.median(features, axis=0)
    problem = _Problem(features - origin, y, p + np.zeros(len(y)), C + np.zeros(len(y)))
    rough = None
    for candidate in problem.candidates():
        if (found := problem.checked(candidate.w, candidate.alpha)) is None:
            continue
        rounding = EPSILON * np.abs(features) @ np.abs(found.w)
        if (rounding <= ACCEPTED_ERROR * np.maximum(1, candidate.excess)).all():
            found = found._replace(b=float(found.b - found.w @ origin))
            if candidate.polished:
                return found
            rough = rough or found
    return rough


class _Candidate(NamedTuple):
    w: Array
    alpha: Array
    excess: Array
    """yⱼf(xⱼ) − pⱼ."""
    polished: bool


@dataclass(frozen=True, eq=False)
class _Problem:
    x: Array
    y: Integers
    p: Array
    C: Array

    def candidates(self) -> Iterator[_Candidate]:
        """Beside a large C, ½‖w‖² is lost, and with it w. But w stops changing once the total
        slack is the least possible, so cvxpy is given a rising price in place of C."""
        low, high = 1 / max(float(np.sum(self.x**2, axis=1).max()), 1e-200), np.inf
        top, step, excess = float(self.C.max()), _STEP, np.zeros(len(self.x))
        weights = np.ones(len(self.x))
        for _ in range(_MOST_PRICES):
            price = min(top, low * step, low * (high / low) ** 0.5, 1e250)
            if found := self._solved(price, weights):
                yield found
                terms = np.maximum(1, np.abs(self.x) @ np.abs(found.w))
                weights = 1 / np.maximum(
                    np.maximum(1, found.excess), terms / np.quantile(terms, 0.25)
                )
                # Nothing changes until the price makes a far shorter feature worth using.
                still = np.allclose(found.excess, excess, atol=1e-6)
                step, excess = min(step**2, 1e48) if still else _STEP, found.excess
            low, high = (low, price) if found and excess.min() > -1e-6 else (price, high)
            if low >= top or high < 10 * low:
                return

    def _solved(self, price: float, weights: Array) -> _Candidate | None:
        """w at this price, and α at C. Points whose f has large terms come with small weights."""
        x, top = self.x, float(self.C.max())
        near = weights[:, None] * (x - weights**2 @ x / (weights @ weights))
        # In the unknowns v, with w = Tv, neither the margins nor the norm has a large coefficient.
        stacked = np.vstack([near / np.linalg.norm(weights), np.eye(x.shape[1]) / price**0.5])
        T = solve_triangular(np.linalg.qr(stacked, mode="r"), np.eye(x.shape[1]))
        rows: Array = np.column_stack([near @ T, weights]) * self.y[:, None]
        basis = T / price**0.5
        p, C = self.p * weights, (self.C / top if top < np.inf else 1) / weights
        problem, v, b = problems.soft_margin(
            rows[:, :-1], rows[:, -1], np.array(1.0), C, "squared", "linear", basis, p
        )
        # Clarabel's own ridge would swamp the norm's least curvatures.
        if not run(problem, ridge=1e-11):
            return None

        z, alpha = np.append(value(v), value(b)), multipliers(problem.constraints[0])
        hessian = np.pad(basis.T @ basis, (0, 1))
        exact = polish(lambda z: (hessian @ z, hessian), rows, p, C, z, alpha)
        z, alpha = exact or (z, np.where(rows @ z - p < 1e-6, alpha, 0.0))
        excess, total = (rows @ z - p) / weights, alpha * price
        if price < top < np.inf and excess.min() < -1e-7:
            # What a higher price adds to α pulls on nothing: it is the dual of min Σξ alone.
            least_slack = polish(lambda z: (0 * z, 0 * hessian), rows, p, C, z, alpha)
            total += least_slack[1] * (top - price) if least_slack else 0
        return _Candidate(T @ z[:-1], total * weights, excess, bool(exact))

    def checked(self, w: Array, alpha: Array) -> Margin | None:
        """A candidate made exactly feasible, if its primal and dual values then agree."""
        x, y, p, C = self.x, self.y, self.p, self.C
        w = w if np.ptp(x @ w) > RESIDUE else 0 * w
        b, alpha = middle_kink(y * p - x @ w, y, C), balanced(alpha, y, C)
        alpha, decision = np.where(alpha >= C * (1 - 1e-12), C, alpha), x @ w + b
        pull = (alpha * y) @ x
        # Where α is vast, this sum's rounding alone would swamp the dual value.
        pull = np.where(np.abs(pull - w) <= 1e-14 * alpha @ np.abs(x), w, pull)
        primal = margin_value(float(w @ w), y * decision, p, C)
        certificate = Certificate(primal, float(alpha @ p - pull @ pull / 2))
        return Margin(w, b, alpha, decision, certificate) if certificate.passed else None
