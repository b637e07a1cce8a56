"""Where f is 0 and ±1 among the points, and where it passes 0 only by a jump."""

from collections.abc import Callable

import numpy as np

from figures import roles
from figures.marks import Path
from geometry.arrays import Array
from geometry.graphs import Graph
from geometry.lifts import FeatureMap, FormulaLift, may_jump
from geometry.window import Window
from scenes.scene import Scene
from solvers.functions import on_grid
from teaching.marks import number_line
from teaching.marks.jumps import JUMP, contour_tracer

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
    return number_line.graph_of(window, f, scene.quick, extra, may_jump(lift))


def curves(window: Window, lift: FeatureMap, f: Callable[[Array], Array], count: int) -> list[Path]:
    """In the plane, from a grid with about `count` lines each way."""
    x = nodes_across(lift, 0, window.left, window.right, count)
    y = nodes_across(lift, 1, window.bottom, window.top, count)
    contours_at = contour_tracer(x, y, on_grid(f, x, y), f, may_jump(lift))
    reach = _JUST_UNDER_1 if lift.name == "formula" else 1
    paths = []
    for level in (0, 1, -1):
        reached, skipped = contours_at(level * reach)
        paths += [level_path(level, curve) for curve in reached]
        paths += [Path(JUMP, curve) for curve in skipped if level == 0]
    return paths


def level_path(level: int, curve: Array) -> Path:
    return Path(roles.MARGIN if level else roles.BOUNDARY, curve, of=level or None)
