"""The line that the chosen method finds, and the settings at which another finds its slope."""

from typing import NamedTuple

import numpy as np

from geometry.shift import shift_of
from scenes.limits import MAX_COORDINATE
from scenes.scene import Scene, Settings
from scenes.settings import POSITIVE
from solvers.closest_points import ClosestPoints
from solvers.core import Status
from solvers.shift import Bisector, MatchingSvr, shift_line
from solvers.tubes import Tube, flattest_tube, soft_tube, thinnest_tube
from teaching.cache import cached


class Solution(NamedTuple):
    thinnest: Tube
    found: Tube | Bisector | ClosestPoints | Status
    """Where the shifted hulls meet, the point that lies in both."""
    matching: Settings
    """From the shift to SVR, or back. Empty if no settings give the same slope."""


def solve(scene: Scene, previous: Solution | Status | None) -> Solution | Status:
    points, method, epsilon = scene.points, scene.settings["method"], scene.settings["epsilon"]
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


def matching_settings(scene: Scene) -> Settings:
    solution = solve(scene, None)
    return {} if isinstance(solution, str) else solution.matching


def _svr(match: MatchingSvr) -> Settings:
    if match.epsilon < 0 or not POSITIVE[0] <= (match.C or 1) <= POSITIVE[1]:
        return {}
    if match.C is None:
        return {"method": "flattest", "epsilon": match.epsilon}
    return {"method": "soft", "epsilon": match.epsilon, "C": match.C}
