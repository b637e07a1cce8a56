"""An orthogonal projection of any feature space onto three axes, from the Gram matrix alone.

The first axis is along w, so the hyperplane is seen edge-on and distances from it are true. The
others are the principal components of what is left.
"""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh

from geometry.arrays import Array, spread

AXES = 3
# Beyond this many points the principal components come from a few passes of subspace iteration.
EXACT_UP_TO = 200
_SUBSPACE, _PASSES = 16, 6


@dataclass(frozen=True, eq=False)
class Projection:
    at: Array
    """(n, 3) coordinates of the φ(xᵢ), from their mean."""
    axes: Array
    """(n, 3). Axis j is the unit vector Σᵢ axes[i, j] φ(xᵢ), or 0 if the points span too few."""
    variance: float
    """The mean of ‖φ(xᵢ) − mean‖² in the whole of feature space."""

    def kept(self, dimensions: int) -> float:
        """The share of the variance that lies along the first axes."""
        shown = float(self.at[:, :dimensions].var(axis=0).sum())
        return min(1.0, shown / self.variance) if self.variance > 0 else 1.0


def project(gram: Array, points: Array, normal: Array | None = None) -> Projection:
    """`normal` is g/‖w‖, for w = Σgᵢφ(xᵢ) with Σgᵢ = 0. Without it, every axis is principal.

    `gram` must be positive semidefinite after centring. The (n, 2) points fix the axes' signs.
    """
    count = len(gram)
    variance = max(0.0, float(gram.diagonal().mean() - gram.mean()))
    known = np.empty((count, 0)) if normal is None else normal[:, None]
    heights = _centred_product(gram, known)

    def residual(weights: Array) -> Array:
        return _centred_product(gram, weights) - heights @ (heights.T @ weights)

    if count <= EXACT_UP_TO:
        basis = eigh(residual(np.eye(count)), subset_by_index=(max(0, count - AXES), count - 1))[1]
    else:
        basis = np.random.RandomState(0).normal(size=(count, _SUBSPACE))
        for _ in range(_PASSES):
            basis = np.linalg.qr(residual(basis))[0]

    # Made orthonormal in feature space, any directions give a true projection, converged or not.
    images = residual(basis)
    sizes, turn = np.linalg.eigh(basis.T @ images)
    real = sizes > 1e-13 * count * float(np.abs(gram.diagonal()).max())
    unit = turn[:, real] / np.sqrt(sizes[real])
    unit = unit @ np.linalg.svd(images @ unit, full_matrices=False)[2][: AXES - known.shape[1]].T
    unit = unit * np.where(_reference(points) @ images @ unit < 0, -1, 1)

    weights = basis @ unit
    axes = weights - weights.mean(axis=0) - known @ (heights.T @ weights)
    missing = np.zeros((count, AXES - known.shape[1] - unit.shape[1]))
    return Projection(
        np.hstack([heights, images @ unit, missing]), np.hstack([known, axes, missing]), variance
    )


def _centred_product(gram: Array, weights: Array) -> Array:
    """HKH @ weights, without a copy of K."""
    product = gram @ (weights - weights.mean(axis=0))
    return product - product.mean(axis=0)


def _reference(points: Array) -> Array:
    """A smooth function with no symmetry. An axis that follows it seldom flips during a drag."""
    x, y = ((points - points.mean(axis=0)) / spread(points)).T
    return x + 0.45 * y + 0.3 * x * x + 0.2 * x * y + 0.1 * y * y
