"""The problem, as it stands beside the picture."""

import numpy as np

from figures.view import View
from pages.one_class.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    radius, decision, mu = (view.values.get(name) for name in ("radius", "decision", "mu"))
    slack = None if decision is None else float(np.maximum(0, -decision).sum())
    size = Term("R^2", None if radius is None else radius**2, "centre")
    penalty = Term("Σξ_i", slack, "", ("μ", mu or 1))
    constraints = subject_to("‖φ(x_i) − [centre:c]‖^2 ≤ [centre:R^2] + ξ_i", "ξ_i ≥ 0")
    return objective("minimise", size, penalty) + constraints
