"""Clarabel's data for a compiled problem, as an affine function of its parameters.

cvxpy compiles that function, but takes longer to apply it than Clarabel takes to solve a small
problem: each time it builds and slices a dozen sparse matrices. Only their values ever change.
"""

from typing import Any

import numpy as np
from cvxpy import settings
from scipy import sparse

from geometry.arrays import Array


class AffineData:
    """From the `data` of `Problem.get_problem_data`: min ½xᵀPx + cᵀx with b − Ax in a cone.

    cvxpy's tensors have a row for each entry of P, [c, offset] and [−A, b], in column order. They
    have a column for each entry of the parameters, and a last one for a constant 1.
    """

    def __init__(self, data: dict[str, Any]) -> None:
        self._program = program = data[settings.PARAM_PROB]
        self._data = data
        rows, columns = data[settings.A].shape
        constraints = sparse.csr_array(program.A)
        quadratic = sparse.csr_array((1, constraints.shape[1]) if program.P is None else program.P)
        self._P, to_P = _entries(quadratic, (columns, columns), upper=True)
        self._A, to_A = _entries(-constraints[: rows * columns], (rows, columns))
        parts = to_P, sparse.csr_array(program.q)[:columns], to_A, constraints[rows * columns :]
        self._tensor = sparse.vstack(parts, format="csr")
        self._ends = np.cumsum([part.shape[0] for part in parts[:-1]])

    def now(self) -> dict[str, Any]:
        """The data at the parameters' present values. The next call overwrites its matrices."""
        P, c, A, b = np.split(self._tensor @ self._parameters(), self._ends)
        self._P.data, self._A.data = P, A
        return self._data | {settings.P: self._P, settings.C: c, settings.A: self._A, settings.B: b}

    def _parameters(self) -> Array:
        vector = np.ones(self._tensor.shape[1])
        for parameter in self._program.parameters:
            first = self._program.param_id_to_col[parameter.id]
            vector[first : first + parameter.size] = np.ravel(parameter.value, order="F")
        return vector


def _entries(
    tensor: sparse.csr_array, shape: tuple[int, int], upper: bool = False
) -> tuple[sparse.csc_array, sparse.csr_array]:
    """Where a matrix can be other than 0, and the rows of its tensor that give those values."""
    used = np.unique(tensor.nonzero()[0])
    if upper:
        used = used[used % shape[0] <= used // shape[0]]
    places = np.unravel_index(used, shape, order="F")
    return sparse.csc_array((np.ones(len(used)), places), shape=shape), tensor[used]
