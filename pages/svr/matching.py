"""The settings at which another method finds the same slope. Empty if there are none."""

import numpy as np

from geometry.shift import shift_of
from pages.svr.solutions import outcome_of
from scenes.limits import MAX_COORDINATE
from scenes.scene import Scene, Settings
from scenes.settings import POSITIVE
from solvers.shift import Bisector
from solvers.tubes import Tube


def to_svr(scene: Scene) -> Settings:
    found = outcome_of(scene)
    if not isinstance(found, Bisector) or found.match.epsilon < 0:
        return {}
    if found.match.C is None:
        return {"method": "flattest", "epsilon": found.match.epsilon}
    if not POSITIVE[0] <= found.match.C <= POSITIVE[1]:
        return {}
    return {"method": "soft", "epsilon": found.match.epsilon, "C": found.match.C}


def to_shift(scene: Scene) -> Settings:
    found = outcome_of(scene)
    if not isinstance(found, Tube) or not found.beta.any():
        return {}
    cap = scene.settings["C"] if scene.settings["method"] == "soft" else np.inf
    epsilon, mu = shift_of(found.beta, scene.points[:, 1], cap)
    return {"method": "shift", "epsilon": epsilon, "mu": mu} if epsilon <= MAX_COORDINATE else {}
