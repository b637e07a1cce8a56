"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from scenes.scene import Scene
from teaching.problem import Line, subject_to


def state_problem(scene: Scene, view: View) -> list[Line]:
    chosen = {symbol: view.values.get(name) for symbol, name in (("C", "C"), ("γ", "gamma"))}
    return [
        ("minimise", "½‖w‖^2 + C Σξ_i"),
        *subject_to("y_i [boundary:f(x_i)] ≥ 1 − ξ_i", "ξ_i ≥ 0"),
        *(("where", f"{name} = {number(value, 3)}") for name, value in chosen.items() if value),
    ]
