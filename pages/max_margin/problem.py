"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from pages.max_margin.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, Term, half_norm, objective, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    form, through_origin = scene.settings.form, scene.settings.through_origin
    side = "y_i (w · x_i)" if through_origin else "y_i (w · x_i + b)"
    if form == "any":
        unknowns = "[normal:w]" if through_origin else "[normal:w], b"
        return [("find", unknowns), *subject_to(f"{side} ≥ 1")]
    if form == "unit":
        margin = Term("t", view.values.get("margin"), "width")
        return objective("maximise", margin) + subject_to(f"{side} ≥ [width:t]", "‖w‖ ≤ 1")
    lines = objective("minimise", half_norm(view.values.get("w"))) + subject_to(f"{side} ≥ 1")
    if width := view.values.get("width"):
        lines.append(("where", f"[width:2/‖w‖ = {number(width, 3)}]"))
    return lines
