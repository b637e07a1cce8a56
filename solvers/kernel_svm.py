"""The support vector machine with a kernel: hard or soft margin, for points of any dimension."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import Gram, Spectrum
from geometry.kernels import Decaying, Kernel, Linear, Polynomial
from solvers.box_dual import ACCEPTED_ERROR
from solvers.core import Certificate, Status
from solvers.kernel_dual import classifier_dual
from solvers.kernel_overlap import meeting_weights, shared_spot
from solvers.warm_start import WarmStart

# Kernel values are computed this many at a time, so that they stay in the processor's cache.
_BLOCK = 2**16


@dataclass(frozen=True, eq=False)
class KernelSum:
    """x ↦ Σcᵢk(xᵢ, x) + constant, with (n,) or (n, k) coefficients whose sum is 0."""

    kernel: Kernel
    points: Array
    coefficients: Array
    level: float | Array
    """The value at the mean of the points."""

    @property
    def support(self) -> Integers:
        return np.flatnonzero(self.coefficients.reshape(len(self.points), -1).any(axis=1))

    def __call__(self, new: Array) -> Array:
        """At (m, d) new points. Raises KernelOverflow."""
        used = self.support
        support, weights, origin = self.points[used], self.coefficients[used], self.points.mean(0)
        blocks = np.array_split(new, 1 + len(new) * len(used) // _BLOCK)
        sums = [self.kernel.relative(block, support, origin) @ weights for block in blocks]
        return np.concatenate(sums) + self.level


@dataclass(frozen=True, eq=False)
class KernelClassifier:
    """f(x) = Σcᵢk(xᵢ, x) + b, where cᵢ is αᵢyᵢ, projected if the kernel was repaired."""

    kernel: Kernel
    points: Array
    alpha: Array
    coefficients: Array
    level: float
    """f at the mean of the points."""
    decision: Array
    """f at the training points."""
    norm: float
    """‖w‖ in feature space. It is exactly 0 when f is constant."""
    certificate: Certificate
    gram: Array
    """What was solved with: equal to K, or to its repair, once both are centred. It is n × n, so
    keep few classifiers in memory."""
    repair: Spectrum | None
    """The spectrum of HKH, if it had negative eigenvalues that were set to 0."""

    @property
    def status(self) -> Status:
        return "repaired" if self.repair else "flat" if self.flat else "solved"

    @property
    def flat(self) -> bool:
        return self.norm == 0

    @property
    def width(self) -> float:
        return np.inf if self.flat else 2 / self.norm

    @property
    def b(self) -> float:
        at_mean = self.kernel(self.points.mean(axis=0)[None], self.points)[0]
        return self.level - float(at_mean @ self.coefficients)

    @property
    def score(self) -> KernelSum:
        """f, to call on new points. It holds nothing of size n × n."""
        return KernelSum(self.kernel, self.points, self.coefficients, self.level)


@dataclass(frozen=True, eq=False)
class Solvable:
    """A kernel's matrix on some points, made positive semidefinite after centring."""

    gram: Array
    tested: Gram | None
    """None where the kernel's construction makes a test needless."""

    @classmethod
    def of(cls, kernel: Kernel, points: Array) -> "Solvable":
        if kernel.always_psd:
            return cls(relative_gram(kernel, points), None)
        tested = Gram.of(kernel, points)
        return cls(tested.matrix, tested)

    def coefficients(self, weights: Array) -> Array:
        """For (n,) or (n, k) weights on the matrix, those on the kernel that agree with them."""
        if self.tested is None or not self.tested.repaired:
            return weights
        # The constant vector has eigenvalue 0, so rounding may mix it into the ones removed.
        projected = self.tested.project(weights)
        return projected - projected.mean(axis=0)


def kernel_svm(
    kernel: Kernel,
    points: Array,
    labels: Integers,
    C: float | None,
    warm: WarmStart | bool | None = None,
    matrix: Solvable | None = None,
) -> KernelClassifier | Status:
    """Without a C, the hard margin: "overlap" if the hulls meet in feature space, and "failed" if
    they are apart by less than floating point can tell. Raises KernelOverflow.

    A large problem starts from `warm`, if that is an answer to one like it. Give the `matrix` if
    it is at hand.
    """
    if len(np.unique(labels)) < 2:
        return "incomplete"
    if C is None and shared_spot(points, labels) is not None:
        return "overlap"
    matrix = matrix or Solvable.of(kernel, points)
    gram, tested = matrix.gram, matrix.tested
    start = warm.guess(points, C) if isinstance(warm, WarmStart) else None
    found = classifier_dual(gram, labels, C, start)
    if isinstance(found, str):
        meet = C is None and meeting_weights(kernel, points, labels, gram) is not None
        return "overlap" if meet else found
    if _lost_in_rounding(kernel, points, found.g):
        return "failed"

    coefficients, level = matrix.coefficients(found.g), found.b
    if tested and tested.column_means is not None:
        level -= float(tested.column_means @ coefficients)
    return KernelClassifier(
        kernel,
        points,
        found.alpha,
        coefficients,
        level,
        found.decision,
        found.norm,
        found.certificate,
        gram,
        tested.spectrum if tested and tested.repaired else None,
    )


def relative_gram(kernel: Kernel, points: Array) -> Array:
    """The Gram matrix of φ(xᵢ) − φ(mean). Moving the origin changes no dual and keeps digits."""
    count, origin = len(points), points.mean(axis=0)
    gram = np.empty((count, count))
    rows = max(1, _BLOCK // count)
    for start in range(0, count, rows):
        block = kernel.relative(points[start : start + rows], points[start:], origin)
        gram[start : start + rows, start:], gram[start:, start : start + rows] = block, block.T
    return gram


def _lost_in_rounding(kernel: Kernel, points: Array, g: Array) -> bool:
    """Other kernels than these move the origin by subtracting, and keep the error of k itself."""
    if isinstance(kernel, Linear | Polynomial | Decaying):
        return False
    error = np.finfo(float).eps * np.abs(kernel.diagonal(points)).max() * np.linalg.norm(g)
    return bool(error > ACCEPTED_ERROR)
