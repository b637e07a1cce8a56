"""φ(x) written out, for the kernels that have few enough features."""

import math
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from scipy.special import gammainc

from geometry.arrays import Array
from geometry.kernel_base import Kernel, within_range
from geometry.kernels import RBF, Linear, Polynomial
from geometry.polynomial_features import feature_count, features

_HIGHEST_ORDER = 24


@dataclass(frozen=True, eq=False)
class FeatureMap:
    """k(x, z) is Σ±φⱼ(x)φⱼ(z) and a constant. An rbf's series about `centre` ends at `order`."""

    kernel: Linear | Polynomial | RBF
    centre: Array
    order: int = 0
    omitted: float = 0.0
    """The most that the rest of the series adds to k(x, x), among the points it was made for."""

    @classmethod
    def of(cls, kernel: Kernel, points: Array, most: float) -> "FeatureMap | None":
        """None unless the kernel has such a map with at `most` so many features."""
        dimension, centre = points.shape[1], points.mean(axis=0)
        if isinstance(kernel, Linear) or (isinstance(kernel, Polynomial) and kernel.degree == 1):
            return cls(Linear(), centre) if dimension <= most else None
        if isinstance(kernel, Polynomial):
            return cls(kernel, centre) if feature_count(kernel, dimension) <= most else None
        if not isinstance(kernel, RBF) or dimension > 2:
            return None
        # The terms of k(x, x) = 1 are the Poisson probabilities with mean 2γ‖x − centre‖².
        mean = 2 * kernel.gamma * np.sum((points - centre) ** 2, axis=1).max()
        orders = [j for j in range(_HIGHEST_ORDER + 1) if math.comb(j + dimension, j) <= most]
        order = next((j for j in orders if gammainc(j + 1, mean) < 1e-32), orders[-1])
        omitted = float(gammainc(order + 1, mean))
        return cls(kernel, centre, order, omitted) if omitted < 1e-10 else None

    @property
    def signs(self) -> Array:
        """Of each feature's term in k. Those with an odd power of a negative c are subtracted."""
        if not isinstance(self.kernel, Polynomial) or self.kernel.c >= 0:
            return np.ones(1)
        return np.sign(self(-np.ones((1, len(self.centre))))[0]) * (-1) ** self.kernel.degree

    def __call__(self, points: Array) -> Array:
        """(n, features) for (n, d) points. Raises KernelOverflow."""
        kernel = self.kernel
        if isinstance(kernel, Polynomial):
            return within_range(lambda: features(replace(kernel, c=abs(kernel.c)), points))
        if isinstance(kernel, Linear):
            return points
        # Along each axis, term j is exp(−u²/2)·uʲ/√j!.
        u = (points - self.centre).T * math.sqrt(2 * kernel.gamma)
        factors = [np.exp(-(u**2) / 2), *(u / math.sqrt(j + 1) for j in range(self.order))]
        terms, axes = np.cumprod(factors, axis=0), range(len(u))
        powers = [j for j in product(range(self.order + 1), repeat=len(u)) if sum(j) <= self.order]
        return terms[np.array(powers), axes].prod(axis=1).T
