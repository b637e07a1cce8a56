"""Regression with an ε-tube.

Its third method, "shift", is the lesson `epsilon-shift`. What the two lessons share is in that
package, which imports nothing from this one.
"""

from pages.epsilon_shift.presets import SCATTERED_LINE
from pages.svr.explanation import explain
from pages.svr.guide import STEPS
from pages.svr.model import Solution, matching_settings, solve
from pages.svr.problem import optimisation, state_problem
from pages.svr.script import write_script
from pages.svr.settings import Settings, is_shift, is_tube
from pages.svr.view import draw
from teaching.lesson import Action, Chapter, Lesson, Source

LESSON: Lesson[Settings, Solution] = Lesson(
    name="svr",
    title="Support vector regression",
    chapter=Chapter.REGRESSION,
    order=1,
    data="regression",
    question="Can support vectors predict a number, and not only a class?",
    summary="A flat line with a tube around it predicts a number.",
    hint="Drag a point far above the line, and watch the tube. Then change $ε$.",
    remember=(
        "Support vector regression (SVR) fits a line with a tube. Errors up to $ε$ are free.",
        "It prefers a flat line, whose prediction changes little if $x$ is a little wrong.",
        "Only points on the tube's edge or outside it are support vectors.",
        "Each unit of slack costs the penalty $C$. So a far outlier pulls no harder than a near "
        "one.",
    ),
    reading=(
        Source(
            "scikit-learn: SVR",
            "https://scikit-learn.org/1.1/modules/generated/sklearn.svm.SVR.html",
            "The soft tube as a Python class, with the same ε and C.",
        ),
    ),
    settings=Settings,
    actions=(
        Action("to_svr", "Solve the matching SVR", matching_settings, is_shift, folded=True),
        Action("to_shift", "Solve the matching shift", matching_settings, is_tube, folded=True),
    ),
    hidden=("least-squares", "thinnest"),
    opening=SCATTERED_LINE,
    opening_settings={"method": "soft", "epsilon": 0.35},
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
)
