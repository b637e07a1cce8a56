"""The groups of marks that 3D panels have in common."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Mark, Mesh, Path, Points, Polygon, Role, Segments
from geometry.arrays import Array, Integers
from geometry.solids import MOST_VERTICES, Solid, grid_triangles, plane_in, solid_hull
from teaching.optional import optional_marks

SURFACE = Role("surface", "surface", "surface")
# With more edges than this a hull looks smooth, and its edges would only darken it.
_MOST_EDGES = 120
_FEW_EDGES = 24


def solid(body: Solid, role: Role = roles.HULL, of: int | None = None) -> list[Mark]:
    """Faces and edges, or whatever is left of them in a degenerate body."""
    if len(body.edges) == 0:
        return [Points(role, body.vertices, of=of)]
    marks: list[Mark] = []
    if len(body.triangles):
        marks.append(Mesh(role, body.vertices, body.triangles, of=of))
    if len(body.edges) <= _MOST_EDGES:
        thin = role.look == "hull" and len(body.triangles) > 0
        stroke, edges = replace(role, look="thin") if thin else role, body.vertices[body.edges]
        marks.append(Segments(stroke, edges, of=of, faint=thin and len(edges) > _FEW_EDGES))
    return marks


@optional_marks("the hulls")
def hulls(
    at: Array,
    labels: Integers,
    mu: float | tuple[float, float] = 1.0,
    role: Role = roles.HULL,
    *,
    quick: bool = False,
    closest: tuple[Array, Array] | None = None,
) -> list[Mark]:
    """Each class's hull, reduced to cap μ, or to μ₊ and μ₋. A class too small for it has none.

    Give the `closest` points c and d, so that a simplified reduced hull still touches them.
    """
    most = MOST_VERTICES // 3 if quick else MOST_VERTICES
    marks: list[Mark] = []
    for side, label in enumerate((1, -1)):
        members, cap = at[labels == label], np.broadcast_to(mu, 2)[side]
        touching = closest[side][None] if closest else np.empty((0, 3))
        if len(members) * cap >= 1 - 1e-9:
            marks += solid(solid_hull(members, cap, most, touching), role, label)
    return marks


def slab(
    box: Array, w: Array, b: float, reach: float = 1.0, role: Role | None = None
) -> list[Mark]:
    """The plane f = 0 and the outlines of its margins f = ±reach, each in its class's colour.

    With a `role` they are one layer, and otherwise those of the boundary and the margins.
    """
    marks: list[Mark] = []
    edge = replace(role or roles.BOUNDARY, look="thin")
    margin = replace(role, look="margin") if role else roles.MARGIN
    for stroke, label in ((edge, None), (margin, 1), (margin, -1)):
        outline = plane_in(box, w, b - (label or 0) * reach)
        if len(outline) > 2:
            if label is None:
                sheet = role or replace(roles.BOUNDARY, look="band")
                marks.append(Polygon(sheet, outline, endless=True))
            marks.append(Path(stroke, np.vstack([outline, outline[:1]]), endless=True, of=label))
    return marks


def surface(nodes: Array, every: tuple[int, int] = (2, 2), role: Role = SURFACE) -> list[Mark]:
    """A sheet through (rows, columns, 3) nodes, with wires along `every` so many of each."""
    rows, columns, _ = nodes.shape
    wires = [*nodes[:: every[0]], *nodes.swapaxes(0, 1)[:: every[1]]]
    return [
        Mesh(role, nodes.reshape(-1, 3), grid_triangles(rows, columns)),
        *(Path(replace(role, look="thin"), wire, faint=True) for wire in wires),
    ]
