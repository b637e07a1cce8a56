"""Regression with an ε-tube, and the ε-shift that turns it into classification."""

from pages.svr.guide import SCATTERED_LINE, STEPS
from pages.svr.model import matching_settings, solve
from pages.svr.problem import state_problem
from pages.svr.script import write_script
from pages.svr.shift_view import LAST_STAGE
from pages.svr.text import explain
from pages.svr.view import draw
from scenes.limits import MAX_COORDINATE
from scenes.scene import Settings
from scenes.settings import Choice, Number, Switch
from teaching.lesson import Action, Chapter, Lesson, Source
from teaching.query import QUERY_X


def _shifting(settings: Settings) -> bool:
    return settings["method"] == "shift"


LESSON = Lesson(
    name="svr",
    title="Support vector regression",
    chapter=Chapter.REGRESSION,
    order=1,
    data="regression",
    question="Can support vectors predict a number, and not only a class?",
    summary="A line with a tube around it predicts a number. Shift the points up and down, and "
    "fitting that line becomes separating two classes.",
    hint="Drag a point. Inside the shaded tube it changes nothing. At the edge or outside, it "
    "pulls the line.",
    remember=(
        "Support vector regression (SVR) fits a flat line. Errors up to $ε$ are free.",
        "Only points on the tube's edge or outside it are support vectors.",
        "Each unit of slack costs the penalty $C$. So a far outlier pulls no harder than a near "
        "one.",
        "A tube holds every point exactly when its line separates the copies shifted up from "
        "those shifted down.",
    ),
    reading=(
        Source(
            "Bi and Bennett: A Geometric Approach to Support Vector Regression",
            "https://jinbo-bi.uconn.edu/geometricSVM/",
            "The authors' page for their paper on the shifted hulls.",
        ),
        Source(
            "scikit-learn: SVR",
            "https://scikit-learn.org/1.1/modules/generated/sklearn.svm.SVR.html",
            "The soft tube as a Python class, with the same ε and C.",
        ),
    ),
    settings=(
        Choice(
            "method",
            "Method",
            "flattest",
            options={"soft": "soft tube", "flattest": "flattest tube", "shift": "shift and bisect"},
            folded=True,
        ),
        Number("epsilon", "Tube $ε$", 1.0, slider=(0, 3), bounds=(0, MAX_COORDINATE)),
        Number(
            "mu",
            "Cap $μ$",
            1.0,
            slider=(0.05, 1),
            bounds=(1e-9, 1),
            log=True,
            when=_shifting,
            folded=True,
        ),
        Number(
            "C",
            "Penalty $C$",
            1.0,
            slider=(1e-3, 1e2),
            log=True,
            when=lambda settings: settings["method"] == "soft",
        ),
        Number(
            "stage",
            "Stage",
            LAST_STAGE,
            slider=(1, LAST_STAGE),
            bounds=(1, LAST_STAGE),
            whole=True,
            playable=True,
            arranges=True,
            when=lambda settings: _shifting(settings) and not settings["four_panels"],
        ),
        Switch(
            "four_panels", "Stages side by side", False, when=_shifting, arranges=True, folded=True
        ),
        QUERY_X,
    ),
    actions=(
        Action("to_svr", "Solve the matching SVR", matching_settings, _shifting, folded=True),
        Action(
            "to_shift",
            "Solve the matching shift",
            matching_settings,
            lambda settings: not _shifting(settings),
            folded=True,
        ),
    ),
    hidden=("least-squares", "matching-tube", "thinnest"),
    opening=SCATTERED_LINE,
    opening_settings={"method": "soft", "epsilon": 0.35},
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
