"""From a kernel machine's optimum to its function f, by whichever way keeps enough digits."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers
from geometry.feature_maps import FeatureMap
from geometry.gram import BLOCK, EPSILON, Gram
from geometry.kernels import Decaying, Kernel, Linear, Polynomial
from solvers.core import ACCEPTED_ERROR, Status
from solvers.kernel_dual import Expansion

# Points times features squared, up to which a call of cvxpy takes less than a second.
_MOST_WORK = 2e7
# A repair keeps eigenvalues down to K's rounding, so its curve is known only well enough to draw.
_DRAWING_ERROR = 1e-2


class Hyperplane(NamedTuple):
    """w·φ(x) + b, where w = Σgᵢφ(xᵢ)."""

    features: FeatureMap
    w: Array
    b: float
    g: Array


@dataclass(frozen=True, eq=False)
class KernelSum:
    """x ↦ Σcᵢk(xᵢ, x) + b, with (n,) or (n, k) coefficients whose sum is 0."""

    kernel: Kernel
    points: Array
    coefficients: Array
    level: float | Array
    """The value at the mean of the points."""
    explicit: Hyperplane | None = None
    """The same function, where the terms of the sum would cancel beyond their digits."""

    @property
    def support(self) -> Integers:
        return np.flatnonzero(self.coefficients.reshape(len(self.points), -1).any(axis=1))

    @property
    def b(self) -> float:
        if self.explicit:
            return self.explicit.b
        at_mean = self.kernel(self.points.mean(axis=0)[None], self.points)[0]
        return float(self.level - at_mean @ self.coefficients)

    def __call__(self, new: Array) -> Array:
        """At (m, d) new points. Raises KernelOverflow."""
        if plane := self.explicit:
            blocks = np.array_split(new, 1 + len(new) * len(plane.w) // BLOCK)
            return np.concatenate([plane.features(block) @ plane.w for block in blocks]) + plane.b
        used = self.support
        support, weights, origin = self.points[used], self.coefficients[used], self.points.mean(0)
        blocks = np.array_split(new, 1 + len(new) * len(used) // BLOCK)
        sums = [self.kernel.relative(block, support, origin) @ weights for block in blocks]
        return np.concatenate(sums) + self.level


Solve = Callable[[Array | None], Expansion | Status]
"""The optimum from these features of the points or, given None, from the Gram matrix."""


def fitted(
    solve: Solve, kernel: Kernel, points: Array, centred: Gram | None, unit: float = 1
) -> tuple[Expansion, KernelSum] | Status:
    """The Gram matrix is `centred`'s, or else relative to the mean. `unit` is the targets' size."""
    found = solve(None)
    if isinstance(found, Expansion) and _rounding(kernel, points, found.g) <= ACCEPTED_ERROR * unit:
        return found, _kernel_sum(kernel, points, centred, found.g, found.b)
    if isinstance(found, str) and found != "failed":
        return found
    most = (_MOST_WORK / len(points)) ** 0.5
    if centred and centred.repaired:
        return _by_spectrum(solve, centred, most, unit)
    features = FeatureMap.of(kernel, points, most)
    real = features and (features.signs > 0).all()
    return _by_features(solve, kernel, points, features) if features and real else "failed"


def _rounding(kernel: Kernel, points: Array, g: Array) -> float:
    """Other kernels than these move the origin by subtracting, and keep the error of k itself."""
    if isinstance(kernel, Linear | Polynomial | Decaying):
        return 0.0
    return float(EPSILON * kernel.magnitude(points) * np.linalg.norm(g))


def _kernel_sum(
    kernel: Kernel, points: Array, centred: Gram | None, g: Array, b: float
) -> KernelSum:
    if centred is None or centred.column_means is None:
        return KernelSum(kernel, points, g, b)
    coefficients = centred.project(g)
    return KernelSum(kernel, points, coefficients, b - float(centred.column_means @ coefficients))


def _by_features(
    solve: Solve, kernel: Kernel, points: Array, features: FeatureMap
) -> tuple[Expansion, KernelSum] | Status:
    if isinstance(found := solve(features(points)), str):
        return found
    # The features left out can lower the dual value by this much at most.
    dual = found.certificate.dual - features.omitted * found.alpha.sum() ** 2 / 2
    found = replace(found, certificate=replace(found.certificate, dual=dual))
    if found.w is None or not found.certificate.passed:
        return "failed"
    level = float(features(features.centre[None])[0] @ found.w) + found.b
    plane = Hyperplane(features, found.w, found.b, found.g)
    return found, KernelSum(kernel, points, found.g, level, plane)


def _by_spectrum(
    solve: Solve, gram: Gram, most: float, unit: float
) -> tuple[Expansion, KernelSum] | Status:
    """A repaired kernel is defined by its features, the rows of UΛ^½."""
    if gram.spectrum is None or not 0 < gram.spectrum.rank <= most:
        return "failed"
    features, values = gram.spectrum.features, gram.spectrum.values[: gram.spectrum.rank]
    axes, kernel, points = features / values, gram.kernel, gram.points
    signed = FeatureMap.of(kernel, points, most)
    if signed:
        # Through its monomials, a polynomial with c < 0 has the same axes with more digits.
        monomials = signed(points)
        mix = (signed.signs * (monomials - monomials.mean(axis=0))).T @ axes
        features = monomials @ mix
    if isinstance(found := solve(features), str) or found.w is None:
        return "failed"
    f = _kernel_sum(kernel, points, gram, axes @ found.w, found.b)
    if signed:
        f = replace(f, explicit=Hyperplane(signed, mix @ found.w, found.b, f.coefficients))
    close = np.allclose(f(gram.points), found.decision, _DRAWING_ERROR, _DRAWING_ERROR * unit)
    return (found, f) if close else "failed"
