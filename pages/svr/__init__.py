"""Regression with an ε-tube. The lesson `epsilon-shift` shares this package's code."""

from pages.svr.guide import STEPS
from pages.svr.model import matching_settings, solve
from pages.svr.presets import SCATTERED_LINE
from pages.svr.problem import state_problem
from pages.svr.script import write_script
from pages.svr.settings import EPSILON, FOUR_PANELS, MU, STAGE, is_shift
from pages.svr.text import explain
from pages.svr.view import draw
from scenes.lesson_settings import SettingValues, untyped
from scenes.settings import Choice, Number, Switch
from teaching.lesson import Action, Chapter, Lesson, Source
from teaching.query import QUERY_X


def _is_tube(settings: SettingValues) -> bool:
    return not is_shift(settings)


LESSON = Lesson(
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
    settings=untyped(
        Choice(
            "method",
            "Method",
            "flattest",
            options={"soft": "soft tube", "flattest": "flattest tube", "shift": "shift and bisect"},
            # At a tube's own ε the hulls mostly overlap. The button finds the ε that matches.
            unlisted=("shift",),
            folded=True,
        ),
        EPSILON,
        MU,
        Number(
            "C",
            "Penalty $C$",
            1.0,
            slider=(1e-3, 1e2),
            log=True,
            when=lambda settings: settings["method"] == "soft",
        ),
        Switch(
            "slope_steps",
            "Show what the slope does",
            False,
            when=_is_tube,
            display_only=True,
            folded=True,
        ),
        STAGE,
        FOUR_PANELS,
        QUERY_X,
    ),
    actions=(
        Action("to_svr", "Solve the matching SVR", matching_settings, is_shift, folded=True),
        Action("to_shift", "Solve the matching shift", matching_settings, _is_tube, folded=True),
    ),
    hidden=("least-squares", "thinnest"),
    opening=SCATTERED_LINE,
    opening_settings={"method": "soft", "epsilon": 0.35},
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
