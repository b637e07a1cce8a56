"""A margin that points may enter, for a penalty."""

from pages.soft_margin.guide import BORDER, STEPS
from pages.soft_margin.model import solve, solve_further
from pages.soft_margin.problem import state_problem
from pages.soft_margin.script import write_script
from pages.soft_margin.settings import SETTINGS
from pages.soft_margin.text import READING, REMEMBER, explain
from pages.soft_margin.view import draw
from scenes.lesson_settings import untyped
from teaching.lesson import Chapter, Lesson

LESSON = Lesson(
    name="soft-margin",
    title="The soft margin",
    chapter=Chapter.MARGINS,
    order=4,
    question="What can an SVM do when no line separates the classes?",
    summary="When classes overlap, points may enter the margin for a penalty $C$, which trades a "
    "large margin against little slack.",
    hint="Change $C$. A small penalty gives a large margin, with many points inside it.",
    remember=REMEMBER,
    reading=READING,
    settings=untyped(*SETTINGS),
    opening=BORDER,
    opening_settings={"C": 0.3, "dual": False, "chart": False, "cases": True},
    hidden=("normal",),
    solve=solve,
    solve_further=solve_further,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
