"""A kernel's formula and features, with the project's way of writing numbers."""

import math
from collections import Counter

from figures.tex import formula
from figures.text import number, runs
from geometry.kernels import Kernel, Polynomial
from geometry.polynomial_features import coordinate_name, feature_names, monomials
from teaching.words.prose import tex_number


def kernel_maths(kernel: Kernel) -> str:
    """Unicode maths, without dollar signs."""
    return kernel.formula(_factor)


def kernel_tex(kernel: Kernel) -> str:
    return formula(list(runs(f"${kernel_maths(kernel)}$")))


def features_maths(kernel: Polynomial, dimension: int = 2) -> list[str]:
    """The features of a point with so many coordinates, as Unicode maths without dollar signs."""
    return feature_names(kernel, dimension, _factor)


def features_tex(kernel: Polynomial, dimension: int = 2) -> list[str]:
    names = []
    for weight, axes in monomials(kernel, dimension):
        root = math.sqrt(weight)
        factor = tex_number(root) if root == round(root, 2) else rf"\sqrt{{{tex_number(weight)}}}"
        powers = " ".join(
            coordinate_name(axis, dimension) + (f"^{{{power}}}" if power > 1 else "")
            for axis, power in Counter(axes).items()
        )
        names.append(powers if powers and weight == 1 else rf"{factor}\,{powers}")
    return [name.removesuffix(r"\,") for name in names]


def _factor(value: float) -> str:
    text = number(value, 3)
    return text if text.replace(".", "").isdigit() else f"({text})"
