"""Support vector regression with a kernel: min ½‖w‖² + CΣmax(0, |tᵢ − f(xᵢ)| − ε)."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from geometry.gram import Gram
from geometry.kernels import Kernel
from solvers.functions import KernelSum
from solvers.numerics.hinge import Optimum, midrange, tube_problem, unscaled_tube_problem
from solvers.numerics.kernel_machine import KernelMatrix, Machine, solve_with_kernel
from solvers.numerics.warm_start import WarmStart
from solvers.results import NO_POINTS, Certificate, Unsolved
from solvers.tubes import level_tube_fits


@dataclass(frozen=True, eq=False)
class KernelTube:
    """f(x) = Σβᵢk(xᵢ, x) + b, where β is `dual.g`. It keeps no n × n matrix."""

    dual: Optimum
    f: KernelSum
    """Its coefficients are β, projected if the kernel was repaired."""
    b: float
    repair: Array | None
    """The eigenvalues of HKH, if negative ones were set to 0."""
    start: WarmStart
    """For the next problem like this one."""


def kernel_svr(
    kernel: Kernel, points: Array, C: float, epsilon: float, start: WarmStart | None = None
) -> KernelTube | Unsolved:
    """For rows [x, t], where x may be any number of features. Raises KernelOverflow.

    `start`, with the β of a problem like this one, only saves time.
    """
    if len(points) == 0:
        return NO_POINTS
    guess = start.guess(points, C) if start else None
    return tube_from(Gram.of(kernel, points[:, :-1]), points[:, -1], C, epsilon, guess)


def tube_from(
    gram: Gram, t: Array, C: float, epsilon: float, guess: Array | None = None
) -> KernelTube | Unsolved:
    """The same from the centred Gram matrix of x, and perhaps a guess at β."""
    matrix = KernelMatrix.of_centred(gram)
    if level_tube_fits(t, epsilon):
        level = midrange(t)
        found = Optimum(np.zeros(len(t)), level, np.full(len(t), level), 0.0, Certificate(0, 0))
        machine: Machine | Unsolved = Machine(found, matrix.function(found.g, level))
    else:
        hinge = tube_problem(t, epsilon, C)
        start = None if guess is None else hinge.multipliers(guess / hinge.unit)
        machine = solve_with_kernel(hinge, matrix, start)
    if isinstance(machine, Unsolved):
        return machine
    found, f = machine.simplest(unscaled_tube_problem(t, epsilon, C), matrix)
    points = np.column_stack([gram.points, t])
    return KernelTube(found, f, f.b, repaired_eigenvalues(gram), WarmStart(points, found.g, C))


def repaired_eigenvalues(gram: Gram) -> Array | None:
    """The eigenvalues that were not rounding, if some of them had to be set to 0."""
    eigenvalues = KernelMatrix.of_centred(gram).repair
    return None if eigenvalues is None else eigenvalues[eigenvalues != 0]
