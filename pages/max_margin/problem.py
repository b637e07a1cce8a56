"""The problem: as it stands beside the picture, and as a record with the solver's answer."""

from figures.text import number
from figures.view import View
from pages.max_margin.model import Separated, Solution
from pages.max_margin.settings import Settings
from scenes.scene import Scene
from solvers.problems import MarginProblem, Optimisation
from teaching.problem import Line, Term, half_norm, objective, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    form, through_origin = scene.settings.form, scene.settings.through_origin
    side = "y_i (w · x_i)" if through_origin else "y_i (w · x_i + b)"
    if form == "any":
        unknowns = "[normal:w]" if through_origin else "[normal:w], b"
        return [("find", unknowns), *subject_to(f"{side} ≥ 1")]
    if form == "unit":
        margin = Term("t", view.values.get("margin"), "width")
        return objective("maximise", margin) + subject_to(f"{side} ≥ [width:t]", "‖w‖ ≤ 1")
    lines = objective("minimise", half_norm(view.values.get("w"))) + subject_to(f"{side} ≥ 1")
    if width := view.values.get("width"):
        lines.append(("where", f"[width:2/‖w‖ = {number(width, 3)}]"))
    return lines


def optimisation(scene: Scene[Settings], solution: Solution) -> Optimisation | None:
    form = scene.settings.form
    if form == "any":
        return None
    problem = MarginProblem(
        scene.points,
        scene.labels,
        through_origin=scene.settings.through_origin,
        unit_normal=form == "unit",
    )
    if not isinstance(solution, Separated):
        return Optimisation(problem)
    return Optimisation(problem, solution.best.alpha, solution.classifier.others)
