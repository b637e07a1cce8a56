"""The marginal likelihood of a Gaussian process over many settings, and the search for its top."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from geometry.arrays import Array
from geometry.gaussian_process import NOISE_FLOOR
from geometry.kernels import Kernel, KernelOverflow

# The ratios s²/a that are searched, as powers of ten of K's mean eigenvalue.
_RATIOS = np.linspace(-8, 4, 49)
_SCANNED = 19


class Best(NamedTuple):
    log_likelihood: float
    kernel: Kernel
    signal: float
    noise: float


@dataclass(frozen=True, eq=False)
class Evidence:
    """K's eigenvalues and t's squared parts along them. Any a and s² then cost n steps."""

    values: Array
    energies: Array

    @classmethod
    def of(cls, kernel: Kernel, points: Array) -> "Evidence":
        """For one or more points [x, t]. Raises KernelOverflow."""
        values, vectors = np.linalg.eigh(kernel(points[:, :1]))
        return cls(np.maximum(values, 0), (points[:, 1] @ vectors) ** 2)

    def log_likelihood(self, signal: Array, noise: Array) -> Array:
        """For arrays of a and s² that broadcast together."""
        noise = np.maximum(noise, NOISE_FLOOR * signal * self.values.sum())
        variances = signal[..., None] * self.values + noise[..., None]
        return -np.sum(self.energies / variances + np.log(2 * np.pi * variances), axis=-1) / 2

    def best_variances(self) -> tuple[float, float, float]:
        """The highest log likelihood, with its a and s². The targets must not all be 0."""
        unit = float(self.values.mean()) or 1.0

        def profile(decades: Array) -> tuple[Array, Array, Array]:
            # At a given ratio s²/a, the best a has a closed form.
            ratio = unit * 10.0**decades
            signal = np.mean(self.energies / (self.values + ratio[:, None]), axis=1)
            return self.log_likelihood(signal, signal * ratio), signal, signal * ratio

        top = int(np.argmax(profile(_RATIOS)[0]))
        near = _RATIOS[max(top - 1, 0)], _RATIOS[min(top + 1, len(_RATIOS) - 1)]
        found = minimize_scalar(lambda at: -profile(np.array([at]))[0][0], bounds=near)
        height, signal, noise = (float(column[0]) for column in profile(np.array([found.x])))
        return height, signal, noise


def most_likely(kernel_at: Callable[[Array], Kernel], start: Array, points: Array) -> Best | None:
    """The best kernel of a family over the unit cube, with its best a and s².

    The likelihood can have several peaks, so each coordinate is scanned before the climb.
    """
    tried: list[tuple[Best, Array]] = []

    def depth(place: Array) -> float:
        kernel = kernel_at(place)
        try:
            height, signal, noise = Evidence.of(kernel, points).best_variances()
        except KernelOverflow:
            return np.inf
        tried.append((Best(height, kernel, signal, noise), place.copy()))
        return -height

    def top() -> tuple[Best, Array]:
        return max(tried, key=lambda entry: entry[0].log_likelihood)

    if not points[:, 1].any() or depth(start) == np.inf:
        return None
    count = len(start)
    for axis in np.eye(count):
        for share in np.linspace(0, 1, _SCANNED):
            depth(top()[1] * (1 - axis) + share * axis)
    if count:
        place = top()[1]
        steps = np.diag(np.where(place < 0.5, 1, -1)) / (2 * _SCANNED)
        simplex = np.vstack([place, place + steps])
        options = {"initial_simplex": simplex, "maxfev": 24 * count, "xatol": 1e-4, "fatol": 1e-5}
        minimize(depth, place, method="Nelder-Mead", bounds=[(0, 1)] * count, options=options)
    return top()[0]
