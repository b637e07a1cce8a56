"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from pages.cover.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    formula = "[formula:2 Σ_{k<d} (n − 1)! / (k! (n − 1 − k)!)]"
    lines = [("find", "w"), *subject_to("y_i [boundary:w · φ(x_i)] > 0"), ("separable", formula)]
    count = view.values.get("cover_count")
    if count is not None:
        lines.append(("", f"= [formula:{number(float(count), 6)}]"))
    return lines
