"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from pages.kernel_workshop.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    lines = [
        ("find", "φ"),
        *subject_to("[matrix:K_{ij}] = ⟨φ(x_i), φ(x_j)⟩"),
        ("possible if", "[eigenvalues:λ_{min}] ≥ 0"),
    ]
    eigenvalues = view.values.get("eigenvalues", ())
    if len(eigenvalues):
        lines.append(("", f"[eigenvalues:λ_{{min}}] = {number(eigenvalues[-1], 3)}"))
    return lines
