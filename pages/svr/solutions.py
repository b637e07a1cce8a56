"""The lesson's solutions, kept so that a change of step or the text need not solve again."""

from typing import TypeAlias

from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from solvers.core import Status
from solvers.shift import Bisector, shift_line
from solvers.tubes import Tube, flattest_tube, soft_tube, thinnest_tube
from teaching.memo import Memo

Outcome: TypeAlias = Tube | Bisector | ClosestPoints | Status

_thinnest: Memo[Tube | Status] = Memo()
_outcomes: Memo[Outcome] = Memo()


def thinnest_of(scene: Scene) -> Tube | Status:
    return _thinnest.get(scene.key(), lambda: thinnest_tube(scene.points))


def outcome_of(scene: Scene) -> Outcome:
    """The chosen method's line. Where the shifted hulls meet, the point that lies in both."""
    return _outcomes.get(scene.key("method", "epsilon", "mu", "C"), lambda: _solve(scene))


def _solve(scene: Scene) -> Outcome:
    points, method, epsilon = scene.points, scene.settings["method"], scene.settings["epsilon"]
    thinnest = thinnest_of(scene)
    if isinstance(thinnest, str):
        return thinnest
    if method == "soft":
        return soft_tube(points, epsilon, scene.settings["C"])
    if method == "flattest":
        return flattest_tube(points, epsilon, thinnest)
    return shift_line(points, epsilon, scene.settings["mu"])
