"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from pages.algorithms.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    D = Term("Σα_i − ½ Σα_iα_j y_i y_j k(x_i, x_j)", view.values.get("dual_value"))
    lines = objective("maximise", D)
    if "optimum" in view.values:
        lines.append(("optimum", f"[optimum:{number(view.values['optimum'], 3)}]"))
    box = f"0 ≤ α_i ≤ C = {number(scene.settings.C, 3)}"
    return lines + subject_to("Σα_i y_i = 0", box)
