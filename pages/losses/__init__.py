"""One linear classifier under four losses, and the perceptron."""

from pages.losses.explanation import explain
from pages.losses.guide import CLOSE_CLASSES, FAR_AND_RIGHT, FAR_AND_WRONG, STEPS
from pages.losses.model import Solution, solve
from pages.losses.problem import state_problem
from pages.losses.script import write_script
from pages.losses.settings import Settings
from pages.losses.view import draw
from teaching.lesson import Chapter, Lesson, Source

LESSON: Lesson[Settings, Solution] = Lesson(
    name="losses",
    title="Loss functions",
    chapter=Chapter.BEYOND,
    order=1,
    question="What should a point cost for being in the wrong place?",
    summary="A straight boundary, beside the loss that each point pays for its place.",
    hint="Each point is in both pictures: in the plane, and on the curve of its loss. Drag a point "
    "far away, and choose another loss. Does the boundary follow the point?",
    remember=(
        "A loss says what a point costs. Its slope says how hard the point pulls on the boundary.",
        "The hinge and the squared hinge are flat beyond the margin. Only they have support "
        "vectors.",
        "The logistic loss gives logistic regression, in which every point pulls a little.",
        "A loss that grows as a square lets one outlier move the boundary a long way.",
    ),
    reading=(
        Source(
            "Cornell CS 4780: Empirical Risk Minimization",
            "https://www.cs.cornell.edu/courses/cs4780/2018fa/lectures/lecturenote10.html",
            "Lecture notes that compare the common losses.",
        ),
        Source(
            "scikit-learn: convex loss functions",
            "https://scikit-learn.org/0.18/auto_examples/linear_model/plot_sgd_loss_functions.html",
            "More losses on the same axes, with the code that draws them.",
        ),
    ),
    settings=Settings,
    opening=CLOSE_CLASSES,
    presets=(FAR_AND_RIGHT, FAR_AND_WRONG),
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
