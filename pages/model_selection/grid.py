"""The settings that are tried. They follow the scale of the data, in whole decades."""

from dataclasses import dataclass

import numpy as np

from figures.text import number
from geometry.arrays import Array, spread
from geometry.formula_kernel import Formula
from geometry.kernels import RBF, Kernel, Linear, Polynomial
from solvers.selection.grid_search import Cell


@dataclass(frozen=True, eq=False)
class Grid:
    """A column for each C, and a row for each γ."""

    C: Array
    gamma: Array
    """A single 1 unless the kernel is the rbf."""
    fixed_kernel: Kernel | None

    @classmethod
    def of(cls, points: Array, kernel_name: str, degree: int, formula: str, size: int) -> "Grid":
        """With `size` values of C, and as many of γ for the rbf. Raises KernelOverflow."""
        area = _decade((spread(points) / 1.5) ** 2)
        if kernel_name == "rbf":
            return cls(np.logspace(-2, 3, size), np.logspace(-3, 2, size) / area, None)
        kernels = (Linear(), Polynomial(degree, area), Formula(formula))
        kernel = next(each for each in kernels if each.name == kernel_name)
        kernel.diagonal(points)  # Only to raise KernelOverflow, if any point is too far out.
        # What counts is C times the mean squared distance from the centre in feature space.
        sample = points[:: len(points) // 64 + 1]
        squared_distances = kernel.relative(sample, sample, kernel.origin_among(points)).diagonal()
        return cls(np.logspace(-2, 3, size) / _decade(squared_distances.mean()), np.ones(1), kernel)

    def kernel(self, cell: Cell) -> Kernel:
        return self.fixed_kernel or RBF(float(self.gamma[cell.row]))

    def setting(self, cell: Cell) -> dict[str, float]:
        """The cell's C and, for the rbf, its γ, under the names of their settings."""
        setting = {"C": float(self.C[cell.column])}
        if self.fixed_kernel is None:
            setting["gamma"] = float(self.gamma[cell.row])
        return setting

    def name(self, cell: Cell) -> str:
        symbols = {"C": "C", "gamma": "γ"}
        return ", ".join(
            f"${symbols[name]}$ = {number(value, 3)}" for name, value in self.setting(cell).items()
        )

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
