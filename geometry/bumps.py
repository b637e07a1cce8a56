"""The functions Σgᵢk(xᵢ, ·) that some points span, and the functions orthogonal to them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.linalg import lapack, solve_triangular

from geometry.arrays import Array, Integers
from geometry.gram import Gram

# A bump whose squared sine with the span is less than this is taken to lie in it.
IN_THE_SPAN = 1e-9


@dataclass(frozen=True, eq=False)
class Orthogonal:
    """h = own·k(z, ·) + Σweightsᵢk(xᵢ, ·), of norm 1, which is 0 at every xᵢ."""

    z: Array
    own: float
    weights: Array


@dataclass(frozen=True, eq=False)
class Bumps:
    gram: Gram
    """Without centring."""

    @cached_property
    def _basis(self) -> tuple[Integers, Array]:
        """Points whose bumps span all the others, and the Cholesky factor of their matrix."""
        matrix = self.gram.matrix
        if matrix.diagonal().max() <= 0:
            return np.empty(0, dtype=np.int64), np.empty((0, 0))
        negligible = 1e-14 * matrix.diagonal().max()
        triangle, pivots, rank, _ = lapack.dpstrf(matrix, tol=negligible, lower=True)
        return pivots[:rank] - 1, np.tril(triangle[:rank, :rank])

    @property
    def dimension(self) -> int:
        return len(self._basis[0])

    def _coordinates(self, places: Array) -> Array:
        """(dimension, m): each k(x, ·) on an orthonormal basis of the span."""
        chosen, triangle = self._basis
        columns = self.gram.against(places)[:, chosen].T
        return solve_triangular(triangle, columns, lower=True, check_finite=False)

    def in_span(self, places: Array) -> Array:
        """For each of (m, d) places, the squared norm of the part of k(x, ·) in the span."""
        return np.sum(self._coordinates(places) ** 2, axis=0)

    def outside_span(self, places: Array) -> Array:
        """The share of k(x, x) that is left. It is negative where k is no kernel."""
        whole, inside = self.gram.kernel.diagonal(places), self.in_span(places)
        return (whole - inside) / np.maximum(np.maximum(np.abs(whole), inside), 1e-300)

    def orthogonal(self, z: Array) -> Orthogonal | None:
        """k(z, ·) minus its projection on the span, scaled to norm 1, if anything is left of it."""
        kernel, (chosen, triangle) = self.gram.kernel, self._basis
        coordinates = self._coordinates(z[None])[:, 0]
        whole = float(kernel.diagonal(z[None])[0])
        left = whole - coordinates @ coordinates
        if np.isnan(left):
            return None
        weights = np.zeros(len(self.gram.points))
        weights[chosen] = -solve_triangular(triangle, coordinates, lower=True, trans="T")
        # Large weights cancel each other, and leave their rounding behind.
        noise = 1e-11 * weights**2 @ self.gram.matrix.diagonal()
        if left <= IN_THE_SPAN * abs(whole) + noise:
            return None
        at_points = kernel(z[None], self.gram.points)[0] + self.gram.matrix @ weights
        if np.abs(at_points).max() > 1e-6 * np.sqrt(left * self.gram.matrix.diagonal().max()):
            return None
        return Orthogonal(z, float(left**-0.5), weights / np.sqrt(left))
