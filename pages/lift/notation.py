"""A feature map and its kernel as Unicode maths, without dollar signs."""

from collections.abc import Sequence

from figures.tex import formula
from figures.text import plain, runs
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


def abridged(parts: Sequence[str], separator: str, room: int) -> str:
    """As many of the parts as fit into about so many letters, and then “…”."""
    count = len(parts)
    while count and len(plain(f"${separator.join(parts[:count])}$")) > room:
        count -= 1
    return separator.join([*parts[:count], *(["…"] if count < len(parts) else [])])


def axis_name(lift: FeatureMap, index: int) -> str:
    """With dollar signs. A feature that is too long to stand on an axis goes by its number."""
    name = f"${features(lift)[index]}$"
    return name if len(plain(name)) <= 32 else f"$φ_{index + 1}(x)$"


def tex(maths: str) -> str:
    return formula(runs(f"${maths}$".replace("√2", r"\sqrt{2}")))
