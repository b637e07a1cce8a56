"""Lines t = ax + b with a tube around them: the thinnest, the flattest and the soft one."""

from contextlib import suppress
from dataclasses import dataclass, replace

import cvxpy as cp
import numpy as np
from scipy.spatial import ConvexHull, QhullError

from geometry.arrays import Array, Integers, spread
from solvers import tolerances
from solvers.functions import Hyperplane
from solvers.numerics.hinge import midrange, tube_problem, unscaled_tube_problem
from solvers.numerics.other_optima import LinearSpan, simplest_for_hinge
from solvers.numerics.primal import Primal, solve_primal
from solvers.numerics.programs import compiled_once, multipliers, run, value
from solvers.numerics.rounding import snap_to_zero
from solvers.numerics.scaling import Standardised
from solvers.results import (
    NO_POINTS,
    NO_SOLUTION,
    NOT_CERTIFIED,
    UNIQUE,
    Certificate,
    OtherOptima,
    Unsolved,
)

# Up to this many points, leaving out those inside the hull saves nothing.
_ALL_UP_TO = 60


@dataclass(frozen=True)
class Tube:
    """In the user's units. A multiplier β is positive above the line and negative below it."""

    slope: float
    intercept: float
    fitted: Array
    epsilon: float
    beta: Array
    certificate: Certificate
    others: OtherOptima = UNIQUE

    @property
    def f(self) -> Hyperplane:
        """To call on (m, 1) inputs."""
        return Hyperplane(np.array([self.slope]), self.intercept)


@compiled_once
def thinnest_primal(x: Array, t: Array) -> tuple[cp.Problem, cp.Variable]:
    """min ε with |tᵢ − axᵢ − b| ≤ ε."""
    a, b, epsilon = cp.Variable(), cp.Variable(), cp.Variable()
    ceiling, floor = t - a * x - b <= epsilon, a * x + b - t <= epsilon
    return cp.Problem(cp.Minimize(epsilon), [ceiling, floor]), a


@compiled_once
def flattest_primal(x: Array, t: Array, epsilon: float) -> tuple[cp.Problem, cp.Variable]:
    """min |a| with |tᵢ − axᵢ − b| ≤ ε."""
    a, b = cp.Variable(), cp.Variable()
    return cp.Problem(cp.Minimize(cp.abs(a)), [cp.abs(t - a * x - b) <= epsilon]), a


@compiled_once
def soft_primal(x: Array, t: Array, epsilon: float, C: Array) -> Primal:
    """min ½‖a‖² + ΣCᵢξᵢ with |tᵢ − a·xᵢ − b| ≤ ε + ξᵢ and ξ ≥ 0."""
    a, b, xi = cp.Variable(x.shape[1]), cp.Variable(), cp.Variable(x.shape[0], nonneg=True)
    ceiling, floor = t - x @ a - b <= epsilon + xi, x @ a + b - t <= epsilon + xi
    problem = cp.Problem(cp.Minimize(cp.sum_squares(a) / 2 + C @ xi), [ceiling, floor])
    return Primal(problem, a, b, [ceiling, floor])


def outermost(data: Standardised) -> Integers:
    """Points that span the hull. No others can touch a tube that holds them all."""
    if len(data.x) > _ALL_UP_TO:
        heights = data.t - data.trend * data.x
        with suppress(QhullError):  # Qhull refuses points on one line.
            round_cloud = np.column_stack([data.x, heights / spread(heights[:, None])])
            return ConvexHull(round_cloud).vertices.astype(np.int64)
    return np.arange(len(data.x))


def level_tube_fits(targets: Array, epsilon: float) -> bool:
    """Also where it misses by rounding alone, as ε = 0.3 does for t from 100.1 to 100.7."""
    half = np.ptp(targets) / 2
    rounding = tolerances.LONG_ROUNDING * half + np.spacing(np.abs(targets).max())
    return bool(half - epsilon <= rounding)


def least_squares(points: Array) -> tuple[float, float]:
    """Slope and intercept. If x never varies, the slope is 0."""
    data = Standardised.of(points)
    slope = float(snap_to_zero(data.trend, 1)) * data.slope_unit
    x, t = points.mean(axis=0)
    return slope, float(snap_to_zero(t - slope * x, abs(t)))


def thinnest_tube(points: Array) -> Tube | Unsolved:
    """The least ε at which a tube holds all the rows [x, t]."""
    if len(points) == 0:
        return NO_POINTS
    data = Standardised.of(points)
    # With the trend taken out first, points that are nearly on a line keep their digits.
    x, trend = data.x, data.trend
    unit = spread((data.t - trend * x)[:, None])
    t = (data.t - trend * x) / unit

    outer = outermost(data)
    problem, a = thinnest_primal(x[outer], t[outer])
    if not run(problem):
        return NO_SOLUTION

    # The dual maximises Σβt under Σβ = Σβx = 0 and Σ|β| ≤ 1.
    beta = np.zeros(len(x))
    ceiling, floor = problem.constraints
    beta[outer] = multipliers(ceiling) - multipliers(floor)
    beta = beta - beta.mean() - np.mean(beta * x) * x
    beta = beta / max(1.0, np.abs(beta).sum())
    slope = trend + float(value(a)) * unit if x.any() else 0.0
    if np.ptp(data.t) <= np.ptp(data.t - slope * x):
        slope = 0.0
    residuals = data.t - slope * x
    reach = float(np.ptp(residuals) / 2)
    certificate = Certificate(reach, float(beta @ t * unit), floor=tolerances.LONG_ROUNDING)
    if not certificate.passed:
        return NOT_CERTIFIED
    epsilon = float(snap_to_zero(reach, 1)) * data.t_unit
    line = data.restore_line(slope, midrange(residuals))
    return Tube(*line, epsilon, beta, certificate.times(data.t_unit))


def flattest_tube(points: Array, epsilon: float, thinnest: Tube) -> Tube | Unsolved:
    """The flattest line whose tube holds all the rows [x, t]. Its certificate is of ½a²."""
    data = Standardised.of(points)
    x, t, beta = data.x, data.t, np.zeros(len(points))
    if epsilon < thinnest.epsilon - tolerances.ON_EDGE * data.t_unit:
        return Unsolved("overlap", "No tube this thin holds every point.")
    reach = max(epsilon, thinnest.epsilon) / data.t_unit
    if np.ptp(t) <= 2 * reach + tolerances.ON_EDGE:
        return _simplest(_level_tube(data, epsilon), points, np.inf)

    outer = outermost(data)
    # At ε_min a single line is feasible, and an interior-point method needs an interior.
    problem, a = flattest_primal(x[outer], t[outer], reach + tolerances.LONG_ROUNDING)
    if not run(problem):
        return NO_SOLUTION

    slope = float(value(a))
    # The two points that stop the line from turning any flatter are the dual solution.
    flatter = t - (slope - np.sign(slope) * tolerances.ON_EDGE) * x
    over, under = np.argmax(flatter), np.argmin(flatter)
    apart = abs(x[over] - x[under])
    least = (t[over] - t[under] - 2 * reach) / apart if apart else 0.0
    floor = tolerances.ON_EDGE * abs(slope)
    certificate = Certificate(slope**2 / 2, float(max(least, 0)) ** 2 / 2, floor)
    residuals = t - slope * x
    if not (apart and certificate.passed) or np.ptp(residuals) > 2 * (reach + tolerances.ON_EDGE):
        return NOT_CERTIFIED
    beta[[over, under]] = np.array([1, -1]) * abs(slope) / apart * data.slope_unit / data.x_unit
    certificate = certificate.times(data.slope_unit**2)
    tube = Tube(*data.restore_line(slope, midrange(residuals)), epsilon, beta, certificate)
    return _simplest(tube, points, np.inf)


def soft_tube(points: Array, epsilon: float, C: float) -> Tube | Unsolved:
    """The flattest line for rows [x, t], when a point outside the tube costs C for each unit."""
    if level_tube_fits(points[:, 1], epsilon):
        return _simplest(_level_tube(Standardised.of(points), epsilon), points, C)
    tube = (
        _by_primal(points, epsilon, C)
        or _without_slack(points, epsilon, C)
        or _from_smaller_C(points, epsilon, C)
    )
    return _simplest(tube, points, C) if tube else NOT_CERTIFIED


def _simplest(tube: Tube, points: Array, C: float) -> Tube:
    """With simple multipliers, if they are not unique."""
    hinge = unscaled_tube_problem(points[:, 1], tube.epsilon, C)
    span = LinearSpan(points[:, :1])
    beta, others = simplest_for_hinge(hinge, tube.beta, tube.fitted, span)
    return replace(tube, beta=beta, others=others)


def _by_primal(points: Array, epsilon: float, C: float) -> Tube | None:
    x, t = points[:, :1], points[:, 1]
    found = solve_primal(
        tube_problem(t, epsilon, C),
        x,
        lambda x, scaled: soft_primal(x, scaled.targets, scaled.epsilon, scaled.C[: len(x)]),
    )
    if isinstance(found, Unsolved) or found.w is None:
        return None
    fitted = snap_to_zero(found.decision, np.abs(t).max())
    return Tube(float(found.w[0]), found.b, fitted, epsilon, found.g, found.certificate)


def _without_slack(points: Array, epsilon: float, C: float) -> Tube | None:
    """A vast C is beyond the solver, but if no multiplier reaches it then it plays no part."""
    hard = thinnest_tube(points)
    if isinstance(hard, Tube):
        hard = flattest_tube(points, epsilon, hard)
    return hard if isinstance(hard, Tube) and np.abs(hard.beta).max() <= C else None


def _from_smaller_C(points: Array, epsilon: float, C: float) -> Tube | None:
    """Once the slack is the least possible, a larger C moves no line and only multiplies β.

    An ordinary C is that large in raw units, such as a country's product in dollars.
    """
    data = Standardised.of(points)
    smaller = tolerances.VAST_C * data.slope_unit / data.x_unit
    tube = _by_primal(points, epsilon, smaller) if smaller < C else None
    if tube is None:
        return None
    # The objective at C is k times that at C/k, less (k − 1)·½a².
    k = C / smaller
    primal = k * tube.certificate.primal - (k - 1) * tube.slope**2 / 2
    # A steeper line would cost more than `primal` at the two outermost x alone.
    width, height = np.ptp(points, axis=0)
    steepest = (height + 2 * epsilon + primal / C) / width if width else 0.0
    certificate = Certificate(primal, float(k * tube.certificate.dual - (k - 1) * steepest**2 / 2))
    if not certificate.passed:
        return None
    return replace(tube, beta=tube.beta / smaller * C, certificate=certificate)


def _level_tube(data: Standardised, epsilon: float) -> Tube:
    no_support = np.zeros(len(data.t))
    return Tube(
        *data.restore_line(0.0, midrange(data.t)), epsilon, no_support, Certificate(0.0, 0.0)
    )
