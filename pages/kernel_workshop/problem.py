"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from scenes.scene import Scene
from teaching.problem import Line, subject_to


def state_problem(scene: Scene, view: View) -> list[Line]:
    eigenvalues = view.values.get("eigenvalues", ())
    least = (
        [("", f"[eigenvalues:λ_{{min}}] = {number(eigenvalues[-1], 3)}")]
        if len(eigenvalues)
        else []
    )
    return [
        ("find", "φ"),
        *subject_to("[matrix:K_{ij}] = ⟨φ(x_i), φ(x_j)⟩"),
        ("possible if", "[eigenvalues:λ_{min}] ≥ 0"),
        *least,
    ]
