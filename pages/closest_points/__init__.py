"""The dual of the maximum margin: the closest points of two hulls."""

from dataclasses import replace

from pages.closest_points.explanation import explain
from pages.closest_points.guide import STEPS
from pages.closest_points.model import Solution, solve
from pages.closest_points.problem import optimisation, state_problem
from pages.closest_points.script import write_script
from pages.closest_points.settings import Settings
from pages.closest_points.view import draw
from scenes.presets import SEPARABLE
from solvers.results import Unsolved
from teaching.lesson import Chapter, Lesson, Source

LESSON: Lesson[Settings, Solution | Unsolved] = Lesson(
    name="closest-points",
    title="Closest points and reduced hulls",
    chapter=Chapter.MARGINS,
    order=3,
    question="Can we find the best boundary from the shapes of the two classes alone?",
    summary="The maximum margin comes from the closest points of two convex hulls. When the "
    "classes overlap, reduced hulls take their place.",
    hint="Drag a point, and both pictures give the same number. "
    "A cap $μ$ below 1 shrinks the hulls.",
    remember=(
        "The maximum-margin boundary is halfway between the closest points of the two convex "
        "hulls.",
        "That is the dual problem. It has one weight for each point, and the same answer as the "
        "primal.",
        "A cap $μ$ on the weights shrinks the hulls, so that overlapping classes can get a "
        "boundary.",
    ),
    reading=(
        Source(
            "Bennett and Bredensteiner, Duality and Geometry in SVM Classifiers (2000)",
            "https://sciweavers.org/node/34174",
            "The abstract of the paper that reads the SVM as closest points of reduced hulls.",
        ),
    ),
    settings=Settings,
    opening=replace(SEPARABLE, seed=52),  # A corner of one hull faces an edge of the other.
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
    thumbnail="plane",
)
