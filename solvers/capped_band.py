"""The primal of the closest points: the widest band, less μ for each unit of slack."""

from dataclasses import dataclass

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers.core import Scaling, Status, run, value
from solvers.posing import Data, posed


@dataclass(frozen=True)
class CappedBand:
    """The band |w·x + b| ≤ width/2 with ‖w‖ = 1, so that slacks are distances."""

    w: Array
    b: float
    width: float
    slack: Array
    value: float
    """width − μΣξ. It is reached by a feasible point, so no ‖c − d‖ is below it."""


def capped_band(points: Array, labels: Integers, mu: float) -> CappedBand | Status:
    """max ρ₊ − ρ₋ − μΣξᵢ with ‖w‖ ≤ 1, for reduced hulls that are known to be apart."""
    scaling = Scaling.of(points)
    x = scaling.apply(points)
    problem, w = posed(_widest, x[labels > 0], x[labels < 0], mu)
    if not run(problem) or not value(w).any():
        return "failed"
    normal = value(w) / np.linalg.norm(value(w))
    scores = x @ normal * scaling.scale
    # An edge gains by moving inwards until ⌈1/μ⌉ points have reached it.
    rank = int(np.ceil(1 / mu - 1e-7)) - 1
    upper, lower = np.sort(scores[labels > 0])[rank], -np.sort(-scores[labels < 0])[rank]
    slack = np.maximum(0, np.where(labels > 0, upper - scores, scores - lower))
    b, width = -(upper + lower) / 2 - normal @ scaling.centre, float(upper - lower)
    gain = width - mu * float(slack.sum())
    return CappedBand(normal, float(b), width, np.where(slack > 1e-6 * width, slack, 0), gain)


def _widest(positive: Data, negative: Data, mu: Data) -> tuple[cp.Problem, cp.Variable]:
    w, upper, lower = cp.Variable(positive.shape[1]), cp.Variable(), cp.Variable()
    below = cp.Variable(positive.shape[0], nonneg=True)
    above = cp.Variable(negative.shape[0], nonneg=True)
    gain = upper - lower - mu * (cp.sum(below) + cp.sum(above))
    constraints = [positive @ w >= upper - below, negative @ w <= lower + above, cp.norm(w) <= 1]
    return cp.Problem(cp.Maximize(gain), constraints), w
