"""The verdict on one claim about the closest points of two hulls: weights, c and d, or a line."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from geometry.arrays import Array, Integers, spread
from geometry.hulls import reduced_hull
from solvers import tolerances
from solvers.checking.arithmetic import (
    Number,
    Numbers,
    ascending,
    exactly,
    floats,
    least,
    root,
    size,
    tidy,
)
from solvers.checking.records import NEARLY, Claim, Fault, Slip, Verdict, Workings
from solvers.exact.answers import ExactHulls

NEGATIVE, ABOVE_CAP, OWN_SIDE = "u ≥ 0", "u ≤ μ", "y f(x) > 0"
FACING = "u < μ ⇒ no nearer to the other class than a point with u > 0"
BEYOND_PAIR = "no nearer to the other class than c or d"


@dataclass(frozen=True, eq=False)
class Hulls:
    """Two reduced hulls in the plane, in floats or in exact numbers."""

    points: Numbers
    labels: Integers
    mu: Number

    def pair_of(self, weights: Numbers) -> Numbers:
        classes = self.labels > 0, self.labels < 0
        return tidy(np.array([weights[own] @ self.points[own] for own in classes]))

    @property
    def reach(self) -> int:
        """So many points it takes to carry a class's weight."""
        return math.ceil(1 / float(self.mu) - tolerances.FEASIBLE)

    def facing(self, w: Numbers) -> list[Numbers]:
        """Each class's y w·x, from the point that faces the other class."""
        return [ascending(tidy(y * self.points[self.labels == y] @ w)) for y in (1, -1)]

    def strip(self, w: Numbers) -> Number | None:
        """The width of the empty strip across w. None without a w, or for an empty hull."""
        classes, full = self.facing(w), self.reach - 1
        if not size(w) or min(map(len, classes)) <= full:
            return None
        ends = [self.mu * each[:full].sum() + (1 - self.mu * full) * each[full] for each in classes]
        return tidy(sum(ends) / root(tidy(w @ w)))

    def distance_outside(self, place: Array, label: int) -> float:
        own = floats(self.points)[self.labels == label]
        if len(own) < self.reach:
            return np.inf
        corners = reduced_hull(own, float(self.mu))
        edges, offsets = np.roll(corners, -1, axis=0) - corners, place - corners
        turns = edges[:, 0] * offsets[:, 1] - edges[:, 1] * offsets[:, 0]
        if (turns > 0).all() or (turns < 0).all():
            return 0.0
        lengths = (edges**2).sum(axis=1)
        along = ((edges * offsets).sum(axis=1) / np.where(lengths, lengths, 1)).clip(0, 1)
        return float(np.linalg.norm(offsets - along[:, None] * edges, axis=1).min())


def judge_hulls(
    hulls: Hulls, weights: Array | None, exact: ExactHulls | None, claim: Claim, tolerance: float
) -> Verdict:
    """The hulls and the claim are both in floats, or both exact. `weights` are the optimum's."""
    if claim.is_line:
        claim = _oriented(hulls, claim)
    workings = _of_a_pair(hulls, claim) if claim.w is None else _of_a_line(hulls, claim)
    best = None if weights is None else best_pair(hulls, weights, exact)
    distance = None if best is None else root(tidy((best[0] - best[1]) @ (best[0] - best[1])))
    length = spread(floats(hulls.points)) if distance is None else float(distance)
    verdict = Verdict(
        claim=claim,
        workings=workings,
        faults=list(_faults(hulls, claim, workings, tolerance)),
        slips=list(_broken_constraints(hulls, claim, tolerance, length)),
    )
    if best is None:
        return verdict

    def is_right(claim: Claim, tolerance: float) -> bool:
        if claim.w is not None:
            return _is_right_line(hulls, claim, best, tolerance)
        return _is_right_pair(hulls, claim, best, tolerance)

    if is_right(claim, tolerance):
        is_exact = exact is not None and is_right(claim, 0)
        return replace(verdict, faults=[], optimal=True, exact=is_exact, optimum=distance)
    slips = verdict.slips
    if claim.multipliers is None and is_right(_swapped(claim), tolerance):
        slips = [Slip("classes-swapped", case="" if claim.pair is None else "pair")]
    elif claim.w is not None and _is_parallel(claim.w, best, tolerance / 10):
        slips = [Slip("offset")]
    nearly = is_right(claim, NEARLY * tolerance)
    return replace(verdict, slips=slips, optimal=False, nearly=nearly, optimum=distance)


def best_pair(hulls: Hulls, weights: Array, exact: ExactHulls | None) -> Numbers:
    if exact:
        return exactly(np.array([exact.c, exact.d], dtype=object))
    return replace(hulls, points=floats(hulls.points)).pair_of(weights)


def _swapped(claim: Claim) -> Claim:
    if claim.pair is not None:
        return replace(claim, pair=claim.pair[::-1])
    return claim.converted(lambda numbers: -numbers)


def _oriented(hulls: Hulls, line: Claim) -> Claim:
    """With w towards class +1."""
    scores = floats(hulls.points) @ floats(line.w)
    faces = scores[hulls.labels > 0].mean() >= scores[hulls.labels < 0].mean()
    return line if faces else _swapped(line)


def _pair(hulls: Hulls, claim: Claim) -> Numbers:
    if claim.multipliers is not None:
        return hulls.pair_of(claim.multipliers)
    assert claim.pair is not None
    return claim.pair


def _of_a_pair(hulls: Hulls, claim: Claim) -> Workings:
    """Its f is that of the bisector, with w = c − d."""
    c, d = pair = _pair(hulls, claim)
    w = tidy(c - d)
    if not size(w):
        return Workings(kind="distance", objective=0 * w[0], pair=pair)
    line = _of_a_line(hulls, Claim("w", w, tidy(-w @ (c + d) / 2)))
    level = float(line.norm) ** 2 / 2
    return replace(line, kind="distance", objective=line.norm, level=level, pair=pair)


def _of_a_line(hulls: Hulls, claim: Claim) -> Workings:
    assert claim.w is not None
    w, b = claim.w, claim.b
    decision, norm = tidy(hulls.points @ w + b), root(tidy(w @ w))
    margins, normal, bias = hulls.labels * decision, floats(w), float(floats(b))
    nearest = float(least(margins))
    return Workings(
        kind="strip",
        objective=hulls.strip(w),
        f=lambda at: at @ normal + bias,
        w=w,
        b=b,
        norm=norm,
        level=nearest if nearest > 0 and hulls.mu == 1 else None,
        decision=decision,
        margins=margins,
        distances=tidy(margins / norm) if norm else None,
    )


def _faults(hulls: Hulls, claim: Claim, workings: Workings, tolerance: float) -> Iterator[Fault]:
    mu, broken = float(hulls.mu), {}
    margins = None if workings.margins is None else floats(workings.margins)
    room = tolerance * float(workings.norm) ** 2
    if claim.multipliers is not None:
        u = floats(claim.multipliers)
        broken = {NEGATIVE: u < -tolerance * mu, ABOVE_CAP: (u > mu * (1 + tolerance)) & (mu < 1)}
        sums_hold = not any(_broken_constraints(hulls, claim, tolerance, 0))
        if margins is not None and sums_hold and not np.any(list(broken.values())):
            farthest = {y: margins[(hulls.labels == y) & (u > 0)].max() for y in (1, -1)}
            limits = np.where(hulls.labels > 0, farthest[1], farthest[-1])
            broken[FACING] = (u < mu * (1 - tolerance)) & (margins < limits - room)
    elif margins is not None and mu == 1 and claim.pair is not None:
        broken = {BEYOND_PAIR: margins < float(workings.norm) ** 2 / 2 - room}
    elif margins is not None and mu == 1:
        broken = {OWN_SIDE: margins <= 0}
    return (Fault(name, np.flatnonzero(mask)) for name, mask in broken.items() if mask.any())


def _broken_constraints(
    hulls: Hulls, claim: Claim, tolerance: float, length: float
) -> Iterator[Slip]:
    """c and d may lie outside their hulls by a share of the `length`."""
    for row, (label, name) in enumerate(((1, "c"), (-1, "d"))):
        if claim.multipliers is not None:
            total = tidy(claim.multipliers[hulls.labels == label].sum())
            if size(total - 1) > tolerance * (1 + tolerances.LONG_ROUNDING):
                yield Slip(f"{name}-sum", total)
        elif claim.pair is not None:
            room = tolerance * length + tolerances.LONG_ROUNDING * size(hulls.points)
            if hulls.distance_outside(floats(claim.pair[row]), label) > room:
                yield Slip(f"{name}-outside")


def _is_right_pair(hulls: Hulls, claim: Claim, best: Numbers, tolerance: float) -> bool:
    """c − d is unique, though c, d and the weights need not be."""
    (c, d), normal = _pair(hulls, claim), best[0] - best[1]
    length = float(np.linalg.norm(floats(normal)))
    if (u := claim.multipliers) is not None:
        room = tolerance * float(hulls.mu)
        if floats(u).min() < -room or floats(tidy(u - hulls.mu)).max() > room:
            return False
    return (
        size(c - d - normal) <= tolerance * length
        and size((c - best[0]) @ normal) <= tolerance * length**2
        and not any(_broken_constraints(hulls, claim, tolerance, length))
    )


def _is_parallel(w: Numbers, best: Numbers, tolerance: float) -> bool:
    normal = best[0] - best[1]
    along = float(w @ normal)
    return along > 0 and size(w[0] * normal[1] - w[1] * normal[0]) <= tolerance * along


def _is_right_line(hulls: Hulls, claim: Claim, best: Numbers, tolerance: float) -> bool:
    """The bisector of c and d is right, and so is the middle of any of the primal's best bands."""
    assert claim.w is not None
    w, normal, middle = claim.w, best[0] - best[1], (best[0] + best[1]) / 2
    if not _is_parallel(w, best, tolerance):
        return False
    squared = normal @ normal
    if tolerance and float(hulls.strip(w) or 0) < (1 - tolerance) * math.sqrt(squared):
        return False
    # Places on the line through c and d are measured by (c − d)·x.
    place = normal @ middle - (w @ middle + claim.b) * squared / (w @ normal)
    room = tolerance * float(squared) / 2
    return any(
        float(tidy(low - place)) <= room and float(tidy(place - high)) <= room
        for low, high in ((normal @ middle,) * 2, _middles_of_bands(hulls, normal))
    )


def _middles_of_bands(hulls: Hulls, normal: Numbers) -> tuple[Number, Number]:
    """If a cap binds and 1/μ is whole, each edge may lie anywhere up to the next point."""
    upper, lower = hulls.facing(normal)
    first, mu = hulls.reach - 1, float(hulls.mu)
    last = first + int(mu < 1 and math.isclose(hulls.reach * mu, 1))
    top, bottom = (each[min(last, len(each) - 1)] for each in (upper, lower))
    return (upper[first] - bottom) / 2, (top - lower[first]) / 2
