"""A curve in the plane as a flat cut through lifted points."""

from pages.lift.guide import STEPS
from pages.lift.model import solve
from pages.lift.problem import state_problem
from pages.lift.text import READING, REMEMBER, explain, write_script
from pages.lift.view import draw
from scenes.lesson_settings import untyped
from scenes.presets import CIRCLES
from scenes.settings import Choice, Number, OptionalNumber, Place
from teaching.lesson import Chapter, Lesson
from teaching.query import QUERY

_MAPS = {
    "paraboloid": "paraboloid (a bowl)",
    "product": "product (a saddle)",
    "quadratic": "quadratic (a cone)",
    "bump": "bump (a hill)",
}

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
    settings=untyped(
        Choice("map", "Feature map", "paraboloid", options=_MAPS),
        Number(
            "rise",
            "Flat to lifted",
            1.0,
            slider=(0, 1),
            bounds=(0, 1),
            playable=True,
            captioned=False,
        ),
        OptionalNumber(
            "C",
            "Penalty $C$",
            None,
            slider=(1e-3, 1e3),
            log=True,
            none_label="hard margin",
            folded=True,
        ),
        Number(
            "gamma",
            "Narrowness $γ$",
            1.0,
            slider=(0.03, 30),
            dimension=-2,
            log=True,
            when=lambda settings: settings["map"] == "bump",
        ),
        Place("centre", "", [0.0, 0.0]),
        QUERY,
    ),
    hidden=("hull", "closest", "field"),
    opening=CIRCLES,
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
    thumbnail="space",
)
