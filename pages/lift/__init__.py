"""A curve in the plane as a flat cut through lifted points."""

from geometry.lifts import MAP_NAMES
from pages.lift.guide import STEPS
from pages.lift.model import solve
from pages.lift.text import explain, write_script
from pages.lift.view import draw
from scenes.presets import CIRCLES
from scenes.settings import Choice, Number, Place
from teaching.lesson import Chapter, Lesson

LESSON = Lesson(
    name="lift",
    title="Lifting the plane",
    chapter=Chapter.KERNELS,
    order=1,
    summary="Points that no line separates rise onto a surface, where a plane does, and that "
    "plane's cut through the surface is a curved boundary.",
    hint="Press ▶ to lift the points, and drag the 3D view to turn it. "
    "Move a point on the left, and the plane on the right tilts to follow.",
    settings=(
        Choice("map", "Map", "paraboloid", options={name: name for name in MAP_NAMES}),
        Number("rise", "Flat to lifted", 1.0, slider=(0, 1), bounds=(0, 1), playable=True),
        Number("C", "$C$", None, slider=(1e-3, 1e3), log=True, none_label="hard margin"),
        Number(
            "gamma",
            "$γ$",
            1.0,
            slider=(0.03, 30),
            dimension=-2,
            log=True,
            when=lambda settings: settings["map"] == "bump",
        ),
        Place("centre", "", [0.0, 0.0]),
    ),
    opening=CIRCLES,
    solve=solve,
    draw=draw,
    explain=explain,
    script=write_script,
    steps=STEPS,
    thumbnail="space",
)
