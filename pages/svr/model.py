"""The line that the chosen method finds, and the settings at which another finds its slope."""

from typing import NamedTuple, TypeAlias

import numpy as np

from geometry.shift import shift_of
from pages.epsilon_shift import model as shift
from pages.svr.settings import Settings
from scenes.lesson_settings import SettingValues
from scenes.limits import MAX_COORDINATE
from scenes.scene import Scene
from scenes.settings import POSITIVE
from solvers.results import Unsolved
from solvers.shift import Bisector, MatchingSvr
from solvers.tubes import Tube, flattest_tube, soft_tube
from teaching.lesson import Impossible

_OUT_OF_RANGE = "The matching settings are too large or too small to be used."


class MatchingShift(NamedTuple):
    """The settings at which the ε-shift finds the same slope as a tube."""

    epsilon: float
    mu: float


class TubeSolution(NamedTuple):
    baselines: shift.Baselines
    fit: Tube | Unsolved
    match: MatchingShift | None = None


Solution: TypeAlias = TubeSolution | shift.Solution | Unsolved


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    points, settings = scene.points, scene.settings
    if settings.method == "shift":
        return shift.solve(scene, None)
    baselines = shift.fit_baselines(points)
    if isinstance(baselines, Unsolved):
        return baselines
    if settings.method == "soft":
        C = settings.C
        fit = soft_tube(points, settings.epsilon, C)
    else:
        C = np.inf
        fit = flattest_tube(points, settings.epsilon, baselines.thinnest)
    if isinstance(fit, Unsolved) or not fit.beta.any():
        return TubeSolution(baselines, fit)
    match = MatchingShift(*shift_of(fit.beta, points[:, 1], C))
    return TubeSolution(baselines, fit, match if match.epsilon <= MAX_COORDINATE else None)


def matching_settings(scene: Scene[Settings]) -> SettingValues:
    """From a tube to the shift with the same slope, or back. Raises `Impossible`."""
    solution = solve(scene, None)
    if isinstance(solution, TubeSolution) and isinstance(solution.fit, Tube):
        return _shift_settings(solution.fit, solution.match)
    if isinstance(solution, shift.Solution) and isinstance(solution.outcome, Bisector):
        return _tube_settings(solution.outcome.match)
    raise Impossible("There is no line to match yet.")


def _shift_settings(fit: Tube, match: MatchingShift | None) -> SettingValues:
    if not fit.beta.any():
        raise Impossible("No shift matches: this tube has no support vectors to make $c$ and $d$.")
    if match is None:
        raise Impossible(_OUT_OF_RANGE)
    return {"method": "shift", "epsilon": match.epsilon, "mu": match.mu}


def _tube_settings(match: MatchingSvr) -> SettingValues:
    if match.epsilon < 0:
        raise Impossible("No SVR matches: its tube would need a negative $ε$. Raise $μ$ first.")
    if match.C is None:
        return {"method": "flattest", "epsilon": match.epsilon}
    lowest, highest = POSITIVE
    if not lowest <= match.C <= highest:
        raise Impossible(_OUT_OF_RANGE)
    return {"method": "soft", "epsilon": match.epsilon, "C": match.C}
