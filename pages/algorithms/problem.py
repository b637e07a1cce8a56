"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from scenes.scene import Scene
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene, view: View) -> list[Line]:
    D = Term("Σα_i − ½ Σα_iα_j y_i y_j k(x_i, x_j)", view.values.get("dual_value"))
    best = (
        [("optimum", f"[optimum:{number(view.values['optimum'], 3)}]")]
        if "optimum" in view.values
        else []
    )
    box = f"0 ≤ α_i ≤ C = {number(scene.settings['C'], 3)}"
    return objective("maximise", D) + best + subject_to("Σα_i y_i = 0", box)
