"""The problem, as it stands beside the picture."""

from figures.view import View
from pages.losses.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, half_norm, objective, total_slack

_FORMULAS = {
    "hinge": "max(0, 1 − m)",
    "squared-hinge": "max(0, 1 − m)^2",
    "logistic": "log(1 + e^{−m})",
    "squared": "(1 − m)^2",
}


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    regulariser = half_norm(view.values.get("w"), "margin")
    loss = total_slack(view.values.get("losses"), scene.settings.C, "")._replace(maths="Σℓ(m_i)")
    return [
        *objective("minimise", regulariser, loss),
        ("where", "m_i = y_i ([boundary:w · x_i + b])"),
        ("", f"ℓ(m) = {_FORMULAS[scene.settings.loss]}"),
    ]
