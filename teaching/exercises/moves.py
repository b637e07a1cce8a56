"""A lecturer's own scene, shifted, reflected and reordered. None of these makes it harder."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations, product
from random import Random

import numpy as np
from sympy import Expr, S

from geometry.arrays import Array
from geometry.kernels import Linear
from scenes.scene import Scene
from solvers.exact.gram import exact_points
from solvers.problems import MarginProblem, Problem

_LONGEST_SHIFT = 4
# Every order is tried for as many points as have no more than this.
_MOST_ORDERS = 720


def round_steps(points: Array) -> list[Expr]:
    """By which a person would move these points along each axis: 1, for a sheet's usual ones.

    It is a power of ten that suits their extent, unless that would give them longer fractions.
    """
    return [
        max(
            S(10) ** math.floor(math.log10((extent or 1) / 2)),
            S.One / math.lcm(*(value.q for value in values)),
        )
        for extent, values in zip(
            np.ptp(points, axis=0), zip(*exact_points(points), strict=True), strict=True
        )
    ]


def moved(scene: Scene, problem: Problem, random: Random) -> list[Scene]:
    """The scene as it is, and then in every other place, each time in a random order."""
    is_tied = isinstance(problem, MarginProblem) and (
        problem.through_origin or problem.features or not isinstance(problem.kernel, Linear)
    )
    # Where the origin matters, a shift would make another problem.
    reach = 0 if is_tied else _LONGEST_SHIFT
    shifts = np.array(list(product(range(-reach, reach + 1), repeat=scene.dimension)))
    places = []
    for points in _reflections(scene):
        steps = round_steps(points)
        away = scene.points.min(axis=0) - points.min(axis=0)
        way_back = 0 if is_tied else np.round(away / np.array(steps, float))
        places += [_shifted(points, shift, steps) for shift in shifts + way_back]
    random.shuffle(places)
    others = [replace(scene, points=points) for points in places]
    return [scene, *(with_rows(other, _random_order(other, random)) for other in others)]


def reordered(scenes: list[Scene], random: Random) -> Iterator[Scene]:
    """Each of the scenes in one order, then each in the next."""
    count = len(scenes[0].points)
    if math.factorial(count) <= _MOST_ORDERS:
        orders = list(map(list, permutations(range(count))))
        random.shuffle(orders)
    else:
        orders = [_random_order(scenes[0], random) for _ in range(_MOST_ORDERS)]
    return (with_rows(scene, order) for order in orders for scene in scenes)


def _reflections(scene: Scene) -> list[Array]:
    """In the axes. Two unnamed features may also change places."""
    signs = product((1, -1), repeat=scene.dimension)
    mirrored = [scene.points * sign + 0.0 for sign in signs]
    can_swap = scene.dimension == 2 and len(scene.labels) and not scene.axis_names
    return mirrored + [points[:, ::-1] for points in mirrored if can_swap]


def _shifted(points: Array, counts: Array, steps: list[Expr]) -> Array:
    """In fractions, so that 0.1 + 3 stays a short number."""
    shift = [int(count) * step for count, step in zip(counts, steps, strict=True)]
    return np.array(np.array(exact_points(points)) + shift, dtype=float)


def _random_order(scene: Scene, random: Random) -> list[int]:
    return random.sample(range(len(scene.points)), len(scene.points))


def with_rows(scene: Scene, rows: list[int]) -> Scene:
    """Only these points, in this order."""
    labels = scene.labels[rows] if len(scene.labels) else scene.labels
    return replace(scene, points=scene.points[rows], labels=labels)
