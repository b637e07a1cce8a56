"""A kernel's feature space as it is, moved to the points' mean, or pushed onto the unit sphere."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from geometry import gram
from geometry.arrays import Array
from geometry.kernel_base import Kernel, Pairs

Transform: TypeAlias = Literal["none", "centred", "normalised"]
_BLOCK = 32


@dataclass(frozen=True, eq=False)
class FeatureSpace:
    """Inner products and distances from kernel values alone. Away from the points, they may be
    infinite or NaN where the kernel overflows."""

    kernel: Kernel
    points: Array
    transform: Transform

    def matrix(self) -> Array:
        """(n, n) inner products of the points. Raises KernelOverflow."""
        if self.transform == "centred":
            return gram.centred(self.kernel.relative(self.points, self.points, self._origin))
        matrix = self.kernel(self.points)
        return gram.normalised(matrix) if self.transform == "normalised" else matrix

    def similarity(self, x: Array, others: Array, mean_square: float) -> Array:
        """⟨φ(x), φ(z)⟩ for a (d,) point x and each row z. Centring needs `mean_square()`."""
        if self.transform == "centred":
            both, origin = np.vstack([x, others]), self._origin[None]
            blocks = np.array_split(both, 1 + len(both) * len(self.points) // 2**17)
            rows = (self.kernel.evaluate_relative(block, self.points, origin) for block in blocks)
            with_mean = np.concatenate([block.mean(axis=1) for block in rows])
            direct = self.kernel.evaluate_relative(x[None], others, origin)[0]
            return direct - with_mean[0] - with_mean[1:] + mean_square
        values = self.kernel.evaluate(Pairs(x[None], others))[0]
        if self.transform == "normalised":
            return values * self._inverse_lengths(x[None]) * self._inverse_lengths(others)
        return values

    def mean_square(self) -> float:
        """‖mean of the φ(xᵢ) − φ(origin)‖²: the one term of centring that costs n²."""
        if self.transform != "centred":
            return 0.0
        return float(self.kernel.relative(self.points, self.points, self._origin).mean())

    def squared_distance(self, x: Array, others: Array) -> Array:
        """‖φ(x) − φ(z)‖² for each row z. Centring moves both alike, and so changes nothing."""
        if self.transform == "normalised":
            own, theirs = (np.sign(self._inverse_lengths(rows)) for rows in (x[None], others))
            return own - 2 * self.similarity(x, others, 0) + theirs
        # With x as the origin this is a diagonal, and no digit is lost far from the plane's origin.
        blocks = np.array_split(others, 1 + len(others) // _BLOCK)
        return np.concatenate(
            [np.diag(self.kernel.evaluate_relative(b, b, x[None])) for b in blocks]
        )

    @property
    def _origin(self) -> Array:
        return self.kernel.origin_among(self.points)

    def _inverse_lengths(self, rows: Array) -> Array:
        return gram.inverse_lengths(self.kernel.evaluate(Pairs(rows)))
