"""Coordinates in which a point set is as wide as it is long, in as many dimensions as it has."""

from typing import NamedTuple

import numpy as np

from geometry.arrays import Array


class Whitening(NamedTuple):
    """`points` = (x − centre) @ forth have orthonormal columns, and x = points @ back + centre."""

    points: Array
    centre: Array
    forth: Array
    back: Array


def whiten(points: Array) -> Whitening:
    """Hulls and separability survive this map. Distances and angles do not."""
    # The mean of far-off points is rounded, and that offset would pass for one more dimension.
    relative = points - points[0]
    centre, centred = points[0] + relative.mean(axis=0), relative - relative.mean(axis=0)
    extent = np.ptp(points, axis=0)
    varies = extent > 1e-14 * np.abs(centre) + 1e-100
    per_extent = np.divide(1, extent, out=np.zeros_like(extent), where=varies)
    whitened, sizes, axes = np.linalg.svd(centred * per_extent, full_matrices=False)
    kept = sizes > 1e-9 * max(sizes[0], 1)
    sizes, axes = sizes[kept, None], axes[kept]
    forth, back = (axes * per_extent / sizes).T, axes * extent * sizes
    return Whitening(whitened[:, kept], centre, forth, back)
