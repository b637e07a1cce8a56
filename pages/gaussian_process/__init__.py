"""Regression with a Gaussian process: the kernel as a covariance."""

from pages.gaussian_process.explanation import explain
from pages.gaussian_process.guide import GAP, STEPS
from pages.gaussian_process.model import maximise_likelihood, next_seed, solve, solve_further
from pages.gaussian_process.problem import optimisation, state_problem
from pages.gaussian_process.script import write_script
from pages.gaussian_process.settings import Settings
from pages.gaussian_process.view import draw
from scenes.limits import MAX_KERNEL_POINTS
from teaching.lesson import Action, Chapter, Lesson, Source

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
    settings=Settings,
    actions=(
        Action("maximise", "Maximise the likelihood", maximise_likelihood, folded=True),
        Action("resample", "Draw other samples", next_seed, folded=True),
    ),
    hidden=("noise-band",),
    opening=GAP,
    opening_settings={"noise_variance": 0.02, "prior": False, "likelihood_map": False},
    solve=solve,
    solve_further=solve_further,
    draw=draw,
    explain=explain,
    problem=state_problem,
    optimisation=optimisation,
    script=write_script,
    steps=STEPS,
)
