"""The solver's data for a compiled problem, as an affine function of its parameters.

cvxpy compiles that function, but takes longer to apply it than Clarabel takes to solve a small
problem: each time it builds and slices a dozen sparse matrices. Only their values ever change.
"""

from copy import copy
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
        self._data, self._program = data, data[settings.PARAM_PROB]
        rows, columns = data[settings.A].shape
        constraints = sparse.csr_array(self._program.A)
        self._vectors = {
            settings.B: constraints[rows * columns :],
            settings.C: sparse.csr_array(self._program.q)[:columns],
        }
        self._matrices = {settings.A: _entries(-constraints[: rows * columns], rows, columns)}
        if settings.P in data:
            self._matrices[settings.P] = _entries(self._program.P, columns, columns)

    def now(self) -> dict[str, Any]:
        """`data` for the values that the parameters now have."""
        parameters = self._parameters()
        data = self._data | {name: tensor @ parameters for name, tensor in self._vectors.items()}
        for name, (pattern, tensor) in self._matrices.items():
            data[name] = copy(pattern)
            data[name].data = tensor @ parameters
        return data

    def _parameters(self) -> Array:
        vector = np.ones(self._program.total_param_size + 1)
        for parameter in self._program.parameters:
            first = self._program.param_id_to_col[parameter.id]
            vector[first : first + parameter.size] = np.ravel(parameter.value, order="F")
        return vector


def _entries(tensor: Any, rows: int, columns: int) -> tuple[sparse.csc_array, sparse.csr_array]:
    """Where a matrix can be other than 0, and the rows of its tensor that give those values."""
    tensor = sparse.csr_array(tensor)
    used = np.unique(tensor.nonzero()[0])
    places = used % rows, used // rows
    return sparse.csc_array((np.ones(len(used)), places), shape=(rows, columns)), tensor[used]
