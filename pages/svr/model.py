"""The line that the chosen method finds, and the settings at which another finds its slope."""

from typing import NamedTuple

import numpy as np

from geometry.shift import shift_of
from pages.svr.settings import method_of
from scenes.lesson_settings import SettingValues
from scenes.limits import MAX_COORDINATE
from scenes.scene import Scene
from scenes.settings import POSITIVE
from solvers.closest_points import ClosestPoints
from solvers.core import Status
from solvers.shift import Bisector, MatchingSvr, shift_line
from solvers.tubes import Tube, flattest_tube, soft_tube, thinnest_tube
from teaching.cache import cached
from teaching.lesson import Impossible


class Solution(NamedTuple):
    thinnest: Tube
    found: Tube | Bisector | ClosestPoints | Status
    """Where the shifted hulls meet, the point that lies in both."""
    matching: SettingValues
    """From the shift to SVR, or back. Empty if no settings give the same slope."""


def solve(scene: Scene, previous: Solution | Status | None) -> Solution | Status:
    points, method, epsilon = scene.points, method_of(scene.settings), scene.settings["epsilon"]
    thinnest = cached(thinnest_tube)(points)
    if isinstance(thinnest, str):
        return thinnest
    if method == "shift":
        found = shift_line(points, epsilon, scene.settings["mu"])
        return Solution(thinnest, found, _svr(found.match) if isinstance(found, Bisector) else {})
    C = scene.settings["C"] if method == "soft" else np.inf
    fit = soft_tube(points, epsilon, C) if np.inf > C else flattest_tube(points, epsilon, thinnest)
    if isinstance(fit, str) or not fit.beta.any():
        return Solution(thinnest, fit, {})
    shift, mu = shift_of(fit.beta, points[:, 1], C)
    matching = {"method": "shift", "epsilon": shift, "mu": mu}
    return Solution(thinnest, fit, matching if shift <= MAX_COORDINATE else {})


def matching_settings(scene: Scene) -> SettingValues:
    solution = solve(scene, None)
    if isinstance(solution, str) or not isinstance(solution.found, Tube | Bisector):
        raise Impossible("There is no line to match yet.")
    if solution.matching:
        return solution.matching
    if isinstance(solution.found, Tube) and not solution.found.beta.any():
        raise Impossible("No shift matches: this tube has no support vectors to make $c$ and $d$.")
    if isinstance(solution.found, Bisector) and solution.found.match.epsilon < 0:
        raise Impossible("No SVR matches: its tube would need a negative $ε$. Raise $μ$ first.")
    raise Impossible("The matching settings are too large or too small to be used.")


def _svr(match: MatchingSvr) -> SettingValues:
    if match.epsilon < 0 or not POSITIVE[0] <= (match.C or 1) <= POSITIVE[1]:
        return {}
    if match.C is None:
        return {"method": "flattest", "epsilon": match.epsilon}
    return {"method": "soft", "epsilon": match.epsilon, "C": match.C}
