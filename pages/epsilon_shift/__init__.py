"""The ε-shift, which turns regression into classification. `svr` offers it as a method too."""

from pages.epsilon_shift.explanation import explain
from pages.epsilon_shift.guide import STEPS
from pages.epsilon_shift.messages import HINT
from pages.epsilon_shift.model import Solution, solve
from pages.epsilon_shift.presets import ONE_OUTLIER, SCATTERED_LINE
from pages.epsilon_shift.problem import optimisation, state_problem
from pages.epsilon_shift.script import write_script
from pages.epsilon_shift.settings import Settings
from pages.epsilon_shift.view import draw
from solvers.results import Unsolved
from teaching.lesson import Chapter, Lesson, Source

LESSON: Lesson[Settings, Solution | Unsolved] = Lesson(
    name="epsilon-shift",
    title="The ε-shift",
    chapter=Chapter.REGRESSION,
    order=2,
    data="regression",
    question="Can we fit a line by separating two classes?",
    summary="Shift the points up and down, and fitting a line becomes separating two classes.",
    hint=HINT,
    remember=(
        "A line is within $ε$ of every point exactly when it separates Up from Down.",
        "The hulls of Up and Down come apart at $ε_{min}$. The line bisects their closest points.",
        "SVR finds the same slope with a thinner tube, $ε′$.",
        "Reduced hulls let outliers out of the tube, as slack does.",
    ),
    reading=(
        Source(
            "Bi and Bennett: A Geometric Approach to Support Vector Regression",
            "https://jinbo-bi.uconn.edu/geometricSVM/",
            "The authors' page for their paper on the shifted hulls.",
        ),
    ),
    settings=Settings,
    hidden=("least-squares", "thinnest", "tube"),
    opening=SCATTERED_LINE,
    opening_settings={"epsilon": 1.6},
    presets=(ONE_OUTLIER,),
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
)
