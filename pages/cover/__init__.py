"""Cover's theorem: how many labellings of n points can be separated."""

from pages.cover.explanation import READING, REMEMBER, explain
from pages.cover.guide import FOUR_POINTS, SIX_POINTS, STEPS
from pages.cover.model import Solution, solve, solve_further
from pages.cover.problem import state_problem
from pages.cover.script import write_script
from pages.cover.settings import Settings
from pages.cover.view import draw
from scenes.limits import MAX_KERNEL_POINTS
from solvers.results import Unsolved
from teaching.lesson import Chapter, Lesson

LESSON = Lesson[Settings, Solution | Unsolved](
    name="cover",
    title="Cover’s theorem",
    chapter=Chapter.BEYOND,
    order=4,
    question="Why do more features make classes easier to separate?",
    summary="Every labelling of a few points is tested for separability. Apart from "
    "coincidences, how many pass depends only on the numbers of points and of weights.",
    hint="Drag a point. Do other labellings become separable, and does their number change? "
    "Then add a point, or choose a feature map.",
    remember=REMEMBER,
    reading=READING,
    settings=Settings,
    needs_labels=False,
    max_points=MAX_KERNEL_POINTS,
    opening=SIX_POINTS,
    presets=(FOUR_POINTS,),
    solve=solve,
    solve_further=solve_further,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
    thumbnail="tiles",
)
