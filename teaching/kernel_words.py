"""A kernel's formula with the project's way of writing numbers."""

from figures.tex import formula
from figures.text import number, runs
from geometry.kernels import Kernel


def kernel_maths(kernel: Kernel) -> str:
    """Unicode maths, without dollar signs."""

    def show(value: float) -> str:
        text = number(value, 3)
        return text if text.replace(".", "").isdigit() else f"({text})"

    return kernel.formula(show)


def kernel_tex(kernel: Kernel) -> str:
    return formula(list(runs(f"${kernel_maths(kernel)}$")))
