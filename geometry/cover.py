"""Cover's count of separable labellings, and the feature space in which they are tested."""

from dataclasses import dataclass
from itertools import combinations
from math import comb

import numpy as np

from geometry.arrays import Array, Integers
from geometry.lifts import Lift

ALL_UP_TO = 8
SAMPLE_SIZE = 100
# Vectors that are dependent to within this share of their length count as dependent.
ROUNDING = 1e-8
MOST_SUBSETS = 5_000


def cover_count(n: int, d: int) -> int:
    """C(n, d): the labellings of n points in general position that d weights can separate."""
    return 2 * sum(comb(n - 1, k) for k in range(d))


def cover_share(n: int, d: int) -> float:
    return cover_count(n, d) / 2**n


def labellings(n: int) -> Integers:
    """(m, n) rows of ±1: all 2ⁿ by their number of +1s, or for many points a seeded sample.

    In the full list, the row as far from the end has the opposite labels.
    """
    if n > ALL_UP_TO:
        return 2 * np.random.RandomState(0).randint(2, size=(n, SAMPLE_SIZE)).T.astype(np.int64) - 1
    bits = (np.arange(2**n)[:, None] >> np.arange(n)) & 1
    return 2 * bits[np.argsort(bits.sum(axis=1), kind="stable")] - 1


@dataclass(frozen=True)
class Features:
    """φ(x), with a 1 appended for a bias, in axes along which the given points are round.

    Separability survives any invertible linear map, and a solver is most exact on round data.
    """

    lift: Lift | None
    bias: bool
    origin: Array
    axes: Array
    """(d, rank): directions in which the points do not reach are left out."""

    @classmethod
    def of(cls, points: Array, lift: Lift | None, bias: bool) -> "Features":
        # With a bias, these maps give the same curves wherever the origin is.
        movable = bias and (lift is None or lift.name in ("paraboloid", "product"))
        origin = points.mean(axis=0) if movable else np.zeros(2)
        raw = _raw(points - origin, lift, bias)
        sizes = np.abs(raw).max(axis=0)
        sizes = np.where(sizes > 1e-200, sizes, np.inf)
        _, lengths, directions = np.linalg.svd(raw / sizes, full_matrices=False)
        kept = lengths > ROUNDING * lengths.max()
        return cls(lift, bias, origin, directions[kept].T / lengths[kept] / sizes[:, None])

    @property
    def dimension(self) -> int:
        """The d of Cover's formula: the number of weights, the bias among them."""
        return len(self.axes)

    def __call__(self, points: Array) -> Array:
        return _raw(points - self.origin, self.lift, self.bias) @ self.axes


def _raw(points: Array, lift: Lift | None, bias: bool) -> Array:
    lifted = lift(points) if lift else points
    return np.column_stack([lifted, np.ones(len(points))]) if bias else lifted


def unit_rows(vectors: Array) -> Array:
    """Only a vector's direction decides its side of a plane through the origin. 0 stays 0."""
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def dependent_subset(vectors: Array, dimension: int) -> Integers | None:
    """A smallest dependent set of at most `dimension` rows: none if they are in general position.

    None if there are too many subsets to try, and those tried were independent.
    """
    rows = unit_rows(vectors)
    for size in range(1, min(dimension, len(rows)) + 1):
        if size > rows.shape[1]:
            return np.arange(size)
        if comb(len(rows), size) > MOST_SUBSETS:
            return np.arange(rows.shape[1] + 1) if rows.shape[1] < dimension else None
        subsets = np.array(list(combinations(range(len(rows)), size)))
        thinnest = np.linalg.svd(rows[subsets], compute_uv=False)[:, -1]
        if thinnest.min() < ROUNDING:
            return np.asarray(subsets[np.argmin(thinnest)])
    return np.empty(0, dtype=np.int64)
