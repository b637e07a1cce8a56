"""A view's worked solution, or the reason why it has none."""

from collections.abc import Iterator

from figures.view import View
from geometry.kernels import Linear
from scenes.scene import Scene
from solvers.exact.answers import ExactAnswer, ExactHulls, ExactMargin, ExactShift, ExactTube
from solvers.exact.gram import ExactGram, NotExact, TooManyDigits, exact_points
from solvers.problems import (
    HullProblem,
    MarginProblem,
    Optimisation,
    Problem,
    ShiftProblem,
    TubeProblem,
)
from teaching.cache import cached
from teaching.worked.hulls import WorkedHulls, WorkedShift
from teaching.worked.margins import WorkedMargin, has_short_images
from teaching.worked.notation import MOST_DIGITS, TooLong
from teaching.worked.settings import SWITCH
from teaching.worked.steps import WorkedSolution, WorkedStep
from teaching.worked.tubes import WorkedTube

MOST_POINTS = 12
MOST_POINTS_IN_A_MATRIX = 8

_OTHER_LESSON = (
    "This lesson has no worked solution. The lessons on margins, hulls, lifts and tubes have one."
)
_OTHER_FORM = (
    "A worked solution is written for the usual form of the problem: the canonical one, with "
    "$½‖w‖^2$ and linear slack, and with $C$ in place of $ν$. Choose that form in the settings."
)
_LONG_FRACTIONS = (
    f"These numbers lead to fractions with more than {MOST_DIGITS} digits, which nobody would work "
    "with on paper. Use small whole numbers: type them in Table, or switch on Snap to the grid. "
    "Give the settings short values too."
)
_NO_FRACTIONS = (
    "The dot products in this feature space are not fractions, so they cannot be worked out "
    "exactly on paper. A polynomial kernel, or a map made of powers, gives fractions."
)
_NO_OPTIMUM = {
    MarginProblem: "No boundary separates these classes, so there is no solution to work out. "
    "Move the points apart, or allow slack with a penalty $C$.",
    HullProblem: "The hulls meet, so there is no gap to work out. Move the classes apart, or lower "
    "the cap $μ$.",
    TubeProblem: "No tube this narrow holds all the points, so there is no solution to work out. "
    "Raise $ε$, or choose the soft tube.",
    ShiftProblem: "The hulls of Up and Down meet, so there is no gap to work out. Raise $ε$.",
}
_BY_STATUS = {
    "incomplete": "There is no problem to solve yet. Add more points.",
    "repaired": "This function is not a kernel on these points, so its dual cannot be solved as it "
    "stands. A polynomial kernel with $c ≥ 0$ always can.",
    "failed": "The solver found no answer here, so there is none to work out.",
}
_EMPTY_HULL = "The cap $μ$ is so low that a reduced hull is empty. Raise $μ$."


def worked_solution(scene: Scene, view: View) -> WorkedSolution:
    """For a view that `teaching.answer` gave outside a gesture."""
    found = view.optimisation
    if SWITCH not in scene.settings:
        return WorkedSolution(reason=_OTHER_LESSON)
    if view.status in _BY_STATUS:
        return WorkedSolution(reason=_BY_STATUS[view.status])
    if found is None or _is_another_form(found.problem):
        return WorkedSolution(reason=_OTHER_FORM)
    if found.multipliers is None:
        is_empty = view.status == "empty" and isinstance(found.problem, HullProblem | ShiftProblem)
        return WorkedSolution(reason=_EMPTY_HULL if is_empty else _NO_OPTIMUM[type(found.problem)])
    return cached(work_out)(found, view.exact, "kernel" in scene.settings)


def work_out(found: Optimisation, exact: ExactAnswer | None, by_dual: bool) -> WorkedSolution:
    """For a solved problem in the usual form. `by_dual` treats even x·z as a kernel."""
    if exact is None and not _has_rational_gram(found.problem):
        return WorkedSolution(reason=_NO_FRACTIONS)
    by_dual = by_dual or (isinstance(exact, ExactMargin) and not has_short_images(exact))
    count, most = len(found.problem.points), MOST_POINTS_IN_A_MATRIX if by_dual else MOST_POINTS
    if count > most:
        return WorkedSolution(
            reason=f"A worked solution is for a problem that fits on paper, with up to {most} "
            f"points. This one has {count}. Type a few points with whole numbers in Table."
        )
    if exact is None:
        return WorkedSolution(reason=_LONG_FRACTIONS)
    try:
        return WorkedSolution(tuple(_steps(found, exact, by_dual)))
    except (TooLong, TooManyDigits):
        return WorkedSolution(reason=_LONG_FRACTIONS)
    except NotExact:
        return WorkedSolution(reason=_NO_FRACTIONS)


def _steps(found: Optimisation, exact: ExactAnswer, by_dual: bool) -> Iterator[WorkedStep]:
    others = found.others.ranges is not None
    match exact:
        case ExactMargin():
            assert isinstance(found.problem, MarginProblem)
            return WorkedMargin(found.problem, exact, by_dual=by_dual, other_alphas=others).steps()
        case ExactTube():
            return WorkedTube(exact, other_betas=others).steps()
        case ExactHulls():
            return WorkedHulls(exact).steps()
        case ExactShift():
            return WorkedShift(exact).steps()


def _is_another_form(problem: Problem) -> bool:
    if not isinstance(problem, MarginProblem):
        return False
    return problem.from_nu or problem.unit_normal or problem.slack != "linear"


def _has_rational_gram(problem: Problem) -> bool:
    """As far as its first points show."""
    points = problem.points[:MOST_POINTS_IN_A_MATRIX]
    if isinstance(problem, MarginProblem):
        gram = ExactGram(exact_points(points), problem.kernel, problem.features)
    elif isinstance(problem, TubeProblem):
        gram = ExactGram(exact_points(points[:, :1]), problem.kernel or Linear())
    else:
        return True
    try:
        gram.matrix()
    except NotExact as cause:
        return isinstance(cause, TooManyDigits)
    return True
