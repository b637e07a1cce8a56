"""The corner or the edge with which a hull, reduced or not, faces the other one."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sympy import Expr, S

from solvers.exact.answers import ExactHulls
from solvers.exact.gram import Vector, dot


class Mixture(NamedTuple):
    weights: Mapping[int, Expr]
    """By row, without the zeros."""
    at: Vector


def mixture(points: Sequence[Vector], weights: Mapping[int, Expr]) -> Mixture:
    used = {row: weight for row, weight in sorted(weights.items()) if weight}
    columns = zip(*(points[row] for row in used), strict=True)
    return Mixture(used, tuple(dot(list(used.values()), column) for column in columns))


def difference(left: Vector, right: Vector) -> Vector:
    return tuple(a - b for a, b in zip(left, right, strict=True))


def members(hulls: ExactHulls, label: int) -> list[int]:
    return [row for row, y in enumerate(hulls.labels) if y == label]


def along_the_faces(hulls: ExactHulls, at: Vector) -> Expr:
    """A coordinate at right angles to c − d."""
    return hulls.normal[0] * at[1] - hulls.normal[1] * at[0]


def face(hulls: ExactHulls, label: int) -> list[Mixture]:
    """One corner, or the two ends of an edge. Each gives the cap to the nearest points first."""
    ends: dict[Vector, Mixture] = {}
    for way in (1, -1):
        ranked = sorted(
            (label * hulls.scores[row], way * along_the_faces(hulls, hulls.points[row]), row)
            for row in members(hulls, label)
        )
        weights = {
            row: max(S.Zero, min(hulls.mu, 1 - rank * hulls.mu))
            for rank, (_, _, row) in enumerate(ranked)
        }
        end = mixture(hulls.points, weights)
        ends.setdefault(end.at, end)
    return sorted(ends.values(), key=lambda end: list(end.weights))


def overlap(hulls: ExactHulls, faces: Sequence[Sequence[Mixture]]) -> tuple[Expr, Expr]:
    """The stretch along the faces over which they stand opposite each other."""
    spans = [[along_the_faces(hulls, end.at) for end in ends] for ends in faces]
    return max(map(min, spans)), min(map(max, spans))
