"""Who wrote this text?"""

from pages.authorship.dialog import DIALOG
from pages.authorship.explanation import READING, REMEMBER, explain
from pages.authorship.guide import STEPS
from pages.authorship.model import Solution, solve, solve_further
from pages.authorship.problem import state_problem
from pages.authorship.script import write_script
from pages.authorship.settings import Settings, settings_after_reset
from pages.authorship.view import draw
from teaching.lesson import Chapter, Lesson

LESSON = Lesson[Settings, Solution](
    name="authorship",
    title="Who wrote this?",
    chapter=Chapter.PRACTICE,
    order=2,
    data="none",
    question="Can an SVM tell two authors apart by their small words?",
    summary="Texts as points, placed by their small words, and a plane between two authors that "
    "assigns the texts in question.",
    hint="Change the features, and see whom the texts in question go to.",
    remember=REMEMBER,
    reading=READING,
    settings=Settings,
    solve=solve,
    solve_further=solve_further,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
    reset=settings_after_reset,
    dialog=DIALOG,
)
