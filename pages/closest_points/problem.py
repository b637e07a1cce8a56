"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from pages.closest_points.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    return [
        *objective("minimise", Term("‖c − d‖", view.values.get("distance"), "closest")),
        ("where", "[closest:c] = Σ_+ u_i x_i,  [closest:d] = Σ_− u_i x_i"),
        *subject_to("Σ_+ u_i = Σ_− u_i = 1", f"0 ≤ u_i ≤ μ = {number(scene.settings.mu, 3)}"),
    ]
