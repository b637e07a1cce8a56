"""The problem, as it stands beside the picture."""

import numpy as np

from figures.view import View
from scenes.scene import Scene
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene, view: View) -> list[Line]:
    radius, decision, mu = (view.values.get(name) for name in ("radius", "decision", "mu"))
    slack = None if decision is None else float(np.maximum(0, -decision).sum())
    terms = Term("R^2", radius and radius**2, "centre"), Term("Σξ_i", slack, "", ("μ", mu or 1))
    constraints = subject_to("‖φ(x_i) − [centre:c]‖^2 ≤ [centre:R^2] + ξ_i", "ξ_i ≥ 0")
    return objective("minimise", *terms) + constraints
