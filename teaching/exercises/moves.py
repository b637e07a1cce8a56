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


def round_step(points: Array) -> Expr:
    """The power of ten by which a person would move these points: 1, for a sheet's usual ones."""
    extent = np.ptp(points, axis=0).max() or 1
    power = math.floor(math.log10(extent / 2))
    return S(10) ** (max(power, 0) if (points == points.round()).all() else power)


def moved(scene: Scene, problem: Problem, random: Random) -> list[Scene]:
    """The scene as it is, and then in every other place, each time in a random order."""
    is_tied = isinstance(problem, MarginProblem) and (
        problem.through_origin or problem.features or not isinstance(problem.kernel, Linear)
    )
    # Where the origin matters, a shift would make another problem.
    reach = 0 if is_tied else _LONGEST_SHIFT
    shifts = np.array(list(product(range(-reach, reach + 1), repeat=scene.dimension)))
    step, places = round_step(scene.points), []
    for points in _reflections(scene):
        way_back = 0 if is_tied else (scene.points.min(axis=0) - points.min(axis=0)) / float(step)
        places += [_shifted(points, shift, step) for shift in shifts + np.round(way_back)]
    random.shuffle(places)
    others = [replace(scene, points=points) for points in places]
    return [scene, *(_in_order(other, _random_order(other, random)) for other in others)]


def reordered(scenes: list[Scene], random: Random) -> Iterator[Scene]:
    """Each of the scenes in one order, then each in the next."""
    count = len(scenes[0].points)
    if math.factorial(count) <= _MOST_ORDERS:
        orders = list(map(list, permutations(range(count))))
        random.shuffle(orders)
    else:
        orders = [_random_order(scenes[0], random) for _ in range(_MOST_ORDERS)]
    return (_in_order(scene, order) for order in orders for scene in scenes)


def _reflections(scene: Scene) -> list[Array]:
    """In the axes. Two unnamed features may also change places."""
    signs = product((1, -1), repeat=scene.dimension)
    mirrored = [scene.points * sign + 0.0 for sign in signs]
    can_swap = scene.dimension == 2 and len(scene.labels) and not scene.axis_names
    return mirrored + [points[:, ::-1] for points in mirrored if can_swap]


def _shifted(points: Array, steps: Array, step: Expr) -> Array:
    """In fractions, so that 0.1 + 3 stays a short number."""
    return np.array(np.array(exact_points(points)) + [int(n) * step for n in steps], dtype=float)


def _random_order(scene: Scene, random: Random) -> list[int]:
    return random.sample(range(len(scene.points)), len(scene.points))


def _in_order(scene: Scene, order: list[int]) -> Scene:
    labels = scene.labels[order] if len(scene.labels) else scene.labels
    return replace(scene, points=scene.points[order], labels=labels)
