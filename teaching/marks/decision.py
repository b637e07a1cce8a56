"""The picture of a decision function.

Over the plane it is a soft field, and the curves f = −1, 0 and +1. Over a number line it is the
graph of f, and the points where that passes the same three levels.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from figures import roles
from figures.contours import tracer
from figures.marks import Field, Label, Mark, Path, Role
from geometry.arrays import Array
from geometry.grids import grid_nodes
from geometry.window import Window
from scenes.scene import Scene
from solvers.functions import on_grid
from teaching.marks import number_line
from teaching.marks.jumps import JUMP, contour_tracer, jumps_across_0
from teaching.optional import optional_marks

COARSE_NODES, FINE_NODES = 56, 140
# How many kernel values a picture may take: (during a gesture, after it).
_BUDGETS = (1_200_000, 32_000_000)
# On a coarser grid the boundary would be another shape, so this comes before the budget.
_FEWEST_NODES = 24
_LEVEL_NAMES = {0: "$f = 0$", 1: "$+1$", -1: "$−1$"}


def solution_marks(
    scene: Scene, f: Callable[[Array], Array], support: Array, may_jump: bool
) -> list[Mark]:
    """The whole picture of f in the editable panel. It is built on the `support` points."""
    if scene.on_a_line:
        return _over_a_line(scene, f, support, may_jump)
    return decision_marks(scene.window(), f, scene.quick, support=support, may_jump=may_jump)


@optional_marks("the curve")
def _over_a_line(
    scene: Scene, f: Callable[[Array], Array], support: Array, may_jump: bool
) -> list[Mark]:
    graph = number_line.graph_of(scene.window(), f, scene.quick, support, may_jump)
    return number_line.decision_marks(graph)


@optional_marks("the contours")
def boundary_marks(
    scene: Scene,
    f: Callable[[Array], Array],
    role: Role,
    margin_role: Role | None = None,
    window: Window | None = None,
    may_jump: bool = False,
) -> list[Mark]:
    """Another f beside the solution's: where it is 0 and, given a role for them, its margins.

    On a number line its graph is drawn too. All the marks are paths.
    """
    window = window or scene.window()
    if scene.on_a_line:
        graph = number_line.graph_of(window, f, scene.quick, scene.points, may_jump)
        places = np.append(graph.cuts(), jumps_across_0(graph))
        marks = number_line.cuts(places, role) + number_line.curve(graph, role, boldness=0.7)
        if margin_role:
            marks += number_line.margin_ends(graph, margin_role, coloured=False)
        return marks
    nodes = COARSE_NODES if scene.quick else FINE_NODES
    x, y = window.axes(nodes)
    values = on_grid(f, x, y)
    contours_at, clear = contour_tracer(x, y, values, f, may_jump), _clearance(values)
    reached, skipped = contours_at(clear)
    marks = [Path(role, curve) for curve in reached + skipped]
    if margin_role:
        for level in (1, -1):
            marks += [Path(margin_role, curve) for curve in contours_at(level + clear).reached]
    return marks


def boundaries(
    window: Window, f: Callable[[Array], Array], quick: bool, support: Array
) -> list[list[Array]]:
    """In the plane, the curves on which each column of f is 0. It takes (m, 2) places to (m, k).

    A few `support` points become nodes of the fine grid, so that no bump is missed.
    """
    nodes = COARSE_NODES if quick else FINE_NODES
    x, y = window.axes(nodes)
    if not quick and len(support) <= COARSE_NODES:
        inside = support[(np.abs(support - window.centre) < window.size / 2).all(axis=1)]
        x, y = np.union1d(x, inside[:, 0]), np.union1d(y, inside[:, 1])
    columns = f(grid_nodes(x, y)).T
    fields = np.where(np.isfinite(columns), columns, np.nan).reshape(-1, len(y), len(x))
    return [tracer(x, y, values)(_clearance(values)) for values in fields]


def _clearance(values: Array) -> float:
    """Far from all points f can equal a level but for rounding, whose contours would be noise."""
    return 1e-10 * _strength(values)


def _strength(values: Array) -> float:
    """The largest |f|, up to 1. A NaN does not count."""
    return min(1.0, float(np.fmax.reduce(np.abs(values), axis=None, initial=0)))


@optional_marks("the contours")
def decision_marks(
    window: Window,
    f: Callable[[Array], Array],
    quick: bool,
    *,
    support: Array | None = None,
    margins: bool = True,
    labelled: bool = True,
    may_jump: bool = False,
) -> list[Mark]:
    """Over the plane. `f` takes (m, 2) places to (m,) values.

    `support` are the (s, 2) points that f is built on. Many of them make the grid coarser. A few
    become nodes of the fine grid, so that no bump is too narrow to be drawn.
    """
    support = np.empty((0, 2)) if support is None else support
    affordable = int(np.sqrt(_BUDGETS[not quick] / max(1, len(support))))
    nodes = min(COARSE_NODES if quick else FINE_NODES, max(affordable, _FEWEST_NODES))
    x, y = even_x, even_y = window.axes(nodes)
    if not quick and nodes + len(support) <= affordable:
        inside = support[(np.abs(support - window.centre) < window.size / 2).all(axis=1)]
        x, y = np.union1d(x, inside[:, 0]), np.union1d(y, inside[:, 1])
    values = on_grid(f, x, y)
    values = np.where(np.isfinite(values), values, np.nan)

    even = values[y.searchsorted(even_y)][:, x.searchsorted(even_x)]
    marks: list[Mark] = [Field(roles.FIELD, window, shade(even))]
    contours_at = contour_tracer(x, y, values, f, may_jump)
    clear = _clearance(values)
    levels = (0, 1, -1) if margins else (0,)
    for level in levels:
        role = roles.MARGIN if level else roles.BOUNDARY
        curves, skipped = contours_at(level + clear)
        marks += [Path(JUMP, curve) for curve in skipped if level == 0]
        marks += [Path(role, curve, of=level or None) for curve in curves]
        if labelled and curves:
            place = _label_place(window, curves)
            marks.append(
                Label(replace(role, pinnable=False), place, _LEVEL_NAMES[level], of=level or None)
            )
    return marks


def shade(values: Array) -> Array:
    """f, eased into a field's range. An f that stays far inside ±1 is strengthened to show."""
    return np.asarray(np.tanh(0.7 * values / (_strength(values) or 1.0)))


def _label_place(window: Window, curves: list[Array]) -> Array:
    """The highest place on the longest curve that is clear of the window's edge."""
    longest = max(curves, key=len)
    offsets = (longest - window.centre) / window.size
    outside = np.maximum(np.abs(offsets).max(axis=1) - 0.42, 0)
    merit = offsets[:, 1] - 10 * outside
    # A curve crosses a row of the grid several times, and rounding must not choose among them.
    return np.asarray(longest[np.argmax(merit > merit.max() - 1e-9)])
