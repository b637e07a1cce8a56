"""The two settings that a lesson declares to offer its worked solution."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from scenes.lesson_settings import SettingValues
from scenes.scene import Scene
from scenes.settings import Switch, WholeNumber
from scenes.widgets import Widget

SWITCH = "worked_solution"
_MOST_STEPS = 99


@dataclass(frozen=True)
class Example:
    """A problem that fits on paper. The board offers it where a scene has no worked solution."""

    points: Sequence[Sequence[float]]
    labels: Sequence[int] = ()
    settings: SettingValues = field(default_factory=dict)
    """Those that differ from the lesson's opening ones."""


@dataclass(frozen=True, kw_only=True)
class WorkedSwitch(Switch):
    example: Example = field(compare=False)


def worked_switch(example: Example) -> WorkedSwitch:
    label = "Show the worked solution"
    return WorkedSwitch(SWITCH, label, False, display_only=True, folded=True, example=example)


class _StepNumber(WholeNumber):
    def widgets(self, scene: Scene[Any]) -> Sequence[Widget]:
        """The worked solution has buttons of its own."""
        return ()


WORKED_STEP = _StepNumber(
    "worked_step", "", 1, slider=(1, _MOST_STEPS), bounds=(1, _MOST_STEPS), display_only=True
)
"""From 1. A number past the last step means the last."""


def is_open(scene: Scene) -> bool:
    return bool(scene.settings.get(SWITCH))


def present_step(scene: Scene, count: int) -> int:
    """From 1, among so many."""
    return min(WORKED_STEP.value_in(scene.settings), count)
