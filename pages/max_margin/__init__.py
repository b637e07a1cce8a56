"""The line with the maximum margin between two classes."""

from dataclasses import replace

from pages.max_margin.guide import STEPS
from pages.max_margin.model import solve
from pages.max_margin.problem import state_problem
from pages.max_margin.text import READING, REMEMBER, explain, write_script
from pages.max_margin.view import draw
from scenes.lesson_settings import untyped
from scenes.presets import SEPARABLE
from scenes.settings import Choice, OptionalPlace, Switch
from teaching.lesson import Chapter, Lesson
from teaching.query import QUERY

LESSON = Lesson(
    name="max-margin",
    title="The maximum margin",
    chapter=Chapter.MARGINS,
    order=2,
    question="Which line has the largest margin, and which points decide that?",
    summary="Of all lines between two classes, one has the largest margin, "
    "and a few points hold it in place.",
    hint="Drag a ringed point, and the boundary follows. "
    "Drag the “?” to ask for the class of a new point.",
    remember=REMEMBER,
    reading=READING,
    settings=untyped(
        Switch("own_line", "Try a line of your own", False, display_only=True),
        Switch(
            "multipliers", "Show how hard each point pushes", False, display_only=True, folded=True
        ),
        Switch("side_view", "Show $f$ from the side", False, display_only=True, folded=True),
        Choice(
            "form",
            "Problem",
            "canonical",
            options={"any": "any separator", "unit": "unit normal", "canonical": "canonical"},
            folded=True,
        ),
        Switch("through_origin", "Through the origin ($b = 0$)", False, folded=True),
        OptionalPlace("own_from", "", None, display_only=True),
        OptionalPlace("own_to", "", None, display_only=True),
        QUERY,
    ),
    hidden=("distance", "hull"),
    opening=replace(SEPARABLE, seed=52),  # Three support vectors, well clear of the rest.
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
