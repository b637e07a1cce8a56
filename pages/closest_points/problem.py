"""The problem: as it stands beside the picture, and as a record with the solver's answer."""

from figures.text import number
from figures.view import View
from pages.closest_points.model import Solution
from pages.closest_points.settings import Settings
from scenes.scene import Scene
from solvers.problems import HullProblem, Optimisation
from solvers.results import Unsolved
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene[Settings], view: View) -> list[Line]:
    return [
        *objective("minimise", Term("‖c − d‖", view.values.get("distance"), "closest")),
        ("where", "[closest:c] = Σ_+ u_i x_i,  [closest:d] = Σ_− u_i x_i"),
        *subject_to("Σ_+ u_i = Σ_− u_i = 1", f"0 ≤ u_i ≤ μ = {number(scene.settings.mu, 3)}"),
    ]


def optimisation(scene: Scene[Settings], solution: Solution | Unsolved) -> Optimisation:
    problem = HullProblem(scene.points, scene.labels, scene.settings.mu)
    if isinstance(solution, Unsolved) or solution.pair is None or solution.pair.meet:
        return Optimisation(problem)
    return Optimisation(problem, solution.pair.weights, solution.pair.others)
