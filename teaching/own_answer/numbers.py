"""A verdict's numbers: as texts, as columns with an entry for each point, and as `solve` prints."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sympy import Expr

from figures.exact_text import exact_text, is_short
from figures.text import bracketed, number
from geometry.rationals import rational
from scenes.scene import Scene
from solvers.checking.arithmetic import Number, Numbers, exactly, floats
from solvers.checking.records import Verdict, Workings
from teaching.fractions import DECIMALS

# The largest denominators that read as fractions: 3/4 in a point, and 2/25 in an answer.
_OF_A_POINT, _OF_AN_ANSWER = 4, 25
# In characters. 3√13/13 can be compared with a sheet, and 4101√2089/4178 cannot.
_LONGEST_ROOT = 10
_COLUMNS = {
    "decision": "$f(x)$",
    "margins": "functional margin $y f(x)$",
    "distances": "geometric margin",
    "errors": "error $t − f(x)$",
    "slack": "slack $ξ$",
}


@dataclass(frozen=True)
class Writer:
    """Writes exact numbers that are short as fractions, if it may, and all others as decimals."""

    fractions: bool = False

    @classmethod
    def of(cls, scene: Scene, verdict: Verdict) -> "Writer":
        """Whoever types 0.33, or has points such as 5.1, gets decimals back."""
        typed = verdict.claim.numbers()
        if typed.dtype != object or scene.settings.get(DECIMALS.name):
            return cls()
        of_points = (rational(each).denominator for each in scene.points.ravel().tolist())
        of_answer = (getattr(each.as_coeff_Mul()[0], "q", 1) for each in exactly(typed))
        return cls(
            not (_has_decimal(of_points, _OF_A_POINT) or _has_decimal(of_answer, _OF_AN_ANSWER))
        )

    def __call__(self, value: Number, digits: int = 4) -> str:
        if self.fractions and isinstance(value, Expr) and is_short(value):
            return exact_text(value)
        return str(number(float(value), digits))

    def each(self, values: Numbers, digits: int = 4) -> list[str]:
        """A float that is only rounding beside the others is written as 0."""
        sizes = np.abs(floats(values))
        noise = (sizes < 1e-9 * sizes.max()) & (values.dtype != object)
        texts = ["0" if tiny else self(v, digits) for v, tiny in zip(values, noise, strict=True)]
        has_long_root = any("√" in text and len(text) > _LONGEST_ROOT for text in texts)
        return Writer().each(values, digits) if has_long_root else texts

    def vector(self, values: Numbers) -> str:
        return bracketed(self.each(values))

    def bias(self, workings: Workings) -> str:
        return self.each(np.append(np.asarray(workings.decision), [workings.b]))[-1]

    def with_size(self, value: Number, digits: int = 4) -> str:
        """Nobody sees how large a root is, so its decimal stands beside it."""
        text = self(value, digits)
        return f"{text} ≈ {number(float(value), 3)}" if "√" in text else text


def _has_decimal(denominators: Iterable[int], largest: int) -> bool:
    return any(each > largest and 10**40 % each == 0 for each in denominators)


def columns(workings: Workings) -> dict[str, Numbers]:
    """By their titles."""
    found = {title: getattr(workings, name) for name, title in _COLUMNS.items()}
    return {title: column for title, column in found.items() if column is not None}


def fields(verdict: Verdict) -> dict[str, Any]:
    """The numbers of the answer itself, in floats."""
    own = verdict.workings
    c, d = (None, None) if own.pair is None else own.pair
    found = {
        "objective": own.objective,
        "w": own.w,
        "b": own.b,
        "positive_point": c,
        "negative_point": d,
        "decision" if own.errors is None else "fitted": own.decision,
        "functional_margin": own.margins,
        "geometric_margin": own.distances,
        "error": own.errors,
        "slack": own.slack,
    }
    return {
        name: floats(value) + 0.0 if np.ndim(value) else float(value)
        for name, value in found.items()
        if value is not None
    }
