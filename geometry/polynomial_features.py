"""The explicit feature map of (x·z + c)^degree, for c ≥ 0."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np

from geometry.arrays import Array
from geometry.kernels import SHORT, Polynomial, Show


def feature_count(kernel: Polynomial, dimension: int) -> int:
    """C(m + d, d), or C(m + d − 1, d) for c = 0. Ask before building a large map."""
    return math.comb(dimension + kernel.degree - (kernel.c == 0), kernel.degree)


def features(kernel: Polynomial, points: Array) -> Array:
    """(n, feature_count) rows φ(xᵢ) with φ(x)·φ(z) = k(x, z), the highest powers first."""
    return np.column_stack(
        [
            math.sqrt(weight) * np.prod(points[:, list(axes)], axis=1)
            for weight, axes in monomials(kernel, points.shape[1])
        ]
    )


def feature_names(kernel: Polynomial, dimension: int, show: Show = SHORT) -> list[str]:
    """Unicode maths without dollar signs, such as `√2 x_1x_2`, in the order of `features`."""
    names = []
    for weight, axes in monomials(kernel, dimension):
        root = math.sqrt(weight)
        coefficient = show(root) if root == round(root, 2) else f"√{show(weight)}"
        monomial = "".join(
            coordinate_name(axis, dimension) + (f"^{_grouped(power)}" if power > 1 else "")
            for axis, power in Counter(axes).items()
        )
        names.append(monomial if monomial and weight == 1 else f"{coefficient} {monomial}".strip())
    return names


def coordinate_name(axis: int, dimension: int) -> str:
    """As Unicode maths and as LaTeX. A point's only coordinate needs no number."""
    return "x" if dimension == 1 else f"x_{_grouped(axis + 1)}"


def monomials(kernel: Polynomial, dimension: int) -> Iterator[tuple[float, tuple[int, ...]]]:
    """Each term of the multinomial expansion: its coefficient, and the axes that it multiplies."""
    if kernel.c < 0:
        raise ValueError("With c < 0 the polynomial kernel has no real feature map.")
    for order in range(kernel.degree, -1 if kernel.c else kernel.degree - 1, -1):
        for axes in combinations_with_replacement(range(dimension), order):
            powers = [*Counter(axes).values(), kernel.degree - order]
            ways = math.factorial(kernel.degree) // math.prod(map(math.factorial, powers))
            yield ways * kernel.c ** (kernel.degree - order), axes


def _grouped(value: int) -> str:
    return str(value) if value < 10 else f"{{{value}}}"
