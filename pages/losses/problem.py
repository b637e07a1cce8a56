"""The problem, as it stands beside the picture."""

from figures.view import View
from scenes.scene import Scene
from teaching.problem import Line, half_norm, objective, total_slack


def state_problem(scene: Scene, view: View) -> list[Line]:
    loss = total_slack(view.values.get("losses"), scene.settings["C"], "")
    formula = {
        "hinge": "max(0, 1 − m)",
        "squared-hinge": "max(0, 1 − m)^2",
        "logistic": "log(1 + e^{−m})",
        "squared": "(1 − m)^2",
    }[scene.settings["loss"]]
    return [
        *objective(
            "minimise", half_norm(view.values.get("w"), "margin"), loss._replace(maths="Σℓ(m_i)")
        ),
        ("where", "m_i = y_i ([boundary:w · x_i + b])"),
        ("", f"ℓ(m) = {formula}"),
    ]
