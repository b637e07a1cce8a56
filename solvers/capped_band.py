"""The primal of the closest points: the widest band, less μ for each unit of slack."""

from dataclasses import dataclass

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from solvers import tolerances
from solvers.numerics.polish import band_edges, polish_hulls
from solvers.numerics.programs import compiled_once, multipliers, run, value
from solvers.numerics.rounding import snap_to_zero
from solvers.numerics.scaling import Scaling
from solvers.results import NO_SOLUTION, Unsolved


@dataclass(frozen=True)
class CappedBand:
    """The band |w·x + b| ≤ width/2 with ‖w‖ = 1, so that slacks are distances."""

    w: Array
    b: float
    width: float
    slack: Array
    value: float
    """width − μΣξ. It is reached by a feasible point, so no ‖c − d‖ is below it."""


@compiled_once
def primal(positive: Array, negative: Array, mu: float) -> tuple[cp.Problem, cp.Variable]:
    """max ρ₊ − ρ₋ − μΣξᵢ with ‖w‖ ≤ 1. The multipliers of its two edges are the hull weights."""
    w, upper, lower = cp.Variable(positive.shape[1]), cp.Variable(), cp.Variable()
    below = cp.Variable(positive.shape[0], nonneg=True)
    above = cp.Variable(negative.shape[0], nonneg=True)
    gain = upper - lower - mu * (cp.sum(below) + cp.sum(above))
    constraints = [positive @ w >= upper - below, negative @ w <= lower + above, cp.norm(w) <= 1]
    return cp.Problem(cp.Maximize(gain), constraints), w


def capped_band(points: Array, labels: Integers, mu: float) -> CappedBand | Unsolved:
    """For reduced hulls that are known to be apart."""
    scaling = Scaling.of(points)
    x = scaling.apply(points)
    problem, w = primal(x[labels > 0], x[labels < 0], mu)
    if not run(problem) or not value(w).any():
        return NO_SOLUTION
    normal, weights = value(w), np.empty(len(x))
    weights[labels > 0], weights[labels < 0] = map(multipliers, problem.constraints[:2])
    distance = float(value(problem.objective.expr))
    # Stretched to the length of c − d, w solves the same problem with ½‖w‖² for ‖w‖ ≤ 1.
    exact = polish_hulls(x, labels, mu, np.eye(len(normal)), normal * distance, weights)
    if exact and distance > tolerances.HAIR:
        normal = snap_to_zero(exact[0], np.abs(exact[0]).max())
    normal = normal / np.linalg.norm(normal)
    scores = x @ normal * scaling.scale
    upper, lower = band_edges(scores, labels, mu)
    slack = np.maximum(0, np.where(labels > 0, upper - scores, scores - lower))
    b = scaling.restore_plane(normal * scaling.scale, -(upper + lower) / 2)[1]
    width = upper - lower
    gain = width - mu * float(slack.sum())
    slack = snap_to_zero(slack, width, tolerances.ROUGH_RESIDUE)
    return CappedBand(normal, b, width, slack, gain)
