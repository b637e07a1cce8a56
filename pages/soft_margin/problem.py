"""The problem: as it stands beside the picture, and as a record with the solver's answer."""

import numpy as np

from figures.view import View
from pages.soft_margin.model import Solution
from pages.soft_margin.settings import Settings
from scenes.scene import Scene
from solvers.problems import MarginProblem, Optimisation
from solvers.results import Unsolved
from teaching import penalty
from teaching.problem import Line, Term, half_norm, objective, subject_to, total_slack


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    form = scene.settings.form
    values = view.values if "slack" in view.values else {}
    w, C = values.get("w"), values.get("C", 1)
    if form.norm == "plain":
        length = Term("‖w‖", None if w is None else float(np.linalg.norm(w)), "width")
    else:
        length = half_norm(w)
    power, slack_maths = (2, "ξ_i^2") if form.slack == "squared" else (1, "ξ_i")
    costs = None
    if values:
        costs = values["slack"] ** power * penalty.class_weights(scene, scene.labels)
    loss = total_slack(costs, C)._replace(maths=f"Σ{slack_maths}")
    if scene.settings.weighted:
        loss = Term(f"ΣC_i{slack_maths}", None if loss.value is None else C * loss.value, "slack")
    constraints = subject_to("y_i (w · x_i + b) ≥ 1 − [slack:ξ_i]", "[slack:ξ_i] ≥ 0")
    penalties = penalty.penalty_lines(scene, values.get("C"))
    return objective("minimise", length, loss) + penalties + constraints


def optimisation(scene: Scene[Settings], solution: Solution) -> Optimisation | None:
    settings, classifier = scene.settings, solution.classifier
    if settings.form.norm == "plain" or solution.C is None:
        return None
    problem = MarginProblem(
        scene.points,
        scene.labels,
        solution.C,
        settings.positive_weight,
        slack=settings.form.slack,
        from_nu=settings.nu is not None,
    )
    if isinstance(classifier, Unsolved):
        return Optimisation(problem)
    return Optimisation(problem, classifier.alpha, classifier.others)
