"""Functions as vectors: sums of kernel bumps, their norm, and the representer theorem."""

from pages.function_space.guide import SEVEN_POINTS, STEPS, TWO_CLASSES
from pages.function_space.model import best_heights, solve, solve_further
from pages.function_space.problem import state_problem
from pages.function_space.script import write_script
from pages.function_space.text import READING, REMEMBER, explain
from pages.function_space.view import draw
from scenes.lesson_settings import untyped
from scenes.limits import MAX_KERNEL_POINTS
from scenes.settings import (
    Choice,
    Number,
    Numbers,
    OptionalPlace,
    Switch,
)
from teaching.lesson import Action, Chapter, Lesson
from teaching.marks.curves import KERNEL
from teaching.query import QUERY_X

LESSON = Lesson(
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
    settings=untyped(
        KERNEL,
        Choice(
            "weights",
            "Weights",
            "pulled",
            options={"pulled": "pulled by hand", "solved": "from the solver"},
        ),
        Choice(
            "loss",
            "Loss",
            "squared",
            options={"squared": "squared", "hinge": "hinge", "logistic": "logistic"},
            folded=True,
        ),
        Number("lambda", "Cost of norm $λ$", 0.1, slider=(1e-3, 100), log=True, playable=True),
        Switch("orthogonal", "Add an orthogonal part $h$", False, folded=True, captioned=False),
        Number(
            "amount",
            "Amount of $h$",
            1.5,
            slider=(-3, 3),
            bounds=(-1e30, 1e30),
            playable=True,
            when=lambda settings: settings["orthogonal"],
        ),
        Numbers("heights", "", None),
        OptionalPlace("x", "", None, display_only=True),
        OptionalPlace("z", "", None),
        QUERY_X,
    ),
    actions=(
        Action(
            "best",
            "Move the grips to the optimum",
            best_heights,
            when=lambda settings: settings["weights"] == "pulled" and not settings["orthogonal"],
            folded=True,
        ),
    ),
    max_points=MAX_KERNEL_POINTS,
    opening=SEVEN_POINTS,
    opening_settings={"query": 2.0},
    presets=(TWO_CLASSES,),
    solve=solve,
    solve_further=solve_further,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
