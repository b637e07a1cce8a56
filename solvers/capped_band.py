"""The primal of the closest points: the widest band, less μ for each unit of slack."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array, Integers
from solvers import problems
from solvers.core import Scaling, Status, chopped, multipliers, run, value
from solvers.polish import band_edges, polish_hulls
from solvers.posing import posed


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
    problem, w = posed(problems.capped_band, x[labels > 0], x[labels < 0], mu)
    if not run(problem) or not value(w).any():
        return "failed"
    normal, weights = value(w), np.empty(len(x))
    weights[labels > 0], weights[labels < 0] = map(multipliers, problem.constraints[:2])
    distance = float(value(problem.objective.expr))
    # Stretched to the length of c − d, w solves the same problem with ½‖w‖² for ‖w‖ ≤ 1.
    exact = polish_hulls(x, labels, mu, np.eye(len(normal)), normal * distance, weights)
    # Across a hair, w is too short for the polish to tell its direction.
    if exact and distance > 1e-5:
        normal = chopped(exact[0], np.abs(exact[0]).max())
    normal = normal / np.linalg.norm(normal)
    scores = x @ normal * scaling.scale
    upper, lower = band_edges(scores, labels, mu)
    slack = np.maximum(0, np.where(labels > 0, upper - scores, scores - lower))
    b = scaling.restore_plane(normal * scaling.scale, -(upper + lower) / 2)[1]
    width = upper - lower
    gain = width - mu * float(slack.sum())
    return CappedBand(normal, b, width, np.where(slack > 1e-6 * width, slack, 0), gain)
