"""Lines t = ax + b with a tube around them: the thinnest, the flattest and the soft one."""

from contextlib import suppress
from dataclasses import dataclass, replace

import cvxpy as cp
import numpy as np
from scipy.spatial import ConvexHull, QhullError

from geometry.arrays import Array, Integers, spread
from solvers import problems
from solvers.core import (
    Certificate,
    Status,
    balanced,
    chopped,
    middle_kink,
    multipliers,
    nudged,
    run,
    value,
)
from solvers.polish import polish_margin
from solvers.posing import posed
from solvers.support import without_residue

# A point this far outside a tube, in units of the targets' spread, counts as on its edge.
ON_EDGE = 1e-9
# Up to this many points, leaving out those inside the hull saves nothing.
_ALL_UP_TO = 60


@dataclass(frozen=True)
class Tube:
    """In the user's units. A multiplier β is positive above the line and negative below it."""

    slope: float
    intercept: float
    epsilon: float
    fitted: Array
    beta: Array
    certificate: Certificate


@dataclass(frozen=True)
class Standardised:
    """Each axis centred and scaled on its own.

    That would change a classifier. Here the problems go over exactly, since errors are vertical.
    """

    points: Array
    x: Array
    t: Array
    x_unit: float
    t_unit: float

    @classmethod
    def of(cls, points: Array) -> "Standardised":
        # From the first point, so that equal coordinates give exact zeros.
        offsets = points - points[0]
        x, t = (offsets - offsets.mean(axis=0)).T
        x_unit, t_unit = spread(x[:, None]), spread(t[:, None])
        return cls(points, x / x_unit, t / t_unit, x_unit, t_unit)

    @property
    def slope_unit(self) -> float:
        return self.t_unit / self.x_unit

    def outermost(self) -> Integers:
        """Points that span the hull. No others can touch a tube that holds them all."""
        if len(self.x) > _ALL_UP_TO:
            heights = self.t - np.mean(self.x * self.t) * self.x
            with suppress(QhullError):  # Qhull refuses points on one line.
                round_cloud = np.column_stack([self.x, heights / spread(heights[:, None])])
                return ConvexHull(round_cloud).vertices.astype(np.int64)
        return np.arange(len(self.x))

    def tube(
        self, a: float, b: float, epsilon: float, beta: Array, certificate: Certificate
    ) -> Tube:
        """The line t = ax + b taken back to the user's units, in which the rest are given."""
        x_mean, t_mean = self.points.mean(axis=0)
        slope = float(a * self.slope_unit)
        intercept = float(t_mean + b * self.t_unit - slope * x_mean)
        fitted = t_mean + (a * self.x + b) * self.t_unit
        terms = np.abs(self.points[:, 1]).max()
        return Tube(slope, intercept, epsilon, chopped(fitted, terms), beta, certificate)


def level_tube_fits(targets: Array, epsilon: float) -> bool:
    """Also where it misses by rounding alone, as ε = 0.3 does for t from 100.1 to 100.7."""
    half = np.ptp(targets) / 2
    return bool(half - epsilon <= 1e-12 * half + np.spacing(np.abs(targets).max()))


def least_squares(points: Array) -> tuple[float, float]:
    """Slope and intercept. If x never varies, the slope is 0."""
    data = Standardised.of(points)
    slope = float(chopped(float(np.mean(data.x * data.t)), 1)) * data.slope_unit
    x, t = points.mean(axis=0)
    return slope, float(chopped(t - slope * x, abs(t)))


def thinnest_tube(points: Array) -> Tube | Status:
    """min ε with |tᵢ − axᵢ − b| ≤ ε."""
    if len(points) == 0:
        return "incomplete"
    data = Standardised.of(points)
    # With the trend taken out first, points that are nearly on a line keep their digits.
    x, trend = data.x, float(np.mean(data.x * data.t))
    unit = spread((data.t - trend * x)[:, None])
    t = (data.t - trend * x) / unit

    outer = data.outermost()
    problem, a = posed(problems.thinnest_tube, x[outer], t[outer])
    if not run(problem):
        return "failed"

    # The dual maximises Σβt under Σβ = Σβx = 0 and Σ|β| ≤ 1.
    beta = np.zeros(len(x))
    beta[outer] = _edge_prices(problem)
    beta = beta - beta.mean() - np.mean(beta * x) * x
    beta = beta / max(1.0, np.abs(beta).sum())
    slope = trend + float(value(a)) * unit if x.any() else 0.0
    if np.ptp(data.t) <= np.ptp(data.t - slope * x):
        slope = 0.0
    residuals = data.t - slope * x
    certificate = Certificate(float(np.ptp(residuals) / 2), float(beta @ t * unit), floor=1e-12)
    if not certificate.passed:
        return "failed"
    thinnest = 0.0 if certificate.primal < 1e-14 else certificate.primal * data.t_unit
    return data.tube(slope, _middle(residuals), thinnest, beta, certificate.times(data.t_unit))


def _edge_prices(problem: cp.Problem) -> Array:
    ceiling, floor = problem.constraints
    return multipliers(ceiling) - multipliers(floor)


def flattest_tube(points: Array, epsilon: float, thinnest: Tube) -> Tube | Status:
    """min ½a² with |tᵢ − axᵢ − b| ≤ ε."""
    data = Standardised.of(points)
    x, t, beta = data.x, data.t, np.zeros(len(points))
    if epsilon < thinnest.epsilon - ON_EDGE * data.t_unit:
        return "overlap"
    reach = max(epsilon, thinnest.epsilon) / data.t_unit
    if np.ptp(t) <= 2 * reach + ON_EDGE:
        return data.tube(0.0, _middle(t), epsilon, beta, Certificate(0.0, 0.0))

    outer = data.outermost()
    # At ε_min a single line is feasible, and an interior-point method needs an interior.
    problem, a = posed(problems.flattest_tube, x[outer], t[outer], reach + 1e-12)
    if not run(problem):
        return "failed"

    slope = float(value(a))
    # The two points that stop the line from turning any flatter are the dual solution.
    flatter = t - (slope - np.sign(slope) * ON_EDGE) * x
    over, under = np.argmax(flatter), np.argmin(flatter)
    apart = abs(x[over] - x[under])
    least = (t[over] - t[under] - 2 * reach) / apart if apart else 0.0
    certificate = Certificate(slope**2 / 2, float(max(least, 0)) ** 2 / 2, ON_EDGE * abs(slope))
    residuals = t - slope * x
    if not (apart and certificate.passed) or np.ptp(residuals) > 2 * (reach + ON_EDGE):
        return "failed"
    beta[[over, under]] = np.array([1, -1]) * abs(slope) / apart * data.slope_unit / data.x_unit
    certificate = certificate.times(data.slope_unit**2)
    return data.tube(slope, _middle(residuals), epsilon, beta, certificate)


def soft_tube(points: Array, epsilon: float, C: float) -> Tube | Status:
    """min ½a² + CΣξᵢ with |tᵢ − axᵢ − b| ≤ ε + ξᵢ and ξ ≥ 0."""
    data = Standardised.of(points)
    if level_tube_fits(points[:, 1], epsilon):
        no_support = np.zeros(len(points))
        return data.tube(0.0, _middle(data.t), epsilon, no_support, Certificate(0.0, 0.0))
    beta_unit = data.slope_unit / data.x_unit
    reach, cap = epsilon / data.t_unit, C / beta_unit
    # The objective is of the order of C, unless C is large and the tube holds every point.
    for size in (cap, 1.0, np.sqrt(cap)):
        if found := _soft(data.x, data.t, reach, cap, size):
            a, b, beta, certificate = found
            certificate = certificate.times(data.slope_unit**2)
            return data.tube(a, b, epsilon, beta * beta_unit, certificate)
    # A vast C is beyond the solver, but if no multiplier reaches it then it plays no part.
    thinnest = thinnest_tube(points)
    hard = thinnest if isinstance(thinnest, str) else flattest_tube(points, epsilon, thinnest)
    return hard if isinstance(hard, Tube) and np.abs(hard.beta).max() <= C else "failed"


def _soft(
    x: Array, t: Array, epsilon: float, C: float, size: float
) -> tuple[float, float, Array, Certificate] | None:
    problem, a, b = posed(problems.soft_tube, x, t, epsilon, 1 / size, C / size)
    if not run(problem):
        return None
    # As a margin, the tube has each point twice: f stays above t − ε and below t + ε.
    sides, twice = np.repeat([1, -1], len(x)), np.tile(x, 2)
    edges = np.tile(t, 2) - sides * epsilon
    found, alpha = float(value(a)), np.concatenate([*map(multipliers, problem.constraints)]) * size
    start = np.array([found]), float(value(b)), alpha
    if exact := polish_margin(twice[:, None], sides, sides * edges, C, *start):
        found, alpha = float(exact[0][0]), exact[2]

    def intercept(slope: float) -> float:
        return middle_kink(edges - slope * twice, sides)

    def primal(slope: float) -> float:
        errors = np.abs(t - slope * x - intercept(slope))
        return float(slope**2 / 2 + C * np.maximum(0, errors - epsilon).sum())

    beta = alpha[: len(x)] - alpha[len(x) :]
    signs = np.where(beta > 0, 1, -1)
    beta = signs * balanced(np.abs(beta), signs, C)
    dual = float(beta @ t - epsilon * np.abs(beta).sum() - (beta @ x) ** 2 / 2)
    # At a tiny C, Σβx holds more digits of the slope.
    slope = found if C > 1e-4 else float(beta @ x)
    if abs(slope) <= 1e-9 * min(1, C) or primal(0.0) < primal(slope) * (1 - 1e-14):
        slope = 0.0
    certificate = Certificate(primal(slope), dual, floor=1e-13 * min(C, 1e6))
    if not certificate.passed:
        certificate = replace(certificate, primal=nudged(lambda k: primal(k * slope)))
    # Scaled by a large C, the solver may stop while the first term is still far from settled.
    if not certificate.passed or (size == C > 1 and certificate.primal < 1e-3 * C):
        return None
    clearance = epsilon - np.abs(t - slope * x - intercept(slope))
    return slope, intercept(slope), support_only(beta, clearance), certificate


def support_only(beta: Array, clearance: Array) -> Array:
    """β with exact zeros inside the tube. `clearance` is ε − |error| over the targets' spread."""
    return np.sign(beta) * without_residue(np.abs(beta), 1 + clearance) + 0.0


def _middle(residuals: Array) -> float:
    return float(residuals.max() + residuals.min()) / 2
