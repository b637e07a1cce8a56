"""Support vector regression with a kernel: a curved tube that is straight in feature space."""

from pages.kernel_svr.explanation import explain
from pages.kernel_svr.guide import PEAK, STEPS
from pages.kernel_svr.model import solve, solve_further, suited
from pages.kernel_svr.problem import optimisation, state_problem
from pages.kernel_svr.script import write_script
from pages.kernel_svr.settings import Settings
from pages.kernel_svr.view import draw
from scenes.limits import MAX_KERNEL_POINTS
from teaching.lesson import Action, Chapter, Lesson, Source
from teaching.marks.curves import Waiting

LESSON = Lesson(
    name="kernel-svr",
    title="SVR with a kernel",
    chapter=Chapter.REGRESSION,
    order=3,
    data="regression",
    max_points=MAX_KERNEL_POINTS,
    question="What if the points follow a curve, and not a line?",
    summary="With a kernel, the tube bends to follow the points. In feature space it is still "
    "straight.",
    hint="Raise $γ$, and the curve can bend more sharply. Change $ε$, and count the support "
    "vectors.",
    remember=(
        "The curve is a level $b$ plus one bump for each support vector.",
        "A wider tube tends to need fewer support vectors, and gives a simpler curve.",
        "A thin tube with a large $γ$ and a large $C$ follows the noise. That is overfitting.",
        "In feature space the curve is a straight line, and the $ε$-shift works as before.",
    ),
    reading=(
        Source(
            "scikit-learn: Support Vector Regression using linear and non-linear kernels",
            "https://scikit-learn.org/1.4/auto_examples/svm/plot_svm_regression.html",
            "A short program that fits one noisy wave with three kernels.",
        ),
        Source(
            "Bi and Bennett: A Geometric Approach to Support Vector Regression",
            "https://jinbo-bi.uconn.edu/geometricSVM/",
            "Their paper also takes the shifted hulls into feature space.",
        ),
    ),
    settings=Settings,
    actions=(Action("suit", "Suit the settings to the points", suited, folded=True),),
    hidden=("hull", "bisector", "terms"),
    opening=PEAK,
    opening_settings={"epsilon": 0.15, "C": 0.4, "feature_space": False},
    solve=solve,
    solve_further=solve_further,
    has_slow_work=lambda scene, solution: isinstance(solution, Waiting),
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
)
