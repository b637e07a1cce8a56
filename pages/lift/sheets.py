"""The image of the points' plane or line under a map: a surface, a grid or a curve."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Mark, Mesh, Path, Points, Role
from geometry.arrays import Array
from geometry.jumps import jumps_between
from geometry.lifts import may_jump
from geometry.solids import grid_triangles
from geometry.window import Window
from pages.lift import levels
from pages.lift.model import Lifted
from pages.lift.rising import Rising, keeps_axes
from pages.lift.settings import Settings
from scenes.scene import Scene
from teaching.marks.jumps import JUMP
from teaching.marks.space_drawing import SURFACE
from teaching.optional import optional_marks

LINE = Role(SURFACE.name, "image of the axis", "second")
GRID = Role(SURFACE.name, "image of a grid", "thin")
CUT = replace(roles.BOUNDARY, look="accent")
# The grid has about so many wires each way.
_WIRES = 10


def samples(domain: Array) -> Array:
    """(m, d) places all over a domain, to find the extent of its image."""
    count = 200 if domain.shape[1] == 1 else 24
    axes = np.meshgrid(*np.linspace(domain[0], domain[1], count).T)
    return np.stack(axes, axis=-1).reshape(-1, domain.shape[1])


def rounded(domain: Array) -> Array:
    """A domain of whole cells of the grid, so that it seldom changes in a drag."""
    step = _step(domain)
    return np.array([np.floor(domain[0] / step), np.ceil(domain[1] / step)]) * step


def _step(domain: Array) -> Array:
    """Powers of 2, so that wires run along the axes and through whole numbers."""
    return np.asarray(2 ** np.round(np.log2(np.ptp(domain, axis=0) / _WIRES)))


def _lines(domain: Array, per_cell: int) -> list[Array]:
    counts = np.round(np.ptp(domain, axis=0) / _step(domain)).astype(int) * per_cell + 1
    return [np.linspace(low, high, count) for low, high, count in zip(*domain, counts, strict=True)]


def curve(scene: Scene[Settings], rising: Rising) -> list[Mark]:
    """The image of a number line. A curve over the axis goes on past the panel's sides."""
    left, right = scene.window().enlarged(3 if keeps_axes(rising.lift, 1) else 1)[:2]
    x = levels.nodes_across(rising.lift, 0, left, right, 300 if scene.quick else 900)
    x = np.union1d(x, scene.points[:100])
    return [Path(LINE, piece, boldness=0.8) for piece in rising.pieces(x[:, None])]


def cuts(scene: Scene[Settings], model: Lifted) -> Array:
    """(m, 1): the places in view on a number line at which f is 0."""
    if (classifier := model.classifier) is None:
        return np.empty((0, 1))
    return levels.graph(scene, model.lift, lambda x: model.decision(classifier, x)).cuts()[:, None]


def cut_points(rising: Rising, places: Array) -> list[Mark]:
    return [Points(CUT, rising(places), sizes=np.full(len(places), 0.8))] if len(places) else []


def grid(rising: Rising, role: Role = GRID) -> list[Mark]:
    """The image of a square grid on the plane."""
    (x, y), (fine_x, fine_y) = _lines(rising.domain, 1), _lines(rising.domain, 4)
    wires = [np.broadcast_arrays(each, fine_y) for each in x]
    wires += [np.broadcast_arrays(fine_x, each) for each in y]
    # One path with a gap after each wire, so that jumps are searched for only once.
    path = np.vstack([np.vstack([np.column_stack(wire), [np.nan] * 2]) for wire in wires])
    return [Path(role, piece, faint=True) for piece in rising.pieces(path)]


def surface(rising: Rising, quick: bool) -> list[Mark]:
    """In space. It has holes where the map jumps or has no value."""
    nodes = np.stack(np.meshgrid(*_lines(rising.domain, 1 if quick else 2)), axis=-1)
    triangles = grid_triangles(*nodes.shape[:2])
    nodes = nodes.reshape(-1, 2)
    images = rising(nodes)
    starts, ends = triangles.ravel(), np.roll(triangles, 1, axis=1).ravel()
    torn = ~rising.is_in_reach(images)[starts]
    if may_jump(rising.lift):
        torn |= jumps_between(rising, nodes[starts], nodes[ends]).found
    used, renumbered = np.unique(triangles[~torn.reshape(-1, 3).any(axis=1)], return_inverse=True)
    wires = grid(rising, replace(SURFACE, look="thin"))
    return [Mesh(SURFACE, images[used], renumbered.reshape(-1, 3)), *wires] if len(used) else wires


@optional_marks("the contours")
def curves_on_surface(model: Lifted, rising: Rising) -> list[Mark]:
    """The curves f = 0 and f = ±1, which the surface carries up into their planes."""
    if (classifier := model.classifier) is None:
        return []
    window = Window(*rising.domain.T.ravel())
    flat = levels.curves(window, model.lift, lambda x: model.decision(classifier, x), 60)
    return [
        replace(path, at=piece)
        for path in flat
        if path.role != JUMP
        for piece in rising.pieces(path.at)
    ]
