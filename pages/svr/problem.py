"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from pages.svr.settings import method_of
from scenes.scene import Scene
from teaching.problem import Line, Term, half_norm, objective, subject_to, total_slack


def state_problem(scene: Scene, view: View) -> list[Line]:
    method, epsilon = method_of(scene.settings), number(scene.settings["epsilon"], 3)
    if method == "shift":
        return [
            *objective("minimise", Term("‖c − d‖", view.values.get("distance"), "closest")),
            ("where", "[closest:c] = Σu_i (x_i, t_i + ε)"),
            ("", "[closest:d] = Σv_i (x_i, t_i − ε)"),
            *subject_to("Σu_i = Σv_i = 1", f"0 ≤ u_i, v_i ≤ μ = {number(scene.settings['mu'], 3)}"),
            ("where", f"ε = {epsilon}"),
        ]
    slope = view.values.get("slope") if view.status == "solved" else None
    terms, inside = (
        [half_norm(slope, "fit")._replace(maths="½a^2")],
        ["|t_i − a x_i − b| ≤ [tube:ε]"],
    )
    if method == "soft":
        terms.append(total_slack(view.values.get("slack"), scene.settings["C"]))
        inside = [f"{inside[0]} + [slack:ξ_i]", "[slack:ξ_i] ≥ 0"]
    return [
        *objective("minimise", *terms),
        *subject_to(*inside),
        ("where", f"[tube:ε] = {epsilon}"),
    ]
