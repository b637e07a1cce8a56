"""The problem, as it stands beside the picture."""

from figures.view import View
from pages.authorship.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    """Of the drawn plane or, without a picture, of the verdict's SVM."""
    drawn = scene.settings.shows_picture
    plane = view.solution.plane if view.solution else None
    side = "y_i ([boundary:w · x_i + b]) ≥ 1" if drawn else "y_i [boundary:f(x_i)] ≥ 1"
    if drawn and plane and plane.C is None:
        return [("minimise", "[margin:½‖w‖^2]"), *subject_to(side)]
    return [("minimise", "[margin:½‖w‖^2] + ΣC_iξ_i"), *subject_to(f"{side} − ξ_i", "ξ_i ≥ 0")]
