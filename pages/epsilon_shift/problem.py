"""The problem: as it stands beside the picture, and as a record with the solver's answer."""

from figures.text import number
from figures.view import View
from pages.epsilon_shift.model import Solution
from pages.epsilon_shift.settings import ShiftSettings
from scenes.scene import Scene
from solvers.problems import Optimisation, ShiftProblem
from solvers.results import Unsolved
from solvers.shift import Bisector
from teaching.problem import Line, Term, objective, subject_to


def state_problem(scene: Scene[ShiftSettings], view: View) -> list[Line]:
    return [
        *objective("minimise", Term("‖c − d‖", view.values.get("distance"), "closest")),
        ("where", "[closest:c] = Σu_i (x_i, t_i + ε)"),
        ("", "[closest:d] = Σv_i (x_i, t_i − ε)"),
        *subject_to("Σu_i = Σv_i = 1", f"0 ≤ u_i, v_i ≤ μ = {number(scene.settings.mu, 3)}"),
        ("where", f"ε = {number(scene.settings.epsilon, 3)}"),
    ]


def optimisation(scene: Scene[ShiftSettings], solution: Solution | Unsolved) -> Optimisation:
    problem = ShiftProblem(scene.points, scene.settings.epsilon, scene.settings.mu)
    if isinstance(solution, Unsolved) or not isinstance(solution.outcome, Bisector):
        return Optimisation(problem)
    hulls = solution.outcome.hulls
    return Optimisation(problem, hulls.weights, hulls.others)
