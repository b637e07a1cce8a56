"""The problem: as it stands beside the picture, and as a record with the solver's answer."""

from figures.text import number
from figures.view import View
from pages.kernel_svr.model import Solution
from pages.kernel_svr.settings import Settings
from scenes.scene import Scene
from solvers.kernel_svr import KernelTube
from solvers.problems import Optimisation, TubeProblem
from teaching.problem import Line, half_norm, objective, subject_to, total_slack


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    slack = total_slack(view.values.get("slack"), scene.settings.C)
    return [
        *objective("minimise", half_norm(view.values.get("norm"), "fit"), slack),
        *subject_to("|t_i − f(x_i)| ≤ [tube:ε] + [slack:ξ_i]", "[slack:ξ_i] ≥ 0"),
        ("where", f"[tube:ε] = {number(scene.settings.epsilon, 3)}"),
    ]


def optimisation(scene: Scene[Settings], solution: Solution) -> Optimisation:
    settings = scene.settings
    problem = TubeProblem(scene.points, settings.epsilon, settings.C, settings.kernel)
    if not isinstance(solution, KernelTube):
        return Optimisation(problem)
    return Optimisation(problem, solution.dual.g, solution.dual.others)
