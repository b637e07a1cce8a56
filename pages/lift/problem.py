"""The problem, as it stands beside the picture."""

import numpy as np

from figures.view import View
from pages.lift.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, half_norm, objective, subject_to, total_slack


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    C, decision = scene.settings.C, view.values.get("decision")
    side = "y_i ([plane:w · φ(x_i) + b]) ≥ 1"
    length = half_norm(view.values.get("w"), "plane")
    if C is None:
        return objective("minimise", length) + subject_to(side)
    slack = None if decision is None else np.maximum(0, 1 - scene.labels * decision)
    return [
        *objective("minimise", length, total_slack(slack, C, "")),
        *subject_to(f"{side} − ξ_i", "ξ_i ≥ 0"),
    ]
