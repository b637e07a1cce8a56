"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from scenes.scene import Scene
from teaching.problem import Line, Term, objective


def state_problem(scene: Scene, view: View) -> list[Line]:
    norm = view.values.get("whole_norm")
    name = "f + h" if norm != view.values.get("norm") else "f"
    loss = Term("Σℓ(t_i, f(x_i))", view.values.get("loss"), "loss")
    size = Term(f"‖{name}‖^2", norm and norm**2, "f", ("λ", scene.settings["lambda"]))
    least = (
        [("optimum", f"[optimum:{number(view.values['optimum'], 3)}]")]
        if "optimum" in view.values
        else []
    )
    return objective("minimise", loss, size) + least
