"""The problem, as it stands beside the picture."""

from figures.text import number
from figures.view import View
from pages.gaussian_process.model import Fit, Solution
from pages.gaussian_process.settings import Settings
from scenes.scene import Scene
from solvers.problems import Optimisation, RidgeProblem
from teaching.problem import Line


def optimisation(scene: Scene[Settings], solution: Solution) -> Optimisation | None:
    if not isinstance(solution, Fit):
        return None
    kernel, signal = scene.settings.kernel, scene.settings.signal_variance
    return Optimisation(
        RidgeProblem(scene.points, kernel, signal, solution.noise), solution.weights
    )


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    a = scene.settings.signal_variance
    noise = view.values.get("noise_variance", scene.settings.noise_variance)
    return [
        ("mean", "[mean:a k_z^⊤ Σ^{−1} t]"),
        ("variance", "[band:a k(z, z) − a^2 k_z^⊤ Σ^{−1} k_z]"),
        ("where", "Σ = aK + [noise-band:s^2]I"),
        ("", f"a = {number(a, 3)},  [noise-band:s^2] = {number(noise, 3)}"),
    ]
