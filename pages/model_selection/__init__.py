"""Choosing C and γ by cross-validation."""

from typing import Any

from pages.model_selection.guide import NOISY_MOONS, STEPS, THREE_CLASSES
from pages.model_selection.model import MOST_SPLITS, STAGES, solve, solve_further
from pages.model_selection.problem import state_problem
from pages.model_selection.script import write_script
from pages.model_selection.text import READING, REMEMBER, explain
from pages.model_selection.view import draw
from scenes.settings import Choice, Number
from teaching.lesson import Chapter, Lesson
from teaching.query import QUERY

# The grid follows the data's scale, and a polynomial raises that scale to its degree.
_ANY_SCALE = (1e-120, 1e120)


def _whole(name: str, label: str, default: int, low: int, high: int, **rest: Any) -> Number:
    return Number(name, label, default, slider=(low, high), bounds=(low, high), whole=True, **rest)


LESSON = Lesson(
    name="model-selection",
    title="Overfitting and cross-validation",
    chapter=Chapter.KERNELS,
    order=3,
    question="How do we choose $C$ and $γ$, so that new points get the right class?",
    summary="An SVM can get every training point right and still fail on new points. "
    "Cross-validation finds the settings that do well on both.",
    hint="Raise $γ$ until no point has a cross. Is that the best boundary? "
    "Go down the “Show” menu to find out.",
    remember=REMEMBER,
    reading=READING,
    classes=5,
    max_points=500,
    settings=(
        Choice("show", "Show", "search", options=STAGES),
        Choice(
            "kernel",
            "Kernel",
            "rbf",
            options={"linear": "linear", "polynomial": "polynomial", "rbf": "rbf"},
            folded=True,
        ),
        _whole(
            "degree", "Degree", 2, 2, 5, when=lambda s: s["kernel"] == "polynomial", folded=True
        ),
        Number(
            "C",
            "Penalty $C$",
            None,
            slider=(0.01, 1000),
            bounds=_ANY_SCALE,
            log=True,
            none_label="best",
            folded=True,
        ),
        Number(
            "gamma",
            "Narrowness $γ$",
            None,
            slider=(0.001, 100),
            bounds=_ANY_SCALE,
            log=True,
            none_label="best",
            when=lambda settings: settings["kernel"] == "rbf",
        ),
        _whole(
            "round", "Round", 1, 1, MOST_SPLITS, playable=True, when=lambda s: s["show"] == "folds"
        ),
        _whole("grid", "Grid size", 11, 3, 30, folded=True),
        _whole("splits", "Number of rounds", 10, 1, MOST_SPLITS, folded=True),
        Number("seed", "Seed", 0, slider=(0, 20), bounds=(0, 2**32 - 1), whole=True, folded=True),
        QUERY,
    ),
    opening=NOISY_MOONS,
    opening_settings={"show": "training", "C": 10, "gamma": 0.1, "splits": 5},
    presets=(THREE_CLASSES,),
    solve=solve,
    solve_further=solve_further,
    draw=draw,
    explain=explain,
    problem=state_problem,
    script=write_script,
    steps=STEPS,
)
