"""The problem, as it stands beside the picture."""

from figures.view import View
from scenes.scene import Scene
from teaching.problem import Line, subject_to


def state_problem(scene: Scene, view: View) -> list[Line]:
    side = "y_i ([boundary:w · x_i + b]) ≥ 1"
    if scene.settings["C"] is None and view.values.get("separable"):
        return [("minimise", "[margin:½‖w‖^2]"), *subject_to(side)]
    return [("minimise", "[margin:½‖w‖^2] + ΣC_iξ_i"), *subject_to(f"{side} − ξ_i", "ξ_i ≥ 0")]
