"""Where a scene's points lie in feature space. Most frames of a gesture never need to know."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Mask
from geometry.kernels import Kernel
from geometry.true_scale import AXES, project
from solvers.functions import KernelSum
from solvers.numerics.kernel_machine import KernelMatrix


class Places(NamedTuple):
    coordinates: Array
    """(n, 3)."""
    kept: tuple[float, float] = (1, 1)
    """The share of the training points' variance that two axes show, and that three do."""
    image: Callable[[Array], Array] | None = None
    """Takes (m, d) other points to their places."""


@dataclass(frozen=True, eq=False)
class LazyPlaces:
    """They are found when first asked for, from a Gram matrix that is not kept."""

    kernel: Kernel
    points: Array
    training: Mask
    normal: Array | None
    earlier_kept: tuple[float, float] | None

    @cached_property
    def found(self) -> Places:
        matrix = KernelMatrix.of(self.kernel, self.points[self.training])
        return projected(matrix, self.points, self.training, self.normal)

    @property
    def last_kept(self) -> tuple[float, float] | None:
        """Of these places or, until they are found, of the last that were."""
        return self.found.kept if "found" in vars(self) else self.earlier_kept


def projected(matrix: KernelMatrix, points: Array, training: Mask, normal: Array | None) -> Places:
    """`matrix` is that of the training points."""
    own = matrix.points
    projection = project(matrix.gram, own, normal)
    along = KernelSum(matrix.kernel, own, matrix.coefficients(projection.axes), 0.0)
    first = projection.at[0]

    def image(new: Array) -> Array:
        return along(new) - along(own[:1]) + first

    return placed(points, training, projection.at, (projection.kept(2), projection.kept(3)), image)


def placed(
    points: Array,
    training: Mask,
    at: Array,
    kept: tuple[float, float],
    image: Callable[[Array], Array],
) -> Places:
    """The training points `at` their places, and the held-out ones among them."""
    coordinates = np.empty((len(training), AXES))
    coordinates[training] = at
    if not training.all():
        coordinates[~training] = image(points[~training])
    return Places(coordinates, kept, image)
