"""How the dual is solved: four algorithms, step by step."""

from collections.abc import Sequence
from dataclasses import replace

from pages.algorithms.guide import STEPS
from pages.algorithms.model import solve, solve_further
from pages.algorithms.problem import state_problem
from pages.algorithms.race import MOST_STEPS, NAMES
from pages.algorithms.script import write_script
from pages.algorithms.text import READING, REMEMBER, explain
from pages.algorithms.view import SUMMARY, draw
from scenes.kernel_setting import KernelSetting
from scenes.lesson_settings import untyped
from scenes.presets import OVERLAPPING
from scenes.scene import Scene
from scenes.settings import Choice, Number, WholeNumber
from scenes.widgets import Slider, Widget
from teaching.lesson import Chapter, Lesson
from teaching.query import QUERY


class _KernelWithoutOffset(KernelSetting):
    """The linear kernel's c changes no step, and its slider would be taken for the point c."""

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        shown = super().widgets(scene)
        return [w for w in shown if not (isinstance(w, Slider) and w.path[-1] == "c")]


LESSON = Lesson(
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
    settings=untyped(
        Choice("algorithm", "Algorithm", "smo", options=NAMES),
        WholeNumber(
            "step",
            "Step",
            MOST_STEPS,
            slider=(0, 100),
            bounds=(0, MOST_STEPS),
            playable=True,
        ),
        WholeNumber(
            "working_set",
            "Working set",
            4,
            slider=(2, 20),
            bounds=(2, 50),
            when=lambda settings: settings["algorithm"] == "decomposition",
            counts_when_hidden=True,
        ),
        _KernelWithoutOffset(
            "kernel",
            "Kernel",
            {"name": "linear"},
            kernels=("linear", "rbf"),
            composed=False,
            folded=True,
        ),
        Number("C", "Penalty $C$", 1.0, slider=(0.01, 100), log=True, folded=True),
        WholeNumber(
            "limit",
            "Steps allowed",
            300,
            slider=(10, MOST_STEPS),
            bounds=(10, MOST_STEPS),
            log=True,
            folded=True,
            captioned=False,
        ),
        QUERY,
    ),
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
