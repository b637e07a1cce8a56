"""The support vector machine with a kernel, in the plane and in feature space."""

from dataclasses import replace

from pages.kernel_svm.explanation import READING, REMEMBER, explain
from pages.kernel_svm.guide import NOISY_MOONS, STEPS
from pages.kernel_svm.model import has_slow_work, solve, solve_further
from pages.kernel_svm.problem import optimisation, state_problem
from pages.kernel_svm.script import write_script
from pages.kernel_svm.settings import Settings
from pages.kernel_svm.view import draw
from scenes.limits import MAX_LARGE_POINTS
from scenes.presets import MOONS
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
    settings=Settings,
    dimensions=(1, 2),
    max_points=MAX_LARGE_POINTS,
    opening=replace(MOONS, seed=5),
    opening_settings={"kernel": {"name": "rbf", "gamma": 0.5}, "C": 3},
    presets=(NOISY_MOONS,),
    solve=solve,
    solve_further=solve_further,
    has_slow_work=has_slow_work,
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
)
