"""The line with the maximum margin between two classes."""

from dataclasses import replace

from pages.max_margin.explanation import explain
from pages.max_margin.guide import STEPS
from pages.max_margin.model import Solution, solve
from pages.max_margin.problem import optimisation, state_problem
from pages.max_margin.script import write_script
from pages.max_margin.settings import Settings
from pages.max_margin.view import draw
from scenes.presets import SEPARABLE
from teaching.lesson import Chapter, Lesson, Source

LESSON: Lesson[Settings, Solution] = Lesson(
    name="max-margin",
    title="The maximum margin",
    chapter=Chapter.MARGINS,
    order=2,
    question="Which line has the largest margin, and which points decide that?",
    summary="Of all lines between two classes, one has the largest margin, "
    "and a few points hold it in place.",
    hint="Drag a ringed point, and the boundary follows. "
    "Drag the “?” to ask for the class of a new point.",
    remember=(
        "The classifier computes $f(x) = w · x + b$, and answers with its sign.",
        "The margin is $1/‖w‖$, so the maximum margin comes from the shortest $w$.",
        "Only the support vectors hold the boundary in place. Their Lagrange multipliers $α$ say "
        "how hard each one pushes.",
    ),
    reading=(
        Source(
            "Support Vector Machines (lecture notes)",
            "https://jeremy9959.net/published_notes/notes/SVMNotes.html",
            "Starts from the classification problem, and builds the SVM with linear algebra.",
        ),
    ),
    settings=Settings,
    dimensions=(1, 2),
    hidden=("distance", "hull"),
    opening=replace(SEPARABLE, seed=52),  # Three support vectors, well clear of the rest.
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
)
