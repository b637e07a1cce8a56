"""Support vector machines from a Gram matrix alone: the classifier's dual and the tube's."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import factor
from solvers import problems, working_set
from solvers.box_dual import BoxDual, DualPoint, anchored
from solvers.core import Certificate, Status, balanced, middle_kink, run, value
from solvers.feature_primal import feature_primal
from solvers.polish import polish_margin
from solvers.posing import posed

# Up to this many constraints, the whole dual takes about 10 ms. At 150 it takes three times that.
WHOLE_UP_TO = 100
# The entries of a quadratic form are cheap to compile.
_MOST_PARAMETERS = (WHOLE_UP_TO + 2) ** 2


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
    w: Array | None = None
    """If it was solved on features. Then f = w·φ + b, which has more digits than the sum."""

    @property
    def alpha(self) -> Array:
        return np.abs(self.g)

    @property
    def flat(self) -> bool:
        return self.norm == 0


def classifier_dual(
    gram: Array,
    labels: Integers,
    C: Array | float | None,
    start: Array | None = None,
    features: Array | None = None,
) -> Expansion | Status:
    """max Σαᵢ − ½gᵀKg with g = yα, Σg = 0 and 0 ≤ αᵢ ≤ Cᵢ. Without a C, the hard margin.

    K must be positive semidefinite after centring. `start` is a guess at α, which can change only
    the time taken. A hard margin that does not exist, or is too thin to compute, is "failed".
    Given the points' `features`, the primal on them is solved instead.
    """
    if len(np.unique(labels)) < 2:
        return "incomplete"
    cap = np.full(len(labels), np.inf if C is None else C, dtype=float)
    problem = BoxDual(gram, np.arange(len(labels)), labels, labels.astype(float), cap)
    return _solved(problem, start, features) or "failed"


def tube_dual(
    gram: Array, targets: Array, C: float, epsilon: float, features: Array | None = None
) -> Expansion | Status:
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
    problem = BoxDual(
        gram, np.tile(np.arange(count), 2), labels, edges, np.full(2 * count, C / unit)
    )
    if (fit := _solved(problem, None, features)) is None:
        return "failed"
    return Expansion(
        np.where(fit.alpha == C / unit, np.sign(fit.g) * C, fit.g * unit),
        fit.b * unit + middle,
        fit.decision * unit + middle,
        fit.norm * unit,
        fit.certificate.times(unit**2),
        None if fit.w is None else fit.w * unit,
    )


def _solved(problem: BoxDual, start: Array | None, features: Array | None) -> Expansion | None:
    """The certified optimum. Working sets take what is too large or too ill-conditioned."""
    if features is not None:
        return _primal(problem, features)
    small = len(problem.labels) <= WHOLE_UP_TO
    point = (whole_dual(problem) if small else None) or working_set.optimum(problem, start)
    return _expansion(point) if point else None


def _primal(problem: BoxDual, features: Array) -> Expansion | None:
    y, count = problem.labels, len(features)
    if (found := feature_primal(features[problem.at], y, y * problem.targets, problem.C)) is None:
        return None
    g, norm = np.bincount(problem.at, y * found.alpha).astype(float), float(np.linalg.norm(found.w))
    return Expansion(g, found.b, found.decision[:count], norm, found.certificate, found.w)


def whole_dual(problem: BoxDual) -> DualPoint | None:
    """The textbook problem, in one call of cvxpy."""
    y, p, C = problem.labels, problem.labels * problem.targets, problem.C
    gram = anchored(problem.gram.copy())
    # α is measured in units of its expected size.
    size = min(C.max(), 10 / problem.lengths.min() ** 2)
    Q = size * gram[np.ix_(problem.at, problem.at)] * np.outer(y, y)
    cap = [C / size] if np.isfinite(C).all() else []
    dual, scaled = posed(problems.kernel_dual, Q, y, p, *cap, most=_MOST_PARAMETERS)
    # The polish supplies the last digits, and working sets take over where it cannot.
    if not run(dual, tolerance=1e-9, refined=False):
        return None
    alpha, x = balanced(size * value(scaled), y, C), factor(gram)[problem.at] * size**0.5
    w = (y * alpha / size) @ x
    b = middle_kink(problem.targets - x @ w, y, C)
    if (exact := polish_margin(x, y, p, C / size, w, b, alpha / size)) is None:
        return None
    point = problem.point(np.where(exact[2] == C / size, C, exact[2] * size))
    return point if point.certified else None


def _expansion(point: DualPoint) -> Expansion:
    decision = point.scores + point.b
    noise = max(100 * point.rounding, 1e-8 * float(np.abs(decision).max()))
    norm = _norm(point) if np.ptp(point.scores) > noise else 0.0
    return Expansion(point.g, point.b, decision, norm, point.certificate)


def _norm(point: DualPoint) -> float:
    if point.norm_squared > 1e4 * point.rounding * np.linalg.norm(point.g):
        return float(np.sqrt(point.norm_squared))
    # A short w is a sum of long vectors that nearly cancel. Its square has lost too many digits.
    support = np.flatnonzero(point.g)
    features = factor(anchored(point.problem.gram[np.ix_(support, support)]))
    return float(np.linalg.norm(point.g[support] @ features))
