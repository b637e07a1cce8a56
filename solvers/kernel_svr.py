"""Support vector regression with a kernel."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from geometry.gram import Gram
from geometry.kernels import Decaying, Kernel, Linear, Polynomial
from solvers.box_dual import ACCEPTED_ERROR
from solvers.core import Status
from solvers.kernel_dual import Expansion, tube_dual
from solvers.kernel_svm import KernelSum
from solvers.tubes import level_tube_fits


@dataclass(frozen=True, eq=False)
class KernelTube:
    """f(x) = Σβᵢk(xᵢ, x) + b, where β is `dual.g`. It keeps no n × n matrix."""

    dual: Expansion
    f: KernelSum
    """Its coefficients are β, projected if the kernel was repaired."""
    b: float
    repair: Array | None
    """The eigenvalues of HKH, if negative ones were set to 0."""


def kernel_svr(kernel: Kernel, points: Array, C: float, epsilon: float) -> KernelTube | Status:
    """min ½‖w‖² + CΣmax(0, |tᵢ − f(xᵢ)| − ε) for points [x, t]. Raises KernelOverflow."""
    if len(points) == 0:
        return "incomplete"
    return tube_from(Gram.of(kernel, points[:, :1]), points[:, 1], C, epsilon)


def tube_from(gram: Gram, t: Array, C: float, epsilon: float) -> KernelTube | Status:
    """The same from the centred Gram matrix of x."""
    kernel, x, middle = gram.kernel, gram.points, gram.points.mean(axis=0)[None]
    dual = tube_dual(gram.matrix, t, C, np.inf if level_tube_fits(t, epsilon) else epsilon)
    if isinstance(dual, str):
        return dual
    # The other kernels are centred by subtraction, so HKH keeps the rounding of K itself.
    if not isinstance(kernel, Linear | Polynomial | Decaying):
        error = np.finfo(float).eps * kernel.magnitude(x) * np.linalg.norm(dual.g)
        if error > ACCEPTED_ERROR * np.ptp(t):
            return "failed"
    coefficients = dual.g
    if gram.repaired:
        coefficients = gram.project(dual.g)
        coefficients = coefficients - coefficients.mean()
    level = dual.b + float(gram.score(middle, dual.g)[0])
    b = level - float(kernel(middle, x)[0] @ coefficients)
    f = KernelSum(kernel, x, coefficients, level)
    return KernelTube(dual, f, b, repaired_eigenvalues(gram))


def repaired_eigenvalues(gram: Gram) -> Array | None:
    """The eigenvalues that were not rounding, if some of them had to be set to 0."""
    if gram.spectrum is None or not gram.repaired:
        return None
    return gram.spectrum.values[np.abs(gram.spectrum.values) > gram.spectrum.tolerance]
