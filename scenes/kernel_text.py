"""The box in which a kernel's formula is typed."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from geometry import formula_checks
from geometry.arrays import Array
from geometry.formula_kernel import Formula
from geometry.formulas import FormulaError, read_kernel
from geometry.kernel_base import Kernel
from scenes.scene import Scene
from scenes.text_setting import TextSetting


def kernel_inputs(scene: Scene[Any]) -> Array:
    """What a kernel sees: in regression, which has no labels, x alone."""
    return scene.points if len(scene.labels) else scene.points[:, :1]


@dataclass(frozen=True, kw_only=True)
class KernelText(TextSetting):
    placeholder: str = "such as (1 + x·z)^2"
    symbol: str = "k"
    repairs: bool = True
    """Whether the lesson can work with a formula that is not positive semidefinite."""

    def check_syntax(self, text: str) -> None:
        formula_checks.check_symmetry(Formula(text))

    def reading(self, text: str, scene: Scene[Any]) -> str:
        points = kernel_inputs(scene)
        if len(points) and (fault := _fault(text, points.tobytes(), len(points), self.repairs)):
            raise FormulaError(fault)
        return f"${self.symbol}(x, z) = {read_kernel(text).maths}$"


@lru_cache(maxsize=16)
def _fault(text: str, coordinates: bytes, count: int, repairs: bool) -> str:
    """It costs a Gram matrix, and one answer asks for it more than once."""
    points = np.frombuffer(coordinates).reshape(count, -1)
    try:
        formula_checks.check_on(Formula(text), points)
        if not repairs:
            formula_checks.check_definite(Formula(text), points)
    except FormulaError as error:
        return str(error)
    return ""


def as_formula(kernel: Kernel) -> Formula:
    """The same function as one would type it, or else an example: a series cannot be typed."""
    text = re.sub(r"\^\{(\d+)\}", r"^\1", kernel.formula("{:.6g}".format))
    text = text.replace("−", "-")
    try:
        read_kernel(text)
    except FormulaError:
        return Formula()
    return Formula(text)
