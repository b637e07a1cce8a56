"""The settings of the algorithms."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

from scenes.kernel_setting import KernelSetting
from scenes.lesson_settings import LessonSettings
from scenes.scene import Scene
from scenes.settings import Choice, Number, WholeNumber
from scenes.widgets import Slider, Widget
from teaching.query import QUERY

Algorithm: TypeAlias = Literal["gradient", "decomposition", "smo", "nearest"]
NAMES: Mapping[Algorithm, str] = {
    "gradient": "projected gradient",
    "decomposition": "decomposition",
    "smo": "SMO",
    "nearest": "nearest points",
}
MOST_STEPS = 5_000


class _KernelWithoutOffset(KernelSetting):
    """The linear kernel's c changes no step, and its slider would be taken for the point c."""

    def widgets(self, scene: Scene) -> Sequence[Widget]:
        shown = super().widgets(scene)
        return [w for w in shown if not (isinstance(w, Slider) and w.path[-1] == "c")]


class Settings(LessonSettings):
    algorithm = Choice("algorithm", "Algorithm", "smo", options=NAMES)
    step = WholeNumber(
        "step", "Step", MOST_STEPS, slider=(0, 100), bounds=(0, MOST_STEPS), playable=True
    )
    working_set = WholeNumber(
        "working_set",
        "Working set",
        4,
        slider=(2, 20),
        bounds=(2, 50),
        when=lambda settings: settings.algorithm == "decomposition",
        counts_when_hidden=True,
    )
    kernel = _KernelWithoutOffset(
        "kernel",
        "Kernel",
        {"name": "linear"},
        kernels=("linear", "rbf", "formula"),
        composed=False,
        repairs=False,
        folded=True,
    )
    C = Number("C", "Penalty $C$", 1.0, slider=(0.01, 100), log=True, folded=True)
    limit = WholeNumber(
        "limit",
        "Steps allowed",
        300,
        slider=(10, MOST_STEPS),
        bounds=(10, MOST_STEPS),
        log=True,
        folded=True,
        captioned=False,
    )
    query = QUERY
