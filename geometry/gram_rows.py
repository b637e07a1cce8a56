"""A Gram matrix relative to a point, computed whole or only in the rows that are read."""

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import relative_diagonal, rows_at_once
from geometry.kernel_base import within_range
from geometry.kernels import Kernel


def relative_gram(kernel: Kernel, points: Array, origin: Array | None = None) -> Array:
    """The Gram matrix of φ(xᵢ) − φ(origin), by default of their mean. That keeps more digits."""
    count, origin = len(points), kernel.origin_among(points) if origin is None else origin
    gram = np.empty((count, count))
    rows = rows_at_once(*points.shape)
    for start in range(0, count, rows):
        block = kernel.relative(points[start : start + rows], points[start:], origin)
        gram[start : start + rows, start:], gram[start:, start : start + rows] = block, block.T
    return gram


class GramRows:
    """`relative_gram` of a positive semidefinite kernel. `np.asarray` gives all of it.

    Raises KernelOverflow, which the diagonal shows since no other entry is larger.
    """

    def __init__(self, kernel: Kernel, points: Array) -> None:
        self._kernel, self._points, self._origin = kernel, points, kernel.origin_among(points)
        self._diagonal = within_range(lambda: relative_diagonal(kernel, points, self._origin))
        self._rows: dict[int, Array] = {}
        self._whole: Array | None = None

    def __len__(self) -> int:
        return len(self._points)

    def diagonal(self) -> Array:
        return self._diagonal

    def __getitem__(self, rows: Integers) -> Array:
        if self._whole is not None:
            return self._whole[rows]
        if missing := sorted(set(rows.tolist()) - self._rows.keys()):
            found = self._kernel.relative(self._points[missing], self._points, self._origin)
            self._rows.update(zip(missing, found, strict=True))
        return np.array([self._rows[row] for row in rows.tolist()]).reshape(-1, len(self))

    def __array__(self, dtype: None = None, copy: bool | None = None) -> Array:
        if self._whole is None:
            self._whole = relative_gram(self._kernel, self._points)
        return self._whole.copy() if copy else self._whole
