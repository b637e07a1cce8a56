"""A sentence for each broken condition, each better move, and each slip that needs no number."""

import numpy as np

from geometry.arrays import Integers
from solvers.checking import hulls, machines, ridge, svm
from solvers.checking.arithmetic import floats
from solvers.checking.records import Fault, Workings
from teaching.words.lists import and_list

_MOST_NAMED = 6
SLIPS = {
    ("alpha-zero", ""): "Every $α$ is 0, so $w = 0$ and there is no boundary.",
    ("alpha-negative", "all"): "Every $α$ has the other sign. Give $−α$.",
    ("alpha-negative", ""): "Some $α$ is negative. Each must be at least 0.",
    ("alpha-above-C", ""): "Some $α$ is above $C$. Each must lie between 0 and $C$.",
    ("alpha-times-y", ""): "These are the products $α_i y_i$, as in scikit-learn's dual_coef_. "
    "Give $α_i$ itself.",
    ("beta-sign", ""): "Every $β$ has the other sign. Here $β > 0$ for a point above the fit.",
    ("b", "origin"): "A boundary through the origin has $b = 0$.",
    ("b-sign", ""): "$b$ has the other sign. Here $f(x) = w·x + b$, and some books write "
    "$w·x − b$.",
    ("classes-swapped", "pair"): "$c$ and $d$ are swapped.",
    ("offset", ""): "It has the right direction. Now move it, without turning it.",
}
MOVES = {
    "raise-b": "A slightly larger $b$ would be better.",
    "lower-b": "A slightly smaller $b$ would be better.",
    "scale-up": "A narrower margin would be better: scale $w$ and $b$ up a little.",
    "scale-down": "A wider margin would be better: scale $w$ and $b$ down a little.",
    "change-w": "Another $b$ alone would not help, so your {w} must change.",
}
# Each reads after the points' names. {has}, {is}, {lies} and {it} follow their number.
_FAULTS = {
    svm.NEGATIVE: "{has} $α < 0$.",
    svm.ABOVE_C: "{has} $α > C$.",
    svm.SUPPORT: "{has} $α > 0${where}, so {it} must have $y f(x) = 1$, and not more.",
    svm.AT_ZERO: "{has} $α = 0${where}, so {it} must stay out of your margin: $y f(x) ≥ 1$.",
    svm.BETWEEN: "{has} $0 < α < C${where}, so {it} must have $y f(x) = 1$.",
    svm.AT_C: "{has} $α = C${where}, so {it} must have $y f(x) ≤ 1$.",
    machines.IN_TUBE: "{is} outside your tube. Every point needs $|t − f(x)| ≤ ε$.",
    machines.BETA_ABOVE_C: "{has} $|β| > C$.",
    machines.ON_EDGE: "{has} $β ≠ 0${where}, so {it} must lie on the edge of your tube: on the "
    "upper one if $β > 0$.",
    machines.BETA_AT_ZERO: "{has} $β = 0${where}, so {it} must lie in your tube.",
    machines.BETA_BETWEEN: "{has} $0 < |β| < C${where}, so {it} must lie on the edge of your "
    "tube: on the upper one if $β > 0$.",
    machines.BETA_AT_C: "{has} $|β| = C${where}, so {it} must lie on or beyond the edge of your "
    "tube: the upper one if $β > 0$.",
    ridge.SYSTEM: "must have $t − f(x) = s^2 α$, where $f(x) = a Σ α_i k(x_i, x)$.",
    hulls.NEGATIVE: "{has} a negative weight. Each must be at least 0.",
    hulls.ABOVE_CAP: "{has} a weight above the cap $μ$.",
    hulls.FACING: "{lies} further towards the other hull than a point that has weight. Move some "
    "weight to {them}, and the distance shrinks.",
    hulls.BEYOND_PAIR: "{lies} further towards the other hull than your closest point. Move that "
    "towards {them}, and the distance shrinks.",
}
_ONE = {"has": "has", "is": "is", "lies": "lies", "it": "it", "them": "it"}
_SEVERAL = {"has": "have", "is": "are", "lies": "lie", "it": "they", "them": "them"}


def fault_sentence(fault: Fault, workings: Workings, boundary: str, as_rows: bool = False) -> str:
    """Such as “Point 3 is inside your margin.” Points count from 1, and rows from 0."""
    if fault.condition not in (svm.MARGIN, hulls.OWN_SIDE):
        where = " at the optimum" if fault.borrowed else ""
        return _of_points(fault.rows, _FAULTS[fault.condition].replace("{where}", where), as_rows)
    margins = floats(workings.margins)
    sides = np.sign(margins) * (np.abs(margins) > 1e-9 * np.abs(margins).max())
    places = {
        -1: f"{{is}} on the wrong side of your {boundary}.",
        0: f"{{lies}} on your {boundary}.",
        1: "{is} inside your margin.",
    }
    said = [
        _of_points(rows, place, as_rows)
        for side, place in places.items()
        if len(rows := fault.rows[sides[fault.rows] == side])
    ]
    return " ".join([*said, f"Every point needs ${fault.condition}$."])


def _of_points(rows: Integers, rest: str, as_rows: bool) -> str:
    noun, first = ("Row", 0) if as_rows else ("Point", 1)
    names = [str(row + first) for row in rows[:_MOST_NAMED]]
    if len(names) == 1:
        return f"{noun} {names[0]} {rest.format(**_ONE)}"
    if len(rows) > _MOST_NAMED:
        names.append(f"{len(rows) - _MOST_NAMED:,} more")
    return f"{noun}s {and_list(names)} {rest.format(**_SEVERAL)}"
