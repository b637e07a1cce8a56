"""The two forms of a fitted function f. Each is called on (m, d) points, for any d."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array, Integers
from geometry.feature_maps import FeatureMap
from geometry.gram import BLOCK, rows_at_once
from geometry.grids import grid_nodes, rbf_sum_on_grid
from geometry.kernels import RBF, Kernel


@dataclass(frozen=True, eq=False)
class Hyperplane:
    """x ↦ w·x + b or, with a feature map, w·φ(x) + b."""

    w: Array
    b: float
    features: FeatureMap | None = None

    def __call__(self, new: Array) -> Array:
        if self.features is None:
            return new @ self.w + self.b
        blocks = np.array_split(new, 1 + len(new) * len(self.w) // BLOCK)
        return np.concatenate([self.features(block) @ self.w for block in blocks]) + self.b


@dataclass(frozen=True, eq=False)
class KernelSum:
    """x ↦ Σcᵢk(xᵢ, x) + b, with (n,) or (n, k) coefficients whose sum is 0."""

    kernel: Kernel
    points: Array
    coefficients: Array
    level: float | Array
    """The value at the kernel's origin among the points, which is most often their mean."""
    explicit: Hyperplane | None = None
    """The same function, where the terms of the sum would cancel beyond their digits."""

    @property
    def support(self) -> Integers:
        return np.flatnonzero(self.coefficients.reshape(len(self.points), -1).any(axis=1))

    @property
    def b(self) -> float:
        if self.explicit:
            return self.explicit.b
        at_origin = self.kernel(self.kernel.origin_among(self.points)[None], self.points)[0]
        return float(self.level - at_origin @ self.coefficients)

    def __call__(self, new: Array) -> Array:
        """Raises KernelOverflow."""
        if self.explicit:
            return self.explicit(new)
        used = self.support
        support, weights = self.points[used], self.coefficients[used]
        origin = self.kernel.origin_among(self.points)
        blocks = np.array_split(new, 1 + len(new) // rows_at_once(*support.shape))
        sums = [self.kernel.relative(block, support, origin) @ weights for block in blocks]
        return np.concatenate(sums) + self.level


def on_grid(f: Callable[[Array], Array], x: Array, y: Array) -> Array:
    """(len(y), len(x)) values of any f of the plane that takes (m, 2) places to (m,) values."""
    if not (isinstance(f, KernelSum) and isinstance(f.kernel, RBF)):
        return f(grid_nodes(x, y)).reshape(len(y), len(x))
    used, origin = f.support, f.kernel.origin_among(f.points)
    sums = rbf_sum_on_grid(f.kernel.gamma, f.points[used], f.coefficients[used], origin, x, y)
    return sums + f.level
