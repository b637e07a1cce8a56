"""The settings that are tried. They follow the scale of the data, in whole decades."""

from dataclasses import dataclass

import numpy as np

from figures.text import number
from geometry.arrays import Array, spread
from geometry.kernels import RBF, Kernel, Linear, Polynomial
from scenes.scene import Scene
from solvers.selection.grid_search import Cell


@dataclass(frozen=True, eq=False)
class Grid:
    C: Array
    gamma: Array
    """A single 1 unless the kernel is the rbf."""
    fixed_kernel: Linear | Polynomial | None

    @classmethod
    def of(cls, scene: Scene) -> "Grid":
        """Raises KernelOverflow."""
        size, name = scene.settings["grid"], scene.settings["kernel"]
        area = _decade((spread(scene.points) / 1.5) ** 2)
        if name == "rbf":
            return cls(np.logspace(-2, 3, size), np.logspace(-3, 2, size) / area, None)
        kernel = Linear() if name == "linear" else Polynomial(scene.settings["degree"], area)
        kernel.diagonal(scene.points)
        # What counts is C times the mean squared distance from the centre in feature space.
        some = scene.points[:: len(scene.points) // 64 + 1]
        reach = kernel.relative(some, some, scene.points.mean(axis=0)).diagonal()
        return cls(np.logspace(-2, 3, size) / _decade(reach.mean()), np.ones(1), kernel)

    def kernel(self, cell: Cell) -> Kernel:
        return self.fixed_kernel or RBF(float(self.gamma[cell.row]))

    def setting(self, cell: Cell) -> dict[str, float]:
        gamma = {} if self.fixed_kernel else {"gamma": float(self.gamma[cell.row])}
        return {"C": float(self.C[cell.column]), **gamma}

    def name(self, cell: Cell) -> str:
        symbols = {"C": "C", "gamma": "γ"}
        return ", ".join(f"${symbols[k]}$ = {number(v, 3)}" for k, v in self.setting(cell).items())

    def nearest(self, C: float | None, gamma: float | None) -> tuple[int | None, int | None]:
        """The row and the column, of those that are given."""
        return _nearest(self.gamma, gamma), _nearest(self.C, C)

    def cell(self, C: float | None, gamma: float | None) -> Cell:
        """The nearest, or the middle for a value that is not given."""
        row, column = self.nearest(C, gamma)
        return Cell(
            len(self.gamma) // 2 if row is None else row,
            len(self.C) // 2 if column is None else column,
        )


def _decade(value: float) -> float:
    return float(10.0 ** np.clip(np.round(np.log10(value)), -100, 100)) if value > 0 else 1.0


def _nearest(values: Array, wanted: float | None) -> int | None:
    return None if wanted is None else int(np.abs(np.log(values) - np.log(wanted)).argmin())
