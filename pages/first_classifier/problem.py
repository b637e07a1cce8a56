"""The problem: as it stands beside the picture, and as a record with the solver's answer."""

from figures.view import View
from pages.first_classifier.model import Solution, Trained
from pages.first_classifier.settings import Settings
from scenes.scene import Scene
from solvers.problems import MarginProblem, Optimisation
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    margin = Term("margin", view.values.get("margin"), "margin")
    return objective("maximise", margin) + subject_to("y_i (w · x_i + b) ≥ margin", "‖w‖ = 1")


def optimisation(scene: Scene[Settings], solution: Solution) -> Optimisation:
    """This lesson has no α yet, so it does not say whether they are unique."""
    best = solution.best if isinstance(solution, Trained) else None
    return Optimisation(MarginProblem(scene.points, scene.labels), best.alpha if best else None)
