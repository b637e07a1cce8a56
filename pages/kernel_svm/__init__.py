"""The support vector machine with a kernel, in the plane and in feature space."""

from dataclasses import replace

from pages.kernel_svm import worked_example
from pages.kernel_svm.guide import NOISY_MOONS, STEPS
from pages.kernel_svm.model import solve
from pages.kernel_svm.problem import state_problem
from pages.kernel_svm.script import write_script
from pages.kernel_svm.text import READING, REMEMBER, explain
from pages.kernel_svm.view import draw
from scenes.kernel_setting import KernelSetting
from scenes.lesson_settings import untyped
from scenes.limits import MAX_KERNEL_POINTS
from scenes.presets import MOONS
from scenes.settings import (
    Choice,
    OptionalNumber,
    Place,
    Switch,
)
from teaching import penalty, query
from teaching.lesson import Chapter, Lesson

LESSON = Lesson(
    name="kernel-svm",
    title="The kernel SVM",
    chapter=Chapter.KERNELS,
    order=2,
    question="How can an SVM use a feature space that is too large to write down?",
    summary="A curved boundary in the plane is a flat one in the kernel’s feature space, with the "
    "same margin, hulls and closest points as before.",
    hint="Choose another kernel, and watch the boundary change.",
    remember=REMEMBER,
    reading=READING,
    settings=untyped(
        KernelSetting(
            "kernel",
            "Kernel",
            {"name": "rbf", "gamma": 1},
            folded=True,
            in_sight=("menu", "gamma", "degree"),
            with_sigma=False,
        ),
        OptionalNumber(
            "C",
            "Penalty $C$",
            1.0,
            slider=(0.01, 1e4),
            log=True,
            playable=True,
            none_label="hard margin",
            when=penalty.sets_C,
        ),
        Choice(
            "feature_space",
            "Feature space",
            "2d",
            options={"2d": "in 2D", "3d": "in 3D", "none": "hidden"},
            when=lambda settings: not worked_example.is_shown(settings),
            display_only=True,
        ),
        Switch("held_out", "Hold out every third point", False, folded=True, captioned=False),
        Switch(
            "worked_example",
            "Work out $k$ for two points",
            False,
            when=worked_example.is_offered,
            display_only=True,
            folded=True,
        ),
        Place("pair_x", "", [1.0, 2.0], display_only=True),
        Place("pair_z", "", [2.0, 1.0], display_only=True),
        penalty.POSITIVE_WEIGHT,
        penalty.NU,
        query.QUERY,
    ),
    max_points=MAX_KERNEL_POINTS,
    opening=replace(MOONS, seed=5),
    opening_settings={"kernel": {"name": "rbf", "gamma": 0.5}, "C": 3},
    presets=(NOISY_MOONS,),
    solve=solve,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
