"""A margin that points may enter, for a penalty."""

from pages.soft_margin.explanation import explain
from pages.soft_margin.guide import BORDER, STEPS
from pages.soft_margin.model import Solution, has_slow_work, solve, solve_further
from pages.soft_margin.problem import optimisation, state_problem
from pages.soft_margin.script import write_script
from pages.soft_margin.settings import Settings
from pages.soft_margin.view import draw
from teaching.lesson import Chapter, Lesson, Source

LESSON: Lesson[Settings, Solution] = Lesson(
    name="soft-margin",
    title="The soft margin",
    chapter=Chapter.MARGINS,
    order=4,
    question="What can an SVM do when no line separates the classes?",
    summary="When classes overlap, points may enter the margin for a penalty $C$, which trades a "
    "large margin against little slack.",
    hint="Change $C$. A small penalty gives a large margin, with many points inside it.",
    remember=(
        "A soft margin lets points cross their margin line. How far one crosses is its slack.",
        "The penalty $C$ trades a large margin against little slack.",
        "A point outside the margin does not push. One with slack pushes with $α = C$, however far "
        "it has crossed.",
    ),
    reading=(
        Source(
            "Hinton, a lecture slide on slack variables",
            "https://www.cs.toronto.edu/~hinton/csc2515/notes/lec10svm_files/slide0016.htm",
            "The soft margin in the usual notation, on one page.",
        ),
    ),
    settings=Settings,
    dimensions=(1, 2),
    opening=BORDER,
    opening_settings={"C": 0.3, "dual": False, "chart": False, "cases": True},
    hidden=("normal",),
    solve=solve,
    solve_further=solve_further,
    has_slow_work=has_slow_work,
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
)
