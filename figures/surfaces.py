"""The see-through surface that a mark has in space, the same for the board and for print."""

import numpy as np

from figures.marks import Mark, Mesh, Polygon
from geometry.arrays import Integers

# The eye passes through a hull or a bowl twice, and the two layers should add up to one tint.
_ONE_OF_TWO_LAYERS = 0.55


def surface_triangles(mark: Mark) -> Integers:
    """(m, 3) indices into the mark's places; none if it has no surface."""
    if isinstance(mark, Mesh):
        return mark.triangles
    corners = len(mark.at) if isinstance(mark, Polygon) and mark.style.fill else 0
    fan = [(0, corner, corner + 1) for corner in range(1, corners - 1)]
    return np.array(fan, dtype=np.int64).reshape(-1, 3)


def surface_opacity(mark: Mark) -> float:
    share = _ONE_OF_TWO_LAYERS if isinstance(mark, Mesh) else 1
    return share * (mark.style.fill or 0.1) * mark.opacity
