"""The problem: as it stands beside the picture, and as a record with the solver's answer."""

import numpy as np

from figures.view import View
from pages.lift import notation
from pages.lift.model import Lifted
from pages.lift.settings import Settings
from scenes.scene import Scene
from solvers.classifier import Classifier
from solvers.problems import MarginProblem, Optimisation
from teaching.problem import Line, half_norm, objective, subject_to, total_slack

# In letters.
_ROOM_FOR_THE_MAP = 36


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    C, decision = scene.settings.C, view.values.get("decision")
    side = "y_i ([plane:w · φ(x_i) + b]) ≥ 1"
    length = half_norm(view.values.get("w"), "plane")
    own_map = _own_map(view.solution) if view.solution else []
    if C is None:
        return objective("minimise", length) + subject_to(side) + own_map
    slack = None if decision is None else np.maximum(0, 1 - scene.labels * decision)
    return [
        *objective("minimise", length, total_slack(slack, C, "")),
        *subject_to(f"{side} − ξ_i", "ξ_i ≥ 0"),
        *own_map,
    ]


def _own_map(model: Lifted) -> list[Line]:
    if model.lift.name != "formula":
        return []
    features = notation.abridged(notation.features(model.lift), _ROOM_FOR_THE_MAP)
    return [("where", f"φ(x) = ({', '.join(features)})")]


def optimisation(scene: Scene[Settings], model: Lifted) -> Optimisation:
    problem = MarginProblem(scene.points, scene.labels, scene.settings.C, features=model.lift)
    if not isinstance(model.result, Classifier):
        return Optimisation(problem)
    return Optimisation(problem, model.result.alpha, model.result.others)
