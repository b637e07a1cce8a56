"""The smallest ball around the points, in the plane or in a kernel's feature space."""

from pages.one_class.explanation import explain
from pages.one_class.guide import CLOUD, CRESCENT, STEPS, TWO_GROUPS
from pages.one_class.model import solve
from pages.one_class.problem import state_problem
from pages.one_class.script import write_script
from pages.one_class.settings import Settings
from pages.one_class.view import draw
from scenes.limits import MAX_KERNEL_POINTS
from teaching.lesson import Chapter, Lesson, Source

LESSON = Lesson(
    name="one-class",
    title="The one-class SVM",
    chapter=Chapter.BEYOND,
    order=5,
    question="With examples of only one class, how can we tell that a new point is unusual?",
    summary="The smallest ball that holds most of the points. With a kernel, its boundary follows "
    "their shape.",
    hint="The circle is the smallest one that holds all the points. Raise $ν$ to leave some "
    "outside, or choose the rbf kernel to follow their shape.",
    remember=(
        "With one class, we learn a region that holds the data. A new point outside it is unusual.",
        "The region is the smallest ball in feature space. Its centre is a weighted average of "
        "the support vectors.",
        "At most a share $ν$ of the points is outside, and at least that share are support "
        "vectors.",
        "With the rbf kernel, the centre is the reduced hull's nearest point to the origin.",
    ),
    reading=(
        Source(
            "scikit-learn: one-class SVM with the rbf kernel",
            "https://scikit-learn.org/1.3/auto_examples/svm/plot_oneclass.html",
            "A short example with code.",
        ),
        Source(
            "scikit-learn: OneClassSVM",
            "https://scikit-learn.org/0.23/modules/generated/sklearn.svm.OneClassSVM.html",
            "The same ν and γ as here.",
        ),
    ),
    settings=Settings,
    needs_labels=False,
    hides_classes=True,
    max_points=MAX_KERNEL_POINTS,
    opening=CLOUD,
    opening_settings={"nu": 0},
    presets=(TWO_GROUPS, CRESCENT),
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
