"""Where f is 0 and ±1 among the points, and where it passes 0 only by a jump."""

from collections.abc import Callable
from itertools import groupby

import numpy as np

from figures import roles
from figures.contours import tracer
from figures.marks import Path, Role
from geometry.arrays import Array
from geometry.graphs import Graph
from geometry.jumps import jumps_between, with_gaps
from geometry.lifts import FeatureMap, FormulaLift, may_jump
from geometry.window import Window
from scenes.scene import Scene
from teaching.marks import number_line

JUMP = Role("jump", "$f$ jumps across 0", "third-dotted", pinnable=True)
# Under a feature such as max(0, x₁), f stays at ±1 on a whole region. The margin is its edge.
_JUST_UNDER_1 = 1 - 1e-6


def nodes_across(lift: FeatureMap, axis: int, low: float, high: float, count: int) -> Array:
    """Even nodes, and more across the bump, which can be narrower than the space between them."""
    nodes = np.linspace(low, high, count)
    if isinstance(lift, FormulaLift) or lift.name != "bump":
        return nodes
    across = lift.centre[axis] + np.linspace(-4, 4, 41) / np.sqrt(lift.gamma)
    return np.union1d(nodes, np.clip(across, low, high))


def graph(scene: Scene, lift: FeatureMap, f: Callable[[Array], Array]) -> Graph:
    """Of f over a number line, with a gap at each jump."""
    window = scene.window()
    extra = np.union1d(nodes_across(lift, 0, window.left, window.right, 2), scene.points[:100])
    drawn = number_line.graph_of(window, f, scene.quick, extra)
    if not may_jump(lift):
        return drawn
    places, values = with_gaps(f, drawn.x[:, None])
    return Graph(places[:, 0], values)


def jumps_across_0(graph: Graph) -> Array:
    """The x at which the class changes across a gap that is too narrow to be seen."""
    x, f = (each[np.isfinite(graph.f)] for each in graph)
    has_gap = np.diff(np.flatnonzero(np.isfinite(graph.f))) > 1
    changes = np.diff(f >= 0) & has_gap & (np.diff(x) < 1e-4 * np.ptp(graph.x))
    return np.asarray(x[:-1][changes])


def curves(window: Window, lift: FeatureMap, f: Callable[[Array], Array], count: int) -> list[Path]:
    """In the plane, from a grid with about `count` lines each way."""
    x = nodes_across(lift, 0, window.left, window.right, count)
    y = nodes_across(lift, 1, window.bottom, window.top, count)
    values = f(np.stack(np.meshgrid(x, y), axis=-1))
    if may_jump(lift):
        return _curves_with_jumps(x, y, values, f)
    curves_at = tracer(x, y, values)
    reach = _JUST_UNDER_1 if lift.name == "formula" else 1
    return [level_path(level, each) for level in (0, 1, -1) for each in curves_at(level * reach)]


def level_path(level: int, curve: Array) -> Path:
    return Path(roles.MARGIN if level else roles.BOUNDARY, curve, of=level or None)


def _curves_with_jumps(
    x: Array, y: Array, values: Array, f: Callable[[Array], Array]
) -> list[Path]:
    """Contours also run where f skips a level. That is no margin, and no ordinary boundary."""
    columns, rows = np.arange(len(x), dtype=float), np.arange(len(y), dtype=float)

    def placed(indices: Array) -> Array:
        return np.column_stack(
            [np.interp(indices[:, 0], columns, x), np.interp(indices[:, 1], rows, y)]
        )

    curves_at = tracer(columns, rows, values)
    traced = [(level, each) for level in (0, 1, -1) for each in curves_at(level * _JUST_UNDER_1)]
    if not traced:
        return []
    # Each vertex lies on an edge of the grid.
    indices = np.vstack([curve for _, curve in traced]).round(9)
    jumps = jumps_between(f, placed(np.floor(indices)), placed(np.ceil(indices)))
    places = np.where(jumps.found[:, None], jumps.before, placed(indices))
    paths, first = [], 0
    for level, curve in traced:
        found = jumps.found[first : first + len(curve)]
        for is_jump, steps in groupby(found[:-1] | found[1:]):
            last = first + len(list(steps))
            if not is_jump:
                paths.append(level_path(level, places[first : last + 1]))
            elif level == 0:
                paths.append(Path(JUMP, places[first : last + 1]))
            first = last
        first += 1
    return paths
