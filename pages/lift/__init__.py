"""A curve in the plane as a flat cut through lifted points."""

from pages.lift.explanation import READING, REMEMBER, explain
from pages.lift.guide import STEPS
from pages.lift.model import solve
from pages.lift.problem import optimisation, state_problem
from pages.lift.script import write_script
from pages.lift.settings import Settings
from pages.lift.view import draw
from scenes.presets import CIRCLES
from teaching.lesson import Chapter, Lesson

LESSON = Lesson(
    name="lift",
    title="Lifting: the feature map",
    chapter=Chapter.KERNELS,
    order=1,
    question="What can we do when no straight line fits the classes at all?",
    summary="Points that no line separates rise onto a surface, where a flat plane does. "
    "Its cut through the surface is a curved boundary.",
    hint="Press ▶ to lift the points, and drag the 3D picture to turn it. "
    "Move a ringed point in the flat picture, and the plane follows.",
    remember=REMEMBER,
    reading=READING,
    settings=Settings,
    dimensions=(1, 2),
    hidden=("hull", "closest", "field"),
    opening=CIRCLES,
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
    thumbnail="space",
)
