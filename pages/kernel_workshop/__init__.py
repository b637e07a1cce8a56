"""Compose a kernel, and see whether it still is one."""

from pages.kernel_workshop.explanation import READING, REMEMBER, explain
from pages.kernel_workshop.guide import FEW_MOONS, STEPS
from pages.kernel_workshop.model import solve, solve_further
from pages.kernel_workshop.problem import state_problem
from pages.kernel_workshop.script import write_script
from pages.kernel_workshop.settings import Settings
from pages.kernel_workshop.view import draw
from scenes.limits import MAX_KERNEL_POINTS
from teaching.lesson import Chapter, Lesson
from teaching.marks.curves import Waiting

LESSON = Lesson(
    name="kernel-workshop",
    title="The kernel workshop",
    chapter=Chapter.BEYOND,
    order=2,
    question="Which functions are kernels, and how do we build new ones?",
    summary="A kernel built from simpler ones: its values around a point, its Gram matrix, "
    "and the eigenvalues that tell whether it is an inner product.",
    hint="Drag the green grip to move $x$. Then build another function with the menus. Does a "
    "negative eigenvalue appear?",
    remember=REMEMBER,
    reading=READING,
    settings=Settings,
    needs_labels=False,
    max_points=MAX_KERNEL_POINTS,
    opening=FEW_MOONS,
    opening_settings={
        "kernel": {
            "name": "sum",
            "left": {"name": "rbf", "gamma": 3},
            "right": {"name": "rbf", "gamma": 0.2},
        },
        "beside": "eigenvalues",
    },
    solve=solve,
    solve_further=solve_further,
    has_slow_work=lambda scene, solution: isinstance(solution, Waiting),
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
