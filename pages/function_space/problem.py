"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from pages.function_space.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, Term, objective


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    norm = view.values.get("whole_norm")
    name = "f + h" if norm != view.values.get("norm") else "f"
    loss = Term("Σℓ(t_i, f(x_i))", view.values.get("loss"), "loss")
    squared_norm = None if norm is None else norm**2
    size = Term(f"‖{name}‖^2", squared_norm, "f", ("λ", scene.settings.lambda_))
    lines = objective("minimise", loss, size)
    if "optimum" in view.values:
        lines.append(("optimum", f"[optimum:{number(view.values['optimum'], 3)}]"))
    return lines
