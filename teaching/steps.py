"""Guided steps. Each sets a scene and says one thing, and may set a task that the solver judges."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Literal, NamedTuple, TypeAlias

from typing_extensions import TypeVar

from figures.view import View
from scenes.lesson_settings import LessonSettings, SettingValues
from scenes.presets import Preset
from scenes.scene import Scene

Settings = TypeVar("Settings", bound=LessonSettings, default=Any)


class Answered(NamedTuple, Generic[Settings]):
    scene: Scene[Settings]
    view: View


Reason: TypeAlias = str | Callable[[Answered[Settings]], str]
"""What is said once a task is done: a fixed text, or one made from what is then on the board."""


@dataclass(frozen=True)
class Do(Generic[Settings]):
    """The student changes the board until `check(start, now)` holds."""

    check: Callable[[Answered[Settings], Answered[Settings]], bool]
    solution: Callable[[Answered[Settings]], Scene[Settings]]
    """One way to do it from the start, behind "Show me"."""
    because: Reason[Settings]
    _: KW_ONLY
    points: Literal["kept", "moved", "free"] = "kept"
    """What the student may do to the points. After any other edit, the guide offers them back."""
    watch: tuple[str, ...] = ()
    """The names of the read-outs that the task speaks of. They come into sight."""


@dataclass(frozen=True)
class Predict(Generic[Settings]):
    """The student picks an outcome; the change is made; `judge(before, after)` says which came."""

    choices: Sequence[str]
    change: Callable[[Answered[Settings]], Scene[Settings]]
    judge: Callable[[Answered[Settings], Answered[Settings]], int]
    because: Reason[Settings]
    _: KW_ONLY
    watch: tuple[str, ...] = ()
    """As for `Do`. The verdict also gives each one's value before and after."""


@dataclass(frozen=True)
class Step(Generic[Settings]):
    text: str
    _: KW_ONLY
    preset: Preset | None = None
    """The lesson's opening preset, if none is given."""
    settings: SettingValues = field(default_factory=dict)
    keeps: tuple[str, ...] = ()
    """Settings that stay as the student left them in the step before, unless they are null."""
    hide: tuple[str, ...] = ()
    show: tuple[str, ...] = ()
    """Layers to switch on that the lesson starts without."""
    uses: tuple[str, ...] = ()
    """The controls that it asks for, such as "C", "kernel.gamma" or an action. They come into
    sight, and on a phone they come first."""
    camera: tuple[float, float, float] | None = None
    task: Do[Settings] | Predict[Settings] | None = None
