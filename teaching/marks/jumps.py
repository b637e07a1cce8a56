"""Under a typed formula, f may pass a level by a jump, as sign(x) and 1/x do at 0."""

from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple

import numpy as np

from figures.contours import tracer
from figures.marks import Role
from geometry.arrays import Array
from geometry.graphs import Graph
from geometry.jumps import jumps_between

JUMP = Role("jump", "$f$ jumps across 0", "third-dotted", pinnable=True)


class Contours(NamedTuple):
    reached: list[Array]
    """The curves on which f has a level."""
    skipped: list[Array]
    """Those across which it jumps past that level."""


def contour_tracer(
    x: Array, y: Array, values: Array, f: Callable[[Array], Array], may_jump: bool
) -> Callable[[float], Contours]:
    """From a level to its contours. `values` are those of f on the grid of x and y."""
    if not may_jump:
        curves_at = tracer(x, y, values)
        return lambda level: Contours(curves_at(level), [])
    columns, rows = np.arange(len(x), dtype=float), np.arange(len(y), dtype=float)
    indices_at = tracer(columns, rows, values)

    def placed(indices: Array) -> Array:
        return np.column_stack(
            [np.interp(indices[:, 0], columns, x), np.interp(indices[:, 1], rows, y)]
        )

    def contours_at(level: float) -> Contours:
        contours, traced = Contours([], []), indices_at(level)
        if not traced:
            return contours
        # Each vertex lies on an edge of the grid.
        indices = np.vstack(traced).round(9)
        jumps = jumps_between(f, placed(np.floor(indices)), placed(np.ceil(indices)))
        places = np.where(jumps.found[:, None], jumps.before, placed(indices))
        first = 0
        for curve in traced:
            found = jumps.found[first : first + len(curve)]
            for is_jump, steps in groupby(found[:-1] | found[1:]):
                last = first + len(list(steps))
                (contours.skipped if is_jump else contours.reached).append(places[first : last + 1])
                first = last
            first += 1
        return contours

    return contours_at


def jumps_across_0(graph: Graph) -> Array:
    """The x at which the class changes across a gap that is too narrow to be seen."""
    x, f = (each[np.isfinite(graph.f)] for each in graph)
    has_gap = np.diff(np.flatnonzero(np.isfinite(graph.f))) > 1
    changes = np.diff(f >= 0) & has_gap & (np.diff(x) < 1e-4 * np.ptp(graph.x))
    return np.asarray(x[:-1][changes])
