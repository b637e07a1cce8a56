"""Whole-number points whose solution is likely to come out even.

Margins, tubes and hulls share one dual (`solvers.exact.dual`). Once it is known which points are
support vectors, its conditions are linear equations. So many placings of a few support vectors can
be tried at once, and the other points are then put where they change nothing. A draft proves
nothing: it is still solved by its lesson.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers, Mask

LARGEST_DENOMINATOR = 12
_BATCH, _MOST_BATCHES = 10_000, 300
_MOST_FILLINGS = 10
_ROUNDING = 1e-7


@dataclass(frozen=True, eq=False)
class Sites:
    """Every constraint y·(w·φ + b) ≥ p that a point on the grid could bring.

    Each of the m cells has two: site i with y = +1, and site m + i with y = −1.
    """

    cells: Array
    gram: Array
    """(2m, 2m)."""
    p: Array
    """(2m,)."""
    cap: float = math.inf
    of_hulls: bool = False
    """Each sign then has a b of its own, and multipliers that add up to 1."""
    of_regression: bool = False
    """A point then brings both constraints of its cell."""

    @cached_property
    def y(self) -> Array:
        return np.repeat([1.0, -1.0], len(self.cells))

    @cached_property
    def groups(self) -> Array:
        """(2m, g): which b each site has."""
        return 1.0 * np.column_stack([self.y > 0, self.y < 0] if self.of_hulls else [self.y != 0])

    @property
    def sums(self) -> list[int]:
        """Σαy in each group."""
        return [1, -1] if self.of_hulls else [0]


class Pattern(NamedTuple):
    """The sign of each point, by its role. Half of the drafts have all the signs turned."""

    on_margin: Sequence[int]
    bystanders: Sequence[int]
    """Their multiplier is 0."""
    capped: Sequence[int] = ()
    """Their multiplier is C, or μ."""
    least_slack: float = 0
    """Of a capped point."""
    even_multipliers: bool = True
    needs_a_curve: bool = False
    """No straight line separates the classes."""


class Draft(NamedTuple):
    points: Array
    labels: Integers


def drafts(sites: Sites, pattern: Pattern, random: Random) -> Iterator[Draft | None]:
    """Each has another solution. A None between them is a chance to report progress."""
    seen = set()
    for support in _placings(sites, [*pattern.on_margin, *pattern.capped], random):
        for chosen, room in zip(*_optimal(sites, pattern, support), strict=True):
            solution = (room.round(6) + 0.0).tobytes()
            if solution in seen:
                continue
            fillings = (
                _filled(sites, pattern, chosen, room, random) for _ in range(_MOST_FILLINGS)
            )
            if draft := next(filter(None, fillings), None):
                seen.add(solution)
                yield draft
        yield None


def _placings(sites: Sites, signs: Sequence[int], random: Random) -> Iterator[Integers]:
    """Batches of sites with these signs or their opposites. None comes twice."""
    cells = len(sites.cells)
    shape = (2, *[cells] * len(signs))
    count = math.prod(shape)
    # Steps of a length that shares no factor with the count reach every placing.
    near = random.randrange(count // 3, count // 2)
    step = next(each for each in range(near, count) if math.gcd(each, count) == 1)
    start = random.randrange(count)
    for first in range(0, min(count, _BATCH * _MOST_BATCHES), _BATCH):
        numbers = (start + step * np.arange(first, min(first + _BATCH, count))) % count
        turned, *places = np.unravel_index(numbers, shape)
        is_negative = np.not_equal.outer(turned, np.array(signs) < 0)
        yield np.column_stack(places) + cells * is_negative


def _optimal(sites: Sites, pattern: Pattern, support: Integers) -> tuple[Integers, Array]:
    """The placings whose points can have their roles, and the room in each site's constraint."""
    free = len(pattern.on_margin)
    support = support[_are_apart(sites, support)]
    matrix, right = _equations(sites, support[:, :free], support[:, free:])
    regular = np.abs(np.linalg.det(matrix)) > 0.5  # Its entries are whole numbers.
    support = support[regular]
    solved = np.linalg.solve(matrix[regular], right[regular, :, None])[..., 0]
    alpha, biases = solved[:, :free], solved[:, free:]
    # At a corner of a reduced hull, the last point too has the weight μ.
    most = sites.cap + (_ROUNDING if sites.of_hulls else -_ROUNDING)
    fits = ((alpha > _ROUNDING) & (alpha < most)).all(axis=1)
    fits &= _are_even(alpha) if pattern.even_multipliers else True
    fits &= True if sites.of_hulls else _are_even(biases)
    support, alpha, biases = support[fits], alpha[fits], biases[fits]

    caps = np.full((len(alpha), len(pattern.capped)), sites.cap)
    g = np.hstack([alpha, caps]) * sites.y[support]
    f = np.einsum("ij,ijk->ik", g, sites.gram[support]) + biases @ sites.groups.T
    room = sites.y * f - sites.p
    slack = -np.take_along_axis(room, support[:, free:], axis=1)
    have_slack = (slack > pattern.least_slack + _ROUNDING).all(axis=1)
    return support[have_slack], room[have_slack]


def _equations(sites: Sites, free: Integers, capped: Integers) -> tuple[Array, Array]:
    """f(x) = y p at each free site, and each group's sum. The unknowns are their α, and each b."""
    y, groups = sites.y[free], sites.groups[free]
    pulls = sites.gram[free[:, :, None], free[:, None, :]] * y[:, None, :]
    sums = (groups * y[:, :, None]).transpose(0, 2, 1)
    zeros = np.zeros((len(free), len(sites.sums), len(sites.sums)))
    known = sites.y[capped] * sites.cap
    known_pulls = np.einsum("ijk,ik->ij", sites.gram[free[:, :, None], capped[:, None, :]], known)
    known_sums = np.einsum("ijk,ij->ik", sites.groups[capped], known)
    right = np.hstack([y * sites.p[free] - known_pulls, sites.sums - known_sums])
    return np.block([[pulls, groups], [sums, zeros]]), right


def _are_apart(sites: Sites, chosen: Integers) -> Mask:
    """Whether no two share a cell, or in regression an x."""
    cells = chosen % len(sites.cells)
    places = np.sort(sites.cells[cells, 0] if sites.of_regression else cells, axis=1)
    return np.count_nonzero(np.diff(places, axis=1) == 0, axis=1) == 0


def _are_even(values: Array) -> Mask:
    """Whether each row has a small common denominator."""
    multiples = np.multiply.outer(np.arange(1, LARGEST_DENOMINATOR + 1), values)
    return (np.abs(multiples - multiples.round()) < _ROUNDING).all(axis=2).any(axis=0)


def _filled(
    sites: Sites, pattern: Pattern, support: Integers, room: Array, random: Random
) -> Draft | None:
    """With its bystanders, and in a random order. None if they do not fit the pattern."""
    cells, is_clear = len(sites.cells), room > _ROUNDING
    if sites.of_regression:
        is_clear = np.tile(is_clear.reshape(2, cells).all(axis=0), 2)
    turn, chosen = sites.y[support[0]] * pattern.on_margin[0], support.tolist()
    for sign in pattern.bystanders:
        open_sites = np.flatnonzero(is_clear & (sites.y == turn * sign))
        together = np.column_stack([np.tile(chosen, (len(open_sites), 1)), open_sites])
        if not (choices := open_sites[_are_apart(sites, together)].tolist()):
            return None
        chosen.append(random.choice(choices))
    random.shuffle(chosen)
    draft = Draft(sites.cells[np.mod(chosen, cells)], sites.y[chosen].astype(np.int64))
    return None if pattern.needs_a_curve and _is_separable(draft) else draft


def _is_separable(draft: Draft) -> bool:
    """Two hulls are nearest along the step between two points, or at a right angle to one."""
    points, labels = draft
    steps = (points[:, None] - points).reshape(-1, points.shape[1])
    if points.shape[1] == 2:
        steps = np.vstack([steps, steps[:, ::-1] * [1, -1]])
    scores = points @ steps.T
    return bool((scores[labels > 0].min(axis=0) > scores[labels < 0].max(axis=0)).any())
