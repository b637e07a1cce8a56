"""The ε-shift, which turns regression into classification. Its model and picture are `svr`'s."""

from dataclasses import replace

from pages.epsilon_shift.guide import STEPS
from pages.svr.model import solve
from pages.svr.presets import ONE_OUTLIER, SCATTERED_LINE
from pages.svr.problem import state_problem
from pages.svr.script import write_script
from pages.svr.settings import EPSILON, FOUR_PANELS, MU, STAGE
from pages.svr.shift_text import HINT
from pages.svr.text import explain
from pages.svr.view import draw
from scenes.lesson_settings import untyped
from teaching.lesson import Chapter, Lesson, Source
from teaching.query import QUERY_X

LESSON = Lesson(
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
    settings=untyped(
        replace(EPSILON, label="Shift $ε$", playable=True), MU, STAGE, FOUR_PANELS, QUERY_X
    ),
    hidden=("least-squares", "thinnest", "tube"),
    opening=SCATTERED_LINE,
    opening_settings={"epsilon": 1.6},
    presets=(ONE_OUTLIER,),
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
