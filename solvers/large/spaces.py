"""Many points in feature space. Their inner products are computed when asked for, in blocks."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from scipy.linalg import lapack, solve_triangular

from geometry.arrays import Array, Integers
from geometry.feature_maps import FeatureMap
from geometry.gram import relative_diagonal
from geometry.gram_rows import relative_gram
from geometry.kernel_base import defined
from geometry.kernels import Kernel, Linear, Polynomial
from solvers import tolerances
from solvers.functions import Hyperplane, KernelSum
from solvers.numerics.other_optima import KernelSpan
from solvers.numerics.slices import PAUSE, Sliced

# At 10,000 points, so many features take 80 MB.
MOST_FEATURES = 1_024
_TILE = 384
_PIVOTS_AT_ONCE = 128
# More pivots are taken while the last ones have explained this share of what was left.
_WORTH_GOING_ON = 0.12


class LowRank(NamedTuple):
    """FFᵀ + diag(rest), which stands for a Gram matrix."""

    features: Array
    rest: Array


@dataclass(frozen=True, eq=False)
class ByKernel:
    """Any kernel. The vectors are φ(xᵢ) − φ(origin)."""

    kernel: Kernel
    points: Array

    @cached_property
    def origin(self) -> Array:
        return self.kernel.origin_among(self.points)

    @cached_property
    def squared_lengths(self) -> Array:
        return defined(relative_diagonal(self.kernel, self.points, self.origin))

    def block(self, rows: Integers) -> Array:
        return defined(relative_gram(self.kernel, self.points[rows], self.origin))

    def columns(self, rows: Integers) -> Array:
        """(n, m): those of the Gram matrix."""
        others = self.points[rows]
        return np.vstack([self._products(self.points[tile], others) for tile in self._tiles])

    def scores(self, g: Array) -> Sliced[Array]:
        """Kg."""
        scores, support = np.zeros(len(g)), np.flatnonzero(g)
        for start in range(0, len(support), _TILE):
            rows = support[start : start + _TILE]
            others = self.points[rows]
            for tile in self._tiles:
                scores[tile] += self._products(self.points[tile], others) @ g[rows]
                yield PAUSE
        return scores

    def low_rank(self) -> Sliced[LowRank]:
        """Cholesky's method, with pivots drawn by how much of them is still unexplained."""
        count, random = len(self.points), np.random.default_rng(0)
        features, rest = np.zeros((count, 0)), np.maximum(self.squared_lengths, 0)
        noise = tolerances.LONG_ROUNDING * np.maximum(rest, np.median(rest))
        for _ in range(MOST_FEATURES // _PIVOTS_AT_ONCE):
            left = np.where(rest > noise, rest, 0)
            if not left.any():
                break
            drawn = np.unique(random.choice(count, _PIVOTS_AT_ONCE, p=left / left.sum()))
            columns = self.columns(drawn) - features @ features[drawn].T
            triangle, order, rank, _ = lapack.dpstrf(columns[drawn], noise[drawn].max(), lower=True)
            new = solve_triangular(
                triangle[:rank, :rank], columns[:, order[:rank] - 1].T, lower=True
            ).T
            features, rest = np.hstack([features, new]), np.maximum(rest - np.sum(new**2, 1), 0)
            yield PAUSE
            if rest.sum() > (1 - _WORTH_GOING_ON) * left.sum():
                break
        return LowRank(features, rest)

    def function(self, g: Array, b: float) -> KernelSum:
        """The f whose values at the points are `scores(g)` + b."""
        return KernelSum(self.kernel, self.points, g, b)

    @property
    def _tiles(self) -> list[slice]:
        return [slice(start, start + _TILE) for start in range(0, len(self.points), _TILE)]

    def _products(self, x: Array, z: Array) -> Array:
        return defined(self.kernel.relative(x, z, self.origin))


@dataclass(frozen=True, eq=False)
class WrittenOut:
    """The same for a kernel with few features, where a sum over all the points is one vector w."""

    kernel: Kernel
    points: Array
    feature_map: FeatureMap

    @cached_property
    def origin(self) -> Array:
        """In feature space."""
        return self.feature_map(self.feature_map.centre[None])[0]

    @cached_property
    def features(self) -> Array:
        return self.feature_map(self.points) - self.origin

    @cached_property
    def squared_lengths(self) -> Array:
        return np.sum(self.features**2, axis=1)

    def block(self, rows: Integers) -> Array:
        features = self.features[rows]
        return features @ features.T

    def columns(self, rows: Integers) -> Array:
        return self.features @ self.features[rows].T

    def scores(self, g: Array) -> Sliced[Array]:
        yield PAUSE
        return self.features @ (g @ self.features)

    def low_rank(self) -> Sliced[LowRank]:
        yield PAUSE
        return LowRank(self.features, np.zeros(len(self.points)))

    def function(self, g: Array, b: float) -> KernelSum:
        w = g @ self.features
        plane = Hyperplane(w, b - float(w @ self.origin), self.feature_map)
        return KernelSum(self.kernel, self.points, g, b, plane)


Space: TypeAlias = ByKernel | WrittenOut


def space_of(kernel: Kernel, points: Array) -> Space:
    finite = isinstance(kernel, Linear) or (isinstance(kernel, Polynomial) and kernel.c >= 0)
    feature_map = FeatureMap.of(kernel, points, MOST_FEATURES) if finite else None
    return WrittenOut(kernel, points, feature_map) if feature_map else ByKernel(kernel, points)


@dataclass(frozen=True)
class LargeSpan:
    """As `KernelSpan`, for the few points on the margins."""

    space: Space

    def basis(self, rows: Integers) -> Array:
        span = KernelSpan(self.space.points[rows], self.space.block(rows))
        return span.basis(np.arange(len(rows)))

    def pulls(self, rows: Integers) -> Array:
        columns = self.space.columns(rows)
        return columns - columns[rows[0]]
