"""A tube around many points: cvxpy gets those near its edges, and the rest in groups.

A group is its centroid, with the penalties of all its points. Slack is convex, so that can only
understate the cost, and is exact if no edge cuts the group. An optimum whose edges cut no group
is therefore the optimum for all the points.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from geometry.arrays import Array, Integers
from solvers import tolerances
from solvers.numerics.hinge import TubeHinge
from solvers.numerics.other_optima import MOST_ON_MARGINS

Rough: TypeAlias = tuple[Array, float, Array]
"""w, b and α as cvxpy leaves them."""

# So many points or groups in each round. The first size is small enough to be compiled once.
SIZES = (230, 230, 230, 460, 920, 1840)
# Groups are the cells of a grid along and across the tube. Fewer would let the line overshoot.
_ALONG, _ACROSS = 6, 12


def solve_in_groups(
    tube: TubeHinge, x: Array, solve: Callable[[TubeHinge, Array], Rough | None]
) -> Rough | None:
    """For (n, 1) points x. None where cvxpy should have them all."""
    if len(x) <= SIZES[0]:
        return None
    t, strips = tube.targets, _bins(x[:, 0], _ALONG)
    w, b = np.linalg.lstsq(x, t - t.mean())[0], float(t.mean())
    for size in (size for size in SIZES if size < len(x)):
        groups = _groups(t - x @ w - b, tube.epsilon, strips, size)
        counts = np.bincount(groups)
        centroids = (np.bincount(groups, x[:, 0]) / counts)[:, None]
        small = _tube_around(np.bincount(groups, t) / counts, counts, tube)
        if (found := solve(small, centroids)) is None:
            return None
        w, b, alpha = found
        fitted = x @ w + b
        if np.sum(np.abs(tube.excess(fitted)) <= tolerances.ALWAYS_ON_MARGIN) > MOST_ON_MARGINS:
            return None  # Then no simplest α is sought, and the groups would show in the α.
        understated = tube.primal_value(0.0, fitted) - small.primal_value(0.0, centroids @ w + b)
        if understated <= tolerances.ON_EDGE * tube.C[0]:
            return w, b, (alpha.reshape(2, -1) / counts)[:, groups].ravel()
    return None


def _groups(residuals: Array, epsilon: float, strips: Integers, size: int) -> Integers:
    """Each point's group, out of exactly `size`. Those nearest to an edge are alone in theirs."""
    # The edges are borders of cells too.
    layers = _bins(residuals, _ACROSS) + (residuals > -epsilon) + (residuals > epsilon)
    farthest_first = np.argsort(-np.abs(np.abs(residuals) - epsilon))
    cells = (layers * _ALONG + strips)[farthest_first]
    _, farthest, cells = np.unique(cells, return_index=True, return_inverse=True)
    # A cell keeps its farthest point, so that none is left empty.
    alone = np.delete(np.arange(len(cells)), farthest)[len(farthest) - size :]
    cells[alone] = np.arange(len(farthest), size)
    groups = np.empty_like(cells)
    groups[farthest_first] = cells
    return groups


def _bins(values: Array, count: int) -> Integers:
    """Of about as many values each."""
    borders = np.sort(values)[np.arange(1, count) * len(values) // count]
    return np.searchsorted(borders, values)


def _tube_around(targets: Array, counts: Integers, tube: TubeHinge) -> TubeHinge:
    """The same tube for other targets, each of which stands for so many points."""
    rows, labels = np.tile(np.arange(len(targets)), 2), np.repeat([1, -1], len(targets))
    p, C = labels * targets[rows] - tube.epsilon, tube.C[0] * counts[rows]
    return replace(tube, rows=rows, labels=labels, p=p, C=C, targets=targets)
