"""Rosenblatt's perceptron. It is a procedure and has no optimum, so it needs no cvxpy."""

from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers
from solvers.numerics.scaling import Scaling

# The bound on work: so many visits to a point, in whole passes.
MOST_VISITS = 10_000


class Perceptron(NamedTuple):
    w: Array
    b: float
    passes: int
    stopped: bool
    """Whether its last pass met no mistake. If not, the line is only the last one tried."""


def perceptron(points: Array, labels: Integers) -> Perceptron:
    """From 0, add y(x, 1) at each mistake. It takes the (n, 2) points rescaled, in order."""
    scaling = Scaling.of(points)
    rows = (
        labels[:, None] * np.column_stack([scaling.apply(points), np.ones(len(points))])
    ).tolist()
    w1 = w2 = b = 0.0
    passes, stopped = 0, False
    while not stopped and passes < max(1, MOST_VISITS // len(rows)):
        passes, stopped = passes + 1, True
        for yx1, yx2, y in rows:
            if w1 * yx1 + w2 * yx2 + b * y <= 0:
                w1, w2, b, stopped = w1 + yx1, w2 + yx2, b + y, False
    return Perceptron(*scaling.restore_plane(np.array([w1, w2]), b), passes, stopped)
