"""The smallest ball in feature space that holds all but a share ν of the points.

    primal   min R² + μΣξᵢ          with ‖φ(xᵢ) − c‖² ≤ R² + ξᵢ and ξ ≥ 0, where μ = 1/(νn)
    dual     max ΣuᵢKᵢᵢ − uᵀKu      with Σu = 1 and 0 ≤ u ≤ μ, and then c = Σuᵢφ(xᵢ)

Half of that dual is a hinge problem's with pᵢ = Kᵢᵢ/2, all points in class +1, and the origin
alone in class −1. The origin's α is held at 1, which turns Σαᵢyᵢ = 0 into Σu = 1.
"""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from geometry.gram import centred, rounding
from geometry.hulls import extreme_weights
from solvers import tolerances
from solvers.numerics.dual import WHOLE_UP_TO, solve_dual
from solvers.numerics.hinge import Hinge
from solvers.numerics.rounding import snap_to_zero
from solvers.results import NO_POINTS, NOT_CERTIFIED, Certificate, Unsolved


@dataclass(frozen=True, eq=False)
class Ball:
    weights: Array
    """The uᵢ: exactly 0 off the support, and exactly μ at the cap."""
    mu: float
    radius_squared: float
    decision: Array
    """R² − ‖φ(xᵢ) − c‖²: positive inside, and exactly 0 on the surface."""
    certificate: Certificate
    rounding: float
    """A decision within this of 0 is 0."""

    @property
    def radius(self) -> float:
        return float(np.sqrt(self.radius_squared))


def cap(nu: float, count: int) -> float:
    """μ = 1/(νn). No weight can pass 1, so every ν up to 1/n gives the ball that holds all."""
    return 1 / max(1.0, nu * count)


def enclosing_ball(
    gram: Array, nu: float, start: Array | None = None, noise: float = 0
) -> Ball | Unsolved:
    """K must be positive semidefinite after centring, and squared distances up to `noise` are 0.

    `start` is a guess at the weights, which can change only the time taken.
    """
    if (count := len(gram)) == 0:
        return NO_POINTS
    # Moving the origin to the centroid changes no distance, and puts every point within 1 unit.
    mu, noise, gram = cap(nu, count), max(noise, rounding(gram)), centred(gram)
    if (unit := float(gram.diagonal().max())) <= noise:
        return Ball(np.full(count, 1 / count), mu, 0.0, np.zeros(count), Certificate(0, 0), noise)
    if nu == 1:  # Only equal weights are feasible.
        return _ball_around(gram, np.full(count, mu), mu)
    if start is None and count >= WHOLE_UP_TO:
        start = extreme_weights(gram.diagonal(), mu)
    guess = None if start is None else np.append(start, 1)
    with_origin = np.pad(gram / unit, (0, 1))
    found = solve_dual(_as_hinge(with_origin, mu), with_origin, guess)
    return found if isinstance(found, Unsolved) else _ball_around(gram, found.alpha[:-1], mu)


def _as_hinge(with_origin: Array, mu: float) -> Hinge:
    count = len(with_origin) - 1
    labels, caps = np.append(np.ones(count, dtype=np.int64), -1), np.append(np.full(count, mu), 1)
    # A unit of weight never costs more than ½, so a reward of 1 drives the origin's α to its cap.
    p = np.append(with_origin.diagonal()[:-1] / 2, 1)
    return Hinge(np.arange(count + 1), labels, p, caps)


def _ball_around(gram: Array, weights: Array, mu: float) -> Ball | Unsolved:
    """The ball around these weights' centre, if they are feasible and close the duality gap."""
    if abs(weights.sum() - 1) > tolerances.FEASIBLE or weights.min() < 0 or weights.max() > mu:
        return NOT_CERTIFIED
    scores = gram @ weights
    distances = np.maximum(gram.diagonal() - 2 * scores + weights @ scores, 0)
    radius_squared = float(snap_to_zero(_radius_squared(distances, mu), distances.max()))
    primal = radius_squared + mu * float(np.maximum(distances - radius_squared, 0).sum())
    certificate = Certificate(primal, float(weights @ (gram.diagonal() - scores)))
    room = tolerances.ON_EDGE * radius_squared + tolerances.ROUNDING * distances.max()
    decision = snap_to_zero(radius_squared - distances, room, 1)
    ball = Ball(weights, mu, radius_squared, decision, certificate, float(room))
    return ball if certificate.passed else NOT_CERTIFIED


def _radius_squared(distances: Array, mu: float) -> float:
    """The ball gains by shrinking until 1/μ points are outside. If that is a whole number, it may
    stop anywhere before the next point, and the middle is taken."""
    ranks = np.floor(1 / mu + tolerances.FEASIBLE * np.array([-1, 1])).astype(int)
    return float(np.sort(distances)[::-1][np.minimum(ranks, len(distances) - 1)].mean())
