"""The kinds of exercise. All variants of a kind are equally hard: they share what stands here."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from geometry.arrays import Array
from geometry.kernels import Linear, Polynomial
from scenes.lesson_settings import SettingValues
from teaching.exercises.drafts import Pattern, Sites
from teaching.exercises.records import Subject


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    lesson: str
    settings: SettingValues
    sites: Callable[[], Sites]
    pattern: Pattern
    asks: Sequence[Subject]


def _grid(*axes: range) -> Array:
    return np.array(list(product(*axes)), dtype=float)


def _margin(cells: Array, gram: Array, C: float = math.inf) -> Sites:
    return Sites(cells, np.tile(gram, (2, 2)), np.ones(2 * len(cells)), C)


def _lifted(cells: Array) -> Sites:
    images = np.hstack([cells, cells**2])
    return _margin(cells, images @ images.T)


def _hulls(cells: Array, mu: float) -> Sites:
    gram = np.tile(cells @ cells.T, (2, 2))
    return Sites(cells, gram, np.zeros(len(gram)), mu, of_hulls=True)


def _tube(cells: Array, epsilon: float) -> Sites:
    x, t = cells.T
    gram, p = np.tile(np.outer(x, x), (2, 2)), np.concatenate([t, -t]) - epsilon
    return Sites(cells, gram, p, of_regression=True)


def _shifted(cells: Array, epsilon: float) -> Sites:
    copies = np.vstack([cells + [0, epsilon], cells - [0, epsilon]])
    gram = copies @ copies.T
    return Sites(cells, gram, np.zeros(len(gram)), of_hulls=True, of_regression=True)


_PLANE = _grid(range(7), range(7))
_WIDE_PLANE = _grid(range(8), range(8))
_LINE = _grid(range(-6, 7))
_AROUND_THE_ORIGIN = _grid(range(-3, 4), range(-3, 4))
_C, _MU, _EPSILON, _SHIFT = 1, 0.5, 1, 2
_KERNEL = Polynomial(degree=2, c=1)
# A corner of one class faces an edge of the other.
_CORNER_AND_EDGE = Pattern(on_margin=(1, -1, -1), bystanders=(1, 1, -1))
_OF_A_MARGIN: Sequence[Subject] = (
    *("support", "line", "function", "width", "multipliers", "new-point", "removal"),
)

_ALL = (
    Kind(
        "max-margin",
        "The maximum margin",
        "max-margin",
        {},
        lambda: _margin(_PLANE, Linear()(_PLANE, _PLANE)),
        _CORNER_AND_EDGE,
        _OF_A_MARGIN,
    ),
    Kind(
        "closest-points",
        "Closest points of two hulls",
        "closest-points",
        {"mu": 1},
        lambda: _hulls(_PLANE, 1),
        _CORNER_AND_EDGE,
        ("support", "pair", "line", "width", "multipliers", "new-point", "removal"),
    ),
    Kind(
        "reduced-hulls",
        "Closest points of reduced hulls",
        "closest-points",
        {"mu": _MU},
        lambda: _hulls(_PLANE, _MU),
        Pattern(on_margin=(1, -1, -1), capped=(1, -1), bystanders=(1,)),
        ("support", "pair", "width", "multipliers", "removal"),
    ),
    Kind(
        "soft-margin",
        "The soft margin",
        "soft-margin",
        {"C": _C},
        lambda: _margin(_PLANE, Linear()(_PLANE, _PLANE), _C),
        Pattern(on_margin=(1, -1, -1), capped=(1,), bystanders=(1, -1), least_slack=1),
        _OF_A_MARGIN,
    ),
    Kind(
        "lift",
        "A lift of points on a line",
        "lift",
        {"map": "paraboloid", "C": None},
        lambda: _lifted(_LINE),
        Pattern(
            on_margin=(1, -1, -1), bystanders=(1, -1), even_multipliers=False, needs_a_curve=True
        ),
        ("support", "function", "width", "new-point", "removal"),
    ),
    Kind(
        "kernel-svm",
        "A polynomial kernel",
        "kernel-svm",
        {"kernel": {"name": _KERNEL.name, "degree": _KERNEL.degree, "c": _KERNEL.c}, "C": None},
        lambda: _margin(_AROUND_THE_ORIGIN, _KERNEL(_AROUND_THE_ORIGIN, _AROUND_THE_ORIGIN)),
        Pattern(on_margin=(1, -1, -1), bystanders=(1, -1), needs_a_curve=True),
        ("kernel", "multipliers", "width", "new-point", "removal"),
    ),
    Kind(
        "svr",
        "The flattest tube",
        "svr",
        {"method": "flattest", "epsilon": _EPSILON},
        lambda: _tube(_WIDE_PLANE, _EPSILON),
        Pattern(on_margin=(1, -1), bystanders=(1, 1, 1)),
        ("support", "line", "function", "multipliers", "new-point", "removal"),
    ),
    Kind(
        "epsilon-shift",
        "The ε-shift",
        "epsilon-shift",
        {"epsilon": _SHIFT, "mu": 1},
        lambda: _shifted(_WIDE_PLANE, _SHIFT),
        Pattern(on_margin=(1, -1, -1), bystanders=(1,)),
        ("support", "pair", "line", "function", "new-point", "removal"),
    ),
)
KINDS = {kind.name: kind for kind in _ALL}
