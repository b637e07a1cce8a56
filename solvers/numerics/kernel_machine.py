"""Solves a hinge problem under a kernel, by whichever way keeps enough digits, and gives its f."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array
from geometry.feature_maps import FeatureMap
from geometry.gram import EPSILON, Gram
from geometry.gram_rows import GramRows, relative_gram
from geometry.kernel_base import defined
from geometry.kernels import Decaying, Kernel, Linear, Polynomial
from solvers import tolerances
from solvers.functions import Hyperplane, KernelSum
from solvers.numerics.dual import solve_dual
from solvers.numerics.hinge import Hinge, Optimum, TubeHinge
from solvers.numerics.ill_conditioned import solve_ill_conditioned, solving_ill_conditioned
from solvers.numerics.other_optima import KernelSpan, simplest_for_hinge
from solvers.numerics.slices import Sliced, at_once
from solvers.results import NOT_CERTIFIED, Unsolved

# Points times features squared, up to which a call of cvxpy takes less than a second.
_MOST_WORK = 20_000_000
# Among more points, a gesture computes only the rows that it reads: those of the support vectors.
_WHOLE_MATRIX_UP_TO = 150
_TOO_FEW_DIGITS = Unsolved(
    "failed", "K has too few digits, and its features cannot be written out."
)


@dataclass(frozen=True, eq=False)
class KernelMatrix:
    """A kernel's matrix on some points, made positive semidefinite after centring."""

    kernel: Kernel
    points: Array
    rows: Array | GramRows
    """(n, n). It equals K, or its repair, once both are centred."""
    centred: Gram | None
    """If `gram` is its matrix. Otherwise that is relative to the mean of the points."""

    @classmethod
    def of(cls, kernel: Kernel, points: Array) -> "KernelMatrix":
        """Raises KernelOverflow."""
        if kernel.always_psd:
            build = GramRows if len(points) > _WHOLE_MATRIX_UP_TO else relative_gram
            return cls(kernel, points, build(kernel, points), None)
        centred = Gram.of(kernel, points)
        defined(centred.matrix)
        return cls.of_centred(centred)

    @classmethod
    def of_centred(cls, centred: Gram) -> "KernelMatrix":
        return cls(centred.kernel, centred.points, centred.matrix, centred)

    @property
    def gram(self) -> Array:
        return np.asarray(self.rows)

    @property
    def repair(self) -> Array | None:
        """The eigenvalues of HKH, with 0 for rounding, if the negative ones were set to 0."""
        if self.centred is None or self.centred.spectrum is None or not self.centred.repaired:
            return None
        spectrum = self.centred.spectrum
        return spectrum.values * (np.abs(spectrum.values) > spectrum.tolerance)

    def coefficients(self, weights: Array) -> Array:
        """For (n,) or (n, k) weights on the matrix, those on the kernel that agree with them."""
        return self.centred.project(weights) if self.centred else weights

    def function(self, g: Array, b: float) -> KernelSum:
        """The f whose values at the points are `gram @ g + b`."""
        coefficients = self.coefficients(g)
        if self.centred and self.centred.column_means is not None:
            b -= float(self.centred.column_means @ coefficients)
        return KernelSum(self.kernel, self.points, coefficients, b)


class Machine(NamedTuple):
    optimum: Optimum
    f: KernelSum

    def simplest(self, hinge: Hinge, matrix: KernelMatrix) -> "Machine":
        """With simple multipliers, if they are not unique. The problem is in the user's units."""
        found = self.optimum
        span = KernelSpan(matrix.points, matrix.rows)
        g, others = simplest_for_hinge(hinge, found.g, found.decision, span)
        f = self.f
        if others.ranges is not None:
            f = replace(f, coefficients=matrix.coefficients(g))
        return Machine(replace(found, g=g, others=others), f)


def solve_with_kernel(
    hinge: Hinge,
    matrix: KernelMatrix,
    start: Array | None = None,
    obstacle: Callable[[], Unsolved | None] | None = None,
) -> Machine | Unsolved:
    """From the Gram matrix or, if that has too few digits, from the features written out.

    `start` is a guess at α. If the dual fails, `obstacle` may say why no answer can exist, which
    saves the slow second way.
    """
    # The size of f: a classifier's margins are at ±1, and a tube spans its targets.
    size = 2 * hinge.unit if isinstance(hinge, TubeHinge) else 1.0
    found = solve_dual(hinge, matrix.rows, start)
    if isinstance(found, Unsolved):
        if obstacle and (impossible := obstacle()):
            return impossible
    elif kernel_rounding(matrix.kernel, matrix.points, found.g) <= tolerances.ACCEPTED_ERROR * size:
        return Machine(found, matrix.function(found.g, found.b))
    if matrix.repair is None:
        return at_once(by_features(hinge, matrix.kernel, matrix.points))
    return _by_spectrum(hinge, matrix, size)


def _most_features(points: Array) -> float:
    return float(np.sqrt(_MOST_WORK / len(points)))


def kernel_rounding(kernel: Kernel, points: Array, g: Array) -> float:
    """Other kernels than these move the origin by subtracting, and keep the error of k itself."""
    if isinstance(kernel, Linear | Polynomial | Decaying):
        return 0.0
    return float(EPSILON * kernel.magnitude(points) * np.linalg.norm(g))


def by_features(hinge: Hinge, kernel: Kernel, points: Array) -> Sliced[Machine | Unsolved]:
    """By cvxpy, from the primal on the features written out, if they are few enough."""
    features = FeatureMap.of(kernel, points, _most_features(points))
    if features is None or (features.signs <= 0).any():
        return _TOO_FEW_DIGITS
    found = yield from solving_ill_conditioned(hinge, features(points), lifted=True)
    if isinstance(found, Unsolved):
        return found
    # The features left out can lower the dual value by this much at most.
    dual = found.certificate.dual - features.omitted * found.alpha.sum() ** 2 / 2
    found = replace(found, certificate=replace(found.certificate, dual=dual))
    if found.w is None or not found.certificate.passed:
        return NOT_CERTIFIED
    plane = Hyperplane(found.w, found.b, features)
    level = float(plane(features.centre[None])[0])
    return Machine(found, KernelSum(kernel, points, found.g, level, plane))


def _by_spectrum(hinge: Hinge, matrix: KernelMatrix, size: float) -> Machine | Unsolved:
    """A repaired kernel is defined by its features, the rows of UΛ^½."""
    most_features = _most_features(matrix.points)
    spectrum = matrix.centred.spectrum if matrix.centred else None
    if spectrum is None or not 0 < spectrum.rank <= most_features:
        return _TOO_FEW_DIGITS
    features = spectrum.features
    axes = features / spectrum.values[: spectrum.rank]
    signed = FeatureMap.of(matrix.kernel, matrix.points, most_features)
    if signed:
        # Through its monomials, a polynomial with c < 0 has the same axes with more digits.
        monomials = signed(matrix.points)
        mix = (signed.signs * (monomials - monomials.mean(axis=0))).T @ axes
        features = monomials @ mix
    found = solve_ill_conditioned(hinge, features, lifted=True)
    if isinstance(found, Unsolved) or found.w is None:
        return NOT_CERTIFIED
    f = matrix.function(axes @ found.w, found.b)
    if signed:
        f = replace(f, explicit=Hyperplane(mix @ found.w, found.b, signed))
    error = tolerances.DRAWING_ERROR
    if not np.allclose(f(matrix.points), found.decision, error, error * size):
        return Unsolved("failed", "The repaired kernel's f is lost in rounding.")
    return Machine(found, f)
