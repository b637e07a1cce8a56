"""The problem: as it stands beside the picture, and as a record with the solver's answer."""

from figures.text import number
from figures.view import View
from pages.epsilon_shift import problem as shift
from pages.svr.model import Solution, TubeSolution
from pages.svr.settings import Settings
from scenes.scene import Scene
from solvers.problems import Optimisation, TubeProblem
from solvers.tubes import Tube
from teaching.problem import Line, half_norm, objective, subject_to, total_slack


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    settings = scene.settings
    if settings.method == "shift":
        return shift.state_problem(scene, view)
    slope = view.values.get("slope") if view.status == "solved" else None
    terms = [half_norm(slope, "fit")._replace(maths="½a^2")]
    in_tube = "|t_i − a x_i − b| ≤ [tube:ε]"
    if settings.method == "soft":
        terms.append(total_slack(view.values.get("slack"), settings.C))
        constraints = subject_to(f"{in_tube} + [slack:ξ_i]", "[slack:ξ_i] ≥ 0")
    else:
        constraints = subject_to(in_tube)
    return [
        *objective("minimise", *terms),
        *constraints,
        ("where", f"[tube:ε] = {number(settings.epsilon, 3)}"),
    ]


def optimisation(scene: Scene[Settings], solution: Solution) -> Optimisation:
    settings = scene.settings
    if settings.method == "shift" and not isinstance(solution, TubeSolution):
        return shift.optimisation(scene, solution)
    C = settings.C if settings.method == "soft" else None
    problem = TubeProblem(scene.points, settings.epsilon, C)
    if isinstance(solution, TubeSolution) and isinstance(solution.fit, Tube):
        return Optimisation(problem, solution.fit.beta, solution.fit.others)
    return Optimisation(problem)
