"""Support vector regression with a kernel."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from geometry.arrays import Array
from geometry.gram import Gram
from geometry.kernels import Kernel
from solvers.core import Status
from solvers.kernel_dual import Expansion, tube_dual
from solvers.kernel_sum import KernelSum, fitted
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
    reach = np.inf if level_tube_fits(t, epsilon) else epsilon
    solve = partial(tube_dual, gram.matrix, t, C, reach)
    if isinstance(found := fitted(solve, gram.kernel, gram.points, gram, np.ptp(t)), str):
        return found
    dual, f = found
    return KernelTube(dual, f, f.b, repaired_eigenvalues(gram))


def repaired_eigenvalues(gram: Gram) -> Array | None:
    """The eigenvalues that were not rounding, if some of them had to be set to 0."""
    if gram.spectrum is None or not gram.repaired:
        return None
    return gram.spectrum.values[np.abs(gram.spectrum.values) > gram.spectrum.tolerance]
