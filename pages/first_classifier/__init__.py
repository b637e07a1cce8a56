"""From a line drawn by hand to the support vector machine."""

from pages.first_classifier.explanation import explain
from pages.first_classifier.flowers import BUNCH
from pages.first_classifier.guide import STEPS
from pages.first_classifier.model import Solution, solve, solve_further
from pages.first_classifier.problem import optimisation, state_problem
from pages.first_classifier.script import write_script
from pages.first_classifier.settings import Settings
from pages.first_classifier.view import draw
from teaching.lesson import Chapter, Lesson, Source

LESSON: Lesson[Settings, Solution] = Lesson(
    name="first-classifier",
    title="Your first classifier",
    chapter=Chapter.MARGINS,
    order=1,
    summary="Of all the lines that tell two classes apart, the one that keeps farthest from "
    "the points: a support vector machine.",
    question="How can a computer learn to tell two kinds of flower apart?",
    hint="Drag the green grips until the line has one class on each side. "
    "Then drag the “?” to ask about a new point.",
    remember=(
        "A classifier learns from training points, and gives a class to any new point.",
        "Many lines can fit the training points. What counts is how they do on fresh points.",
        "A line with a large margin usually does better, but not every time.",
        "The support vector machine chooses the line with the largest margin.",
    ),
    reading=(
        Source(
            "scikit-learn: Maximum margin separating hyperplane",
            "https://scikit-learn.org/1.1/auto_examples/svm/plot_separating_hyperplane.html",
            "The last picture of this lesson, in a short Python programme.",
        ),
        Source(
            "Edgar Anderson’s Iris Data",
            "https://zenodo.org/records/7421899",
            "All the measurements, with a third species, as a table.",
        ),
    ),
    settings=Settings,
    opening=BUNCH,
    opening_settings={"stage": "draw"},
    solve=solve,
    solve_further=solve_further,
    has_slow_work=lambda scene, solution: scene.settings.stage == "contest",
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
)
