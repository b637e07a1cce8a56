"""Functions as vectors: sums of kernel bumps, their norm, and the representer theorem."""

from pages.function_space.explanation import READING, REMEMBER, explain
from pages.function_space.guide import SEVEN_POINTS, STEPS, TWO_CLASSES
from pages.function_space.model import Solution, best_heights, solve, solve_further
from pages.function_space.problem import state_problem
from pages.function_space.script import write_script
from pages.function_space.settings import Settings
from pages.function_space.view import draw
from scenes.limits import MAX_KERNEL_POINTS
from teaching.lesson import Action, Chapter, Lesson
from teaching.marks.curves import Waiting

LESSON = Lesson[Settings, Solution](
    name="function-space",
    title="Functions as vectors",
    chapter=Chapter.BEYOND,
    order=3,
    question="What is the feature space of a kernel made of?",
    summary="A function as a sum of kernel bumps, and the same function as a vector, "
    "whose length bounds its values.",
    hint="Drag a green grip to weight its bump, and slide the “?” to read a value. "
    "Then let the solver choose the weights.",
    remember=REMEMBER,
    reading=READING,
    data="regression",
    settings=Settings,
    actions=(
        Action(
            "best",
            "Move the grips to the optimum",
            best_heights,
            when=lambda settings: settings.pulled and not settings.orthogonal,
            folded=True,
        ),
    ),
    max_points=MAX_KERNEL_POINTS,
    opening=SEVEN_POINTS,
    opening_settings={"query": 2.0},
    presets=(TWO_CLASSES,),
    solve=solve,
    solve_further=solve_further,
    has_slow_work=lambda scene, solution: isinstance(solution, Waiting),
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
