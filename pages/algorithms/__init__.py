"""How the dual is solved: four algorithms, step by step."""

from dataclasses import replace

from pages.algorithms.explanation import READING, REMEMBER, explain
from pages.algorithms.guide import STEPS
from pages.algorithms.messages import SUMMARY
from pages.algorithms.model import Solution, solve, solve_further
from pages.algorithms.problem import state_problem
from pages.algorithms.script import write_script
from pages.algorithms.settings import Settings
from pages.algorithms.view import draw
from scenes.presets import OVERLAPPING
from solvers.results import Unsolved
from teaching.lesson import Chapter, Lesson

LESSON = Lesson[Settings, Solution | Unsolved](
    name="algorithms",
    title="Algorithms, step by step",
    chapter=Chapter.PRACTICE,
    order=1,
    question="How does a computer find the SVM’s Lagrange multipliers?",
    summary=SUMMARY,
    hint="Press ▶, or step with ‹ and ›, and watch the boundary approach the dashed optimum. "
    "Then choose another algorithm, or drag a point.",
    remember=REMEMBER,
    reading=READING,
    max_points=1_000,
    settings=Settings,
    opening=replace(OVERLAPPING, size=24, seed=8),
    opening_settings={"step": 5},
    solve=solve,
    solve_further=solve_further,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
