"""Principal components in a kernel's feature space. With the linear kernel they are plain PCA's."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist

from geometry.arrays import Array, Mask
from geometry.gram import Gram, Spectrum, factor, rounding
from geometry.grids import grid_nodes, rbf_sum_on_grid
from geometry.kernels import RBF, Kernel, Linear

# Up to this many points the whole spectrum is quicker than any way around it.
_FEW_POINTS = 200
# Scoring divides by the eigenvalue, so one that barely passes rounding would give wrong contours.
_CLEAR_OF_NOISE = 30
# Two scores this close, as a share of the largest, do not say which way a component rises.
LEVEL = 1e-6


@dataclass(frozen=True, eq=False)
class Components:
    gram: Gram
    """Only for scoring new points: its n × n arrays are dropped."""
    eigenvalues: Array
    """(n,), of HKH, largest first. Those that are only rounding are 0."""
    projection: Array
    """(n, k): ⟨φ(xᵢ) − mean, uⱼ⟩. A component without a positive eigenvalue is all zeros."""

    @classmethod
    def of(cls, kernel: Kernel, points: Array, count: int) -> "Components":
        """The first min(count, n) components of n ≥ 1 points. Raises KernelOverflow."""
        gram = Gram.of(kernel, points)
        spectrum = gram.spectrum or _spectrum(gram)
        values, noise = spectrum.values, spectrum.tolerance
        if kernel.always_psd:
            # Then a negative eigenvalue is rounding, and shows how large rounding is.
            noise = max(noise, -values[-1])
        eigenvalues = np.where((values > _CLEAR_OF_NOISE * noise) | (values < -noise), values, 0)
        features = spectrum.features[:, : min(count, np.sum(eigenvalues > 0))]
        projection = np.zeros((len(points), min(count, len(points))))
        projection[:, : features.shape[1]] = features
        # An eigenvector's sign is arbitrary. Leaning towards a fixed vector changes it less often
        # than a positive largest entry, which flips whenever two opposite entries trade places.
        leaning = np.random.RandomState(0).normal(size=len(points))
        scorer = replace(gram, matrix=np.empty((0, 0)), spectrum=None)
        return cls(scorer, eigenvalues, projection)._reversed(leaning @ projection < 0)

    @property
    def rank(self) -> int:
        return int(np.sum(self.eigenvalues > 0))

    @property
    def negatives(self) -> int:
        return int(np.sum(self.eigenvalues < 0))

    @property
    def shares(self) -> Array:
        """(n,): each component's share of the variance in feature space."""
        positive = np.maximum(self.eigenvalues, 0)
        return positive / (positive.sum() or 1)

    def rising(self, places: Array) -> "Components":
        """With component j greater at the point nearest to places[j, 1] than to places[j, 0].

        `places` is (k, 2, d). A component that has none, or is level between them, keeps its sign.
        """
        points, wrong = self.gram.points, np.zeros(self.projection.shape[1], dtype=bool)
        for index, (scores, pair) in enumerate(zip(self.projection.T, places, strict=False)):
            low, high = scores[cdist(pair, points).argmin(axis=1)]
            wrong[index] = high - low < -LEVEL * np.abs(scores).max()
        return self._reversed(wrong)

    def extremes(self) -> Array:
        """(k, 2, d): the lowest and the highest point of each component that is not empty."""
        scores = self.projection[:, : self.rank]
        return self.gram.points[np.column_stack([scores.argmin(axis=0), scores.argmax(axis=0)])]

    def _reversed(self, which: Mask) -> "Components":
        return replace(self, projection=self.projection * np.where(which, -1, 1) + 0.0)

    def at(self, new: Array, which: slice = slice(None)) -> Array:
        """(m, k): the projection of (m, d) new points, centred with the training points' mean."""
        return self.gram.score(new, self._weights(which))

    def on_grid(self, x: Array, y: Array, which: slice) -> Array:
        """(k, len(y), len(x)): the same for the nodes of a grid of the plane."""
        kernel, points, means = self.gram.kernel, self.gram.points, self.gram.column_means
        if not isinstance(kernel, RBF):
            return self.at(grid_nodes(x, y), which).T.reshape(-1, len(y), len(x))
        weights, origin = self._weights(which), kernel.origin_among(points)
        return np.array(
            [
                rbf_sum_on_grid(kernel.gamma, points, centred, origin, x, y) - means @ centred
                for centred in (weights - weights.mean(axis=0)).T
            ]
        )

    def _weights(self, which: slice) -> Array:
        eigenvalues = self.eigenvalues[: self.projection.shape[1]][which]
        return self.projection[:, which] / np.where(eigenvalues > 0, eigenvalues, np.inf)


def _spectrum(gram: Gram) -> Spectrum:
    """A smooth kernel has a low rank r, and then an r × r matrix has the same eigenvalues.

    The vectors of the other eigenvalues, which are 0, are left out.
    """
    matrix = gram.matrix
    pays = len(matrix) > _FEW_POINTS or isinstance(gram.kernel, Linear)
    features = factor(matrix) if pays else matrix
    count, rank = features.shape
    if not 0 < rank <= 0.7 * count:
        return Spectrum.of(matrix)
    small = Spectrum.of(features.T @ features)
    values = np.append(np.maximum(small.values, 0), np.zeros(count - rank))
    vectors = features @ small.vectors
    return Spectrum(values, vectors / np.linalg.norm(vectors, axis=0), rounding(matrix))
