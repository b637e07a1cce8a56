"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from pages.model_selection.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    lines = [
        ("minimise", "½‖w‖^2 + C Σξ_i"),
        *subject_to("y_i [boundary:f(x_i)] ≥ 1 − ξ_i", "ξ_i ≥ 0"),
    ]
    for symbol, name in (("C", "C"), ("γ", "gamma")):
        if name in view.values:
            lines.append(("where", f"{symbol} = {number(view.values[name], 3)}"))
    return lines
