"""The problem, as it stands beside the picture."""

import numpy as np

from figures.view import View
from pages.soft_margin.settings import form
from scenes.scene import Scene
from teaching import penalty
from teaching.problem import Line, Term, half_norm, objective, subject_to, total_slack


def state_problem(scene: Scene, view: View) -> list[Line]:
    (norm, slack), values = form(scene), view.values if "slack" in view.values else {}
    w, C, power = values.get("w"), values.get("C", 1), 2 if slack == "squared" else 1
    length = half_norm(w)
    if norm == "plain":
        length = Term("‖w‖", None if w is None else float(np.linalg.norm(w)), "width")
    paid = values["slack"] ** power * penalty.class_weights(scene, scene.labels) if values else None
    loss = total_slack(paid, C)._replace(maths="Σξ_i" + "^2" * (power == 2))
    if scene.settings["positive_weight"] != 1:
        loss = Term(loss.maths.replace("Σ", "ΣC_i"), loss.value and C * loss.value, "slack")
    constraints = subject_to("y_i (w · x_i + b) ≥ 1 − [slack:ξ_i]", "[slack:ξ_i] ≥ 0")
    penalties = penalty.penalty_lines(scene, values.get("C"))
    return objective("minimise", length, loss) + penalties + constraints
