"""The problem, as it stands beside the picture."""

from figures.view import View
from pages.kernel_pca.settings import Settings
from scenes.scene import Scene
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    eigenvalues = view.values.get("eigenvalues", ())
    spread = Term("Σ⟨u, φ(x_i) − m⟩^2", eigenvalues[0] if len(eigenvalues) else None, "eigenvalues")
    return [*objective("maximise", spread), *subject_to("‖u‖ = 1"), ("where", "m = Σφ(x_i) / n")]
