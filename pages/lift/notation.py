"""A feature map and its kernel as Unicode maths, without dollar signs."""

import re
from collections.abc import Sequence
from itertools import accumulate

from figures.tex import formula
from figures.text import runs
from geometry.formulas.induced_kernel import kernel_terms, short_kernel_terms
from geometry.lifts import FeatureMap, FormulaLift, Lift

# The features, and the terms of the kernel.
_IN_THE_PLANE = {
    "paraboloid": (("x_1", "x_2", "‖x‖^2"), ("x·z", "‖x‖^2 ‖z‖^2")),
    "product": (("x_1", "x_2", "x_1 x_2"), ("x·z", "x_1 x_2 z_1 z_2")),
    "quadratic": (("x_1^2", "√2 x_1 x_2", "x_2^2"), ("(x·z)^2",)),
    "bump": (("x_1", "x_2", "g(x)"), ("x·z", "g(x) g(z)")),
}
_ON_A_LINE = {
    "paraboloid": (("x", "x^2"), ("x z", "x^2 z^2")),
    "quadratic": (("x^2",), ("x^2 z^2",)),
    "bump": (("x", "g(x)"), ("x z", "g(x) g(z)")),
}


def features(lift: FeatureMap) -> Sequence[str]:
    if isinstance(lift, FormulaLift):
        return lift.formula.maths
    return (_IN_THE_PLANE if isinstance(lift, Lift) else _ON_A_LINE)[lift.name][0]


def kernel_forms(lift: FeatureMap) -> list[Sequence[str]]:
    """The terms of k(x, z): as they come, and then gathered if that makes them fewer."""
    if not isinstance(lift, FormulaLift):
        return [(_IN_THE_PLANE if isinstance(lift, Lift) else _ON_A_LINE)[lift.name][1]]
    written, short = kernel_terms(lift.formula), short_kernel_terms(lift.formula)
    return [written, short] if len(short) < len(written) else [written]


def length(maths: str) -> int:
    """About how many letters wide it is."""
    return len(re.sub(r"\\sqrt|[_^{} ]", "", maths))


def abridged(parts: Sequence[str], room: int) -> Sequence[str]:
    """As many of the parts as fit into about so many letters, and then “…”."""
    count = sum(used <= room for used in accumulate(length(part) + 2 for part in parts))
    return parts if count == len(parts) else [*parts[:count], "…"]


def axis_name(lift: FeatureMap, index: int) -> str:
    """With dollar signs. A feature that is too long to stand on an axis goes by its number."""
    name = features(lift)[index]
    return f"${name}$" if length(name) <= 24 else f"$φ_{index + 1}(x)$"


def tex(maths: str) -> str:
    return formula(runs(f"${maths}$".replace("√2", r"\sqrt{2}")))
