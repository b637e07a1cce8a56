"""Support vector machines from a Gram matrix alone: the classifier's dual and the tube's."""

from dataclasses import dataclass, replace

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import factor
from solvers.box_dual import BoxDual, DualPoint
from solvers.core import Certificate, Status
from solvers.dual_steps import anchored
from solvers.working_set import optimum


@dataclass(frozen=True, eq=False)
class Expansion:
    """f(x) = Σgᵢk(xᵢ, x) + b. Off the support gᵢ is exactly 0, and at the cap exactly ±C."""

    g: Array
    b: float
    decision: Array
    """f at the training points."""
    norm: float
    """‖w‖ = √(gᵀKg). It is exactly 0 when f is constant."""
    certificate: Certificate

    @property
    def alpha(self) -> Array:
        return np.abs(self.g)

    @property
    def flat(self) -> bool:
        return self.norm == 0


def classifier_dual(
    gram: Array, labels: Integers, C: float | None, start: Array | None = None
) -> Expansion | Status:
    """max Σαᵢ − ½gᵀKg with g = yα, Σg = 0 and 0 ≤ α ≤ C. Without a C, the hard margin.

    K must be positive semidefinite after centring. `start` is a guess at α, which can change only
    the time taken. A hard margin that does not exist, or is too thin to compute, is "failed".
    """
    if len(np.unique(labels)) < 2:
        return "incomplete"
    cap = np.inf if C is None else C
    found = optimum(BoxDual(gram, np.arange(len(labels)), labels, labels.astype(float), cap), start)
    return "failed" if found is None else _expansion(found, found.certificate)


def tube_dual(gram: Array, targets: Array, C: float, epsilon: float) -> Expansion | Status:
    """min ½‖w‖² + CΣmax(0, |tᵢ − f(xᵢ)| − ε), through its dual in g = α − α*."""
    count = len(targets)
    if count == 0:
        return "incomplete"
    middle, unit = float(targets.max() + targets.min()) / 2, float(np.ptp(targets)) / 2
    if unit <= epsilon:
        return Expansion(np.zeros(count), middle, np.full(count, middle), 0.0, Certificate(0, 0))
    # f must stay above each t − ε and below each t + ε.
    labels = np.repeat([1, -1], count)
    edges = (np.tile(targets - middle, 2) - labels * epsilon) / unit
    found = optimum(BoxDual(gram, np.tile(np.arange(count), 2), labels, edges, C / unit))
    if found is None:
        return "failed"
    fit = _expansion(found, found.certificate.times(unit**2))
    return replace(
        fit,
        g=np.where(fit.alpha == C / unit, np.sign(fit.g) * C, fit.g * unit),
        b=fit.b * unit + middle,
        decision=fit.decision * unit + middle,
        norm=fit.norm * unit,
    )


def _expansion(point: DualPoint, certificate: Certificate) -> Expansion:
    decision = point.scores + point.b
    noise = max(100 * point.rounding, 1e-8 * float(np.abs(decision).max()))
    norm = _norm(point) if np.ptp(point.scores) > noise else 0.0
    return Expansion(point.g, point.b, decision, norm, certificate)


def _norm(point: DualPoint) -> float:
    if point.norm_squared > 1e4 * point.rounding * np.linalg.norm(point.g):
        return float(np.sqrt(point.norm_squared))
    # A short w is a sum of long vectors that nearly cancel. Its square has lost too many digits.
    support = np.flatnonzero(point.g)
    features = factor(anchored(point.problem.gram[np.ix_(support, support)]))
    return float(np.linalg.norm(point.g[support] @ features))
