"""From a line drawn by hand to the support vector machine."""

from pages.first_classifier.flowers import BUNCH
from pages.first_classifier.guide import STEPS
from pages.first_classifier.model import solve, solve_further
from pages.first_classifier.problem import state_problem
from pages.first_classifier.script import write_script
from pages.first_classifier.text import explain
from pages.first_classifier.view import draw
from scenes.lesson_settings import untyped
from scenes.limits import MAX_COORDINATE
from scenes.settings import Choice, Number, OptionalPlace, WholeNumber
from teaching.lesson import Chapter, Lesson, Source
from teaching.query import QUERY

STAGES = {
    "draw": "Draw a line",
    "many": "Many lines fit",
    "rain": "Test on fresh points",
    "contest": "Test many times",
    "shake": "Shake the points",
    "svm": "The largest margin",
}

LESSON = Lesson(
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
    settings=untyped(
        Choice("stage", "Experiment", "svm", options=STAGES, display_only=True),
        Number(
            "rain",
            "Rain (%)",
            0.0,
            slider=(0, 100),
            bounds=(0, 100),
            playable=True,
            display_only=True,
            when=lambda settings: settings["stage"] == "rain",
        ),
        Number(
            "shake",
            "Shake",
            0.0,
            slider=(0, 1),
            bounds=(0, MAX_COORDINATE),
            playable=True,
            display_only=True,
            when=lambda settings: settings["stage"] == "shake",
        ),
        WholeNumber(
            "seed",
            "Random seed",
            0,
            slider=(0, 20),
            bounds=(0, 2**32 - 1),
            folded=True,
            when=lambda settings: settings["stage"] in ("many", "rain", "contest"),
        ),
        OptionalPlace("own_from", "", None, display_only=True),
        OptionalPlace("own_to", "", None, display_only=True),
        QUERY,
    ),
    opening=BUNCH,
    opening_settings={"stage": "draw"},
    solve=solve,
    solve_further=solve_further,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
