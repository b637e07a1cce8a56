"""The bisector of the shifted hulls, and the lines that it is compared with."""

from typing import NamedTuple

from geometry.arrays import Array
from pages.epsilon_shift.settings import ShiftSettings
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from solvers.results import Unsolved
from solvers.shift import Bisector, shift_line
from solvers.tubes import Tube, least_squares, thinnest_tube
from teaching.cache import cached


class Baselines(NamedTuple):
    """Two fits that depend on the points alone."""

    thinnest: Tube
    least_squares: tuple[float, float]
    """Slope and intercept."""


class Solution(NamedTuple):
    baselines: Baselines
    outcome: Bisector | ClosestPoints | Unsolved
    """`ClosestPoints` if the shifted hulls meet: it holds a point that lies in both."""


def solve(scene: Scene[ShiftSettings], previous: Solution | Unsolved | None) -> Solution | Unsolved:
    baselines = fit_baselines(scene.points)
    if isinstance(baselines, Unsolved):
        return baselines
    return Solution(baselines, shift_line(scene.points, scene.settings.epsilon, scene.settings.mu))


@cached
def fit_baselines(points: Array) -> Baselines | Unsolved:
    thinnest = thinnest_tube(points)
    if isinstance(thinnest, Unsolved):
        return thinnest
    return Baselines(thinnest, least_squares(points))
