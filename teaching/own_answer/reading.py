"""From typed numbers and equations to claims about a problem."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import sympy

from figures.text import verbatim
from geometry.formulas import FormulaError, is_equation, read_equation, read_numbers
from geometry.kernels import Linear
from scenes.limits import MAX_COORDINATE
from scenes.scene import Scene
from solvers.checking.arithmetic import Numbers, tidy
from solvers.checking.records import Claim
from solvers.problems import (
    HullProblem,
    MarginProblem,
    Problem,
    RidgeProblem,
    ShiftProblem,
    TubeProblem,
)

REGRESSION_NAMES = ("x", "t")


class Reading(NamedTuple):
    claims: list[Claim]
    gaps: list[str]
    """What is still missing or does not fit, a sentence or two for each."""


def typed_numbers(text: str, count: int | None = None) -> Numbers:
    """Raises FormulaError. The count only settles whether “1,5” is one number or two."""
    return np.array(_numbers(text, count), dtype=object)


@lru_cache(maxsize=256)
def _numbers(text: str, count: int | None) -> tuple[sympy.Expr, ...]:
    return _in_range(read_numbers(text, count))


def _in_range(values: Sequence[sympy.Expr]) -> tuple[sympy.Expr, ...]:
    sizes = [abs(complex(value)) if value.is_real else np.inf for value in values]
    if any(size > MAX_COORDINATE or 0 < size < MAX_COORDINATE**-2 for size in sizes):
        raise FormulaError("Each number must be 0, or of a size from 10⁻³⁰ to 10¹⁵.")
    return tuple(values)


def coordinate_names(scene: Scene) -> tuple[str, ...]:
    """What an equation calls the axes of a classifier's scene."""
    return ("x",) if scene.on_a_line else ("x1", "x2")


@lru_cache(maxsize=256)
def typed_line(text: str, names: tuple[str, ...]) -> Claim:
    """w and b of an equation or a function that is linear in these names. Raises FormulaError."""
    *w, b = _coefficients(text, names)
    if names == REGRESSION_NAMES:
        across, up = w
        if is_equation(text) == (up == 0):
            raise FormulaError("Give t as a function of x, as in t = 2x + 1.")
        w, b = ([across], b) if up == 0 else ([tidy(-across / up)], tidy(-b / up))
        return Claim("equation", np.array(w, dtype=object), b)
    if not any(w):
        raise FormulaError(
            f"This is no boundary, since it does not depend on {' or '.join(names)}."
        )
    return Claim("equation", np.array(w, dtype=object), b, is_line=is_equation(text))


def _coefficients(text: str, names: tuple[str, ...]) -> tuple[sympy.Expr, ...]:
    """Of each name, and then the constant."""
    expression, symbols = read_equation(text, names), list(map(sympy.Symbol, names))
    slopes = [expression.diff(symbol) for symbol in symbols]
    if any(slope.free_symbols for slope in slopes):
        raise FormulaError(f"This is not linear in {' and '.join(names)}.")
    return _in_range([*slopes, expression.subs(dict.fromkeys(symbols, 0))])


def w_length(problem: Problem) -> int | None:
    """None if w lies in a feature space that only a kernel knows."""
    if isinstance(problem, RidgeProblem):
        return None
    if isinstance(problem, MarginProblem | TubeProblem):
        if not isinstance(problem.kernel, Linear | None):
            return None
        if isinstance(problem, MarginProblem) and problem.features:
            return int(problem.features(problem.points[:1]).shape[1])
    return 1 if is_regression(problem) else problem.points.shape[1]


def is_regression(problem: Problem) -> bool:
    return isinstance(problem, TubeProblem | ShiftProblem | RidgeProblem)


def multiplier_count(problem: Problem) -> int:
    return len(problem.points) * (2 if isinstance(problem, ShiftProblem) else 1)


def multiplier_name(problem: Problem) -> str:
    if isinstance(problem, HullProblem | ShiftProblem):
        return "$u$"
    return "$β$" if isinstance(problem, TubeProblem) else "$α$"


def read_claims(scene: Scene, problem: Problem, given: Mapping[str, Any]) -> Reading:
    """`given` may hold arrays for w, b, multipliers, c and d, and a text for the equation."""
    if isinstance(problem, RidgeProblem) and "b" in given:
        return Reading([], ["The mean of a Gaussian process has no $b$. Give $α$ alone."])
    lengths = {"w": w_length(problem), "b": 1, "multipliers": multiplier_count(problem)}
    gaps = [
        _wrong_length(problem, name, len(given[name]), length)
        for name, length in (lengths | {"c": 2, "d": 2}).items()
        if name in given and len(given[name]) != length
    ]
    fits = {name: given[name] for name in given if len(given[name]) == lengths.get(name, 2)}
    b = fits["b"][0] if "b" in fits else None
    has_hulls = isinstance(problem, HullProblem | ShiftProblem)
    claims = []
    if "w" in fits:
        has_no_b = isinstance(problem, MarginProblem) and problem.through_origin
        if b is not None or has_no_b or ("multipliers" in fits and not has_hulls):
            claims.append(Claim("w", fits["w"], b))
        elif "b" not in given:
            gaps.append(f"Give $b$ too, for {_form_of_f(problem)}.")
    elif "b" in given and "w" not in given and (has_hulls or "multipliers" not in given):
        rest = _w_name(problem) if lengths["w"] else multiplier_name(problem)
        gaps.append(f"Give {rest} too.")
    if "equation" in given:
        try:
            claims.append(_equation(scene, problem, given["equation"]))
        except FormulaError as error:
            gaps.append(f"In the equation: {verbatim(str(error))}")
    if "multipliers" in fits:
        claims.append(
            Claim("multipliers", b=None if has_hulls else b, multipliers=fits["multipliers"])
        )
    if ends := [name for name in "cd" if name in given]:
        if not has_hulls:
            gaps.append("$c$ and $d$ belong to the closest points of two hulls.")
        elif len(ends) == 1:
            gaps.append(f"Give ${'d' if ends == ['c'] else 'c'}$ too.")
        elif "c" in fits and "d" in fits:
            claims.append(Claim("pair", pair=np.array([fits["c"], fits["d"]])))
    return Reading(claims, gaps)


def _equation(scene: Scene, problem: Problem, text: str) -> Claim:
    if w_length(problem) is None or (isinstance(problem, MarginProblem) and problem.features):
        raise FormulaError("This solution is no straight line. Give its numbers in place of it.")
    return typed_line(text, REGRESSION_NAMES if is_regression(problem) else coordinate_names(scene))


def _w_name(problem: Problem) -> str:
    return "the slope" if is_regression(problem) else "$w$"


def _form_of_f(problem: Problem) -> str:
    if is_regression(problem):
        return "$f(x) = a x + b$"
    is_lifted = isinstance(problem, MarginProblem) and problem.features
    return "$f(x) = w·φ(x) + b$" if is_lifted else "$f(x) = w·x + b$"


def _wrong_length(problem: Problem, part: str, count: int, needed: int | None) -> str:
    if needed is None:
        keyword = "beta" if isinstance(problem, TubeProblem) else "alpha"
        return f"With this kernel, $w$ lies in feature space. Give {keyword}=… in its place."
    name, remedy = f"${part}$", ""
    if part == "multipliers":
        name, remedy = multiplier_name(problem), " Give one for each point, zeros included."
        if isinstance(problem, ShiftProblem):
            remedy = " Give one for each point of Up, and then of Down, zeros included."
    elif part == "w" and is_regression(problem):
        name = "The slope"
    elif part == "w" and isinstance(problem, MarginProblem) and problem.features:
        remedy = " Give one for each feature."
    entries = "1 entry" if count == 1 else f"{count:,} entries"
    return f"{name} has {entries}, and needs {needed:,}.{remedy}"
