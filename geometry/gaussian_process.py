"""A Gaussian process with covariance a·k, seen through noise of variance s²."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import cho_solve, cholesky, solve_triangular

from geometry.arrays import Array
from geometry.gram import Gram
from geometry.kernels import Kernel

# s² is at least this share of the trace of aK, which bounds the condition number of aK + s²I.
NOISE_FLOOR = 1e-12


@dataclass(frozen=True, eq=False)
class Posterior:
    gram: Gram
    signal: float
    noise: float
    """The variance s² that was used, which is never below the floor."""
    triangle: Array
    """L with LLᵀ = aK + s²I."""
    weights: Array
    """(aK + s²I)⁻¹t."""
    fitted: Array
    misfit: float
    """½tᵀ(aK + s²I)⁻¹t."""
    complexity: float
    """½log det(aK + s²I)."""

    @classmethod
    def of(cls, kernel: Kernel, points: Array, signal: float, noise: float) -> "Posterior":
        """For one or more points [x, t]. Raises KernelOverflow, or LinAlgError if inexact."""
        gram, t = Gram.of(kernel, points[:, :1], centre=False), points[:, 1]
        noise = max(noise, NOISE_FLOOR * signal * float(np.trace(gram.matrix)))
        covariance = signal * gram.matrix
        covariance[np.diag_indices_from(covariance)] += noise
        triangle = cholesky(covariance, lower=True, check_finite=False)
        weights = cho_solve((triangle, True), t, check_finite=False)
        if not np.abs(covariance @ weights - t).max() <= 1e-3 * np.abs(t).max():
            raise np.linalg.LinAlgError("The weights do not solve their system.")
        # The two are equal. Each loses its digits where its own term of the covariance is larger.
        quiet = noise < signal * gram.matrix.diagonal().mean()
        fitted = t - noise * weights if quiet else signal * (gram.matrix @ weights)
        misfit, complexity = float(t @ weights) / 2, float(np.log(triangle.diagonal()).sum())
        return cls(gram, signal, noise, triangle, weights, fitted, misfit, complexity)

    @property
    def log_likelihood(self) -> float:
        return -self.misfit - self.complexity - len(self.weights) * float(np.log(2 * np.pi)) / 2

    def at(self, x: Array) -> tuple[Array, Array]:
        """The mean at (m,) places, and (n, m) V: the points take VᵀV off the prior covariance."""
        cross = self.signal * self.gram.against(x[:, None])
        explained = solve_triangular(self.triangle, cross.T, lower=True, check_finite=False)
        return cross @ self.weights, explained

    def deviation(self, x: Array, explained: Array) -> Array:
        """Of f at (m,) places, whose V is `explained`."""
        prior = self.signal * self.gram.kernel.diagonal(x[:, None])
        return np.sqrt(np.maximum(prior - np.sum(explained**2, axis=0), 0))


def square_root(covariance: Array) -> Array:
    """The symmetric root, with negative eigenvalues set to 0.

    Unlike eigenvectors or a pivoted factor it is continuous in the matrix, so samples made with it
    from fixed normal numbers never jump.
    """
    values, vectors = np.linalg.eigh(covariance)
    return (vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T
