"""Regression with a Gaussian process: the kernel as a covariance."""

from pages.gaussian_process.guide import GAP, STEPS
from pages.gaussian_process.model import most_likely_settings, solve, solve_further
from pages.gaussian_process.problem import state_problem
from pages.gaussian_process.script import write_script
from pages.gaussian_process.text import explain
from pages.gaussian_process.view import draw
from scenes.lesson_settings import SettingValues, untyped
from scenes.limits import MAX_KERNEL_POINTS
from scenes.scene import Scene
from scenes.settings import Number, Switch, WholeNumber
from teaching.lesson import Action, Chapter, Impossible, Lesson, Source
from teaching.marks.curves import KERNEL
from teaching.query import QUERY_X

_SEEDS = 10_000


def _maximised(scene: Scene) -> SettingValues:
    if settings := most_likely_settings(scene):
        return settings
    raise Impossible("No settings were found under which these points are more likely.")


def _next_seed(scene: Scene) -> SettingValues:
    return {"seed": scene.settings["seed"] % _SEEDS + 1}


LESSON = Lesson(
    name="gaussian-process",
    title="Gaussian processes",
    chapter=Chapter.REGRESSION,
    order=4,
    data="regression",
    max_points=MAX_KERNEL_POINTS,
    question="How sure can we be of a prediction?",
    summary="Many curves could have made these points. A Gaussian process gives their mean, and "
    "shows how far they disagree.",
    hint="The shading shows where the true curve may be. Click in the wide part to add a point, "
    "and watch it shrink.",
    remember=(
        "A Gaussian process reads the kernel as a covariance: it says which curves are plausible.",
        "With fixed settings, the uncertainty depends on where you measured, and not on what you "
        "found.",
        "Its mean is the curve of kernel ridge regression. Every point has a vote in it.",
        "The marginal likelihood chooses the settings, with no points held out.",
    ),
    reading=(
        Source(
            "scikit-learn: Gaussian Processes",
            "https://scikit-learn.org/stable/modules/gaussian_process",
            "What the method does well and badly, and how to use it in Python.",
        ),
    ),
    settings=untyped(
        KERNEL,
        Number("noise_variance", "Noise $s^2$", 0.04, slider=(1e-5, 10), log=True, playable=True),
        Number("signal_variance", "Signal $a$", 1.0, slider=(1e-3, 1e2), log=True, folded=True),
        Switch("prior", "Show the prior", True, display_only=True, folded=True),
        Switch("likelihood_map", "Show the likelihood map", True, display_only=True, folded=True),
        Switch("compare", "Compare with kernel ridge and SVR", False, folded=True, captioned=False),
        WholeNumber(
            "seed",
            "Seed",
            1,
            slider=(1, 20),
            bounds=(0, _SEEDS),
            when=lambda _: False,
            display_only=True,
        ),
        QUERY_X,
    ),
    actions=(
        Action("maximise", "Maximise the likelihood", _maximised, folded=True),
        Action("resample", "Draw other samples", _next_seed, folded=True),
    ),
    hidden=("noise-band",),
    opening=GAP,
    opening_settings={"noise_variance": 0.02, "prior": False, "likelihood_map": False},
    solve=solve,
    solve_further=solve_further,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
