"""The dual of the maximum margin: the closest points of two hulls."""

from dataclasses import replace

from pages.closest_points.guide import STEPS
from pages.closest_points.model import solve
from pages.closest_points.problem import state_problem
from pages.closest_points.text import READING, REMEMBER, explain, write_script
from pages.closest_points.view import draw
from scenes.lesson_settings import untyped
from scenes.presets import SEPARABLE
from scenes.settings import Number, OptionalNumber, OptionalPlace, Switch
from teaching.lesson import Chapter, Lesson
from teaching.query import QUERY

LESSON = Lesson(
    name="closest-points",
    title="Closest points and reduced hulls",
    chapter=Chapter.MARGINS,
    order=3,
    question="Can we find the best boundary from the shapes of the two classes alone?",
    summary="The maximum margin comes from the closest points of two convex hulls. When the "
    "classes overlap, reduced hulls take their place.",
    hint="Drag a point, and both pictures give the same number. "
    "A cap $μ$ below 1 shrinks the hulls.",
    remember=REMEMBER,
    reading=READING,
    settings=untyped(
        Number("mu", "Cap $μ$", 1, slider=(0.01, 1), bounds=(1e-9, 1), log=True, playable=True),
        Switch("primal", "Show the margin beside the hulls", True, display_only=True, folded=True),
        Switch("own_pair", "Try your own $c$ and $d$", False, display_only=True, folded=True),
        OptionalNumber(
            "strip",
            "Angle of a strip (°)",
            None,
            slider=(0, 180),
            bounds=(0, 180),
            none_label="no strip",
            display_only=True,
            folded=True,
        ),
        OptionalPlace("own_c", "", None, display_only=True),
        OptionalPlace("own_d", "", None, display_only=True),
        QUERY,
    ),
    opening=replace(SEPARABLE, seed=52),  # A corner of one hull faces an edge of the other.
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
    thumbnail="plane",
)
