"""Multipliers that cannot give f in floating point are not printed. This says why, and what helps.

The solvers reach f by ways that keep more digits. A reader has only Σgᵢk(xᵢ, x) + b.
"""

import math
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from figures.text import number
from geometry.arrays import Array
from geometry.gram import EPSILON
from geometry.kernel_base import KernelOverflow
from scenes.scene import Scene
from scenes.transforms import standardised
from teaching.remedies import has_odd_units

# How far that sum may be from f, in margins or in the targets' range.
TOLERANCE = 1e-4
_PROBES = 100
_SAFETY = 10


def gives_f(
    kernel: Callable[[Array, Array], Array],
    points: Array,
    g: Array,
    b: float,
    f: Array,
    unit: float = 1,
) -> bool:
    """Whether the sum is f at the points, or at an even sample of many."""
    probes, used = slice(None, None, len(points) // _PROBES + 1), np.flatnonzero(g)
    terms = kernel(points[probes], points[used]) * g[used]
    # A sum can be close by luck, and be far off in another order.
    error = np.maximum(np.abs(terms.sum(axis=1) + b - f[probes]), EPSILON * np.abs(terms).sum(1))
    return bool((error <= TOLERANCE * np.maximum(unit, np.abs(f[probes]))).all())


def why_withheld(
    names: str,
    scene: Scene,
    C: float | None,
    magnitude: Callable[[Array], float],
    unit: float = 1,
) -> str:
    """`magnitude` takes a scene's points to the size of the largest vote at C = 1."""

    def safe_C(points: Array, unit: float) -> float:
        """No multiplier passes C, which bounds the sum's rounding error."""
        error = _SAFETY * EPSILON * len(points) * magnitude(points)
        return float(10.0 ** math.floor(math.log10(TOLERANCE * unit / max(error, EPSILON))))

    remedy = f"Set $C$ to {number(safe_C(scene.points, unit))} or less."
    if has_odd_units(scene):
        with suppress(KernelOverflow):
            safe, remedy = safe_C(standardised(scene).points, 1), "Standardise the points."
            if C is None or safe < C:
                remedy += f" If that is not enough, also set $C$ to {number(safe)} or less."
    return (
        f"No {names} can be given: the votes are so large that rounding errors would spoil their "
        f"sum. The $f$ in the picture is found in a safer way. {remedy}"
    )
