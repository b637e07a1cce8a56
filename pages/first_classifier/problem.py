"""The problem, as it stands beside the picture."""

from figures.view import View
from pages.first_classifier.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    margin = Term("margin", view.values.get("margin"), "margin")
    return objective("maximise", margin) + subject_to("y_i (w · x_i + b) ≥ margin", "‖w‖ = 1")
