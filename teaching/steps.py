"""Guided steps. Each sets a scene and says one thing, and may set a task that the solver judges."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from figures.view import View
from scenes.presets import Preset
from scenes.scene import Scene, Settings


class Answered(NamedTuple):
    scene: Scene
    view: View


Reason: TypeAlias = str | Callable[[Answered], str]
"""What is said once a task is done: a fixed text, or one made from what is then on the board."""


@dataclass(frozen=True)
class Do:
    """The student changes the board until `check(start, now)` holds."""

    check: Callable[[Answered, Answered], bool]
    solution: Callable[[Answered], Scene]
    """One way to do it from the start, behind "Show me"."""
    because: Reason
    _: KW_ONLY
    points: Literal["kept", "moved", "free"] = "kept"
    """What the student may do to the points. After any other edit, the guide offers them back."""
    watch: tuple[str, ...] = ()
    """The names of the read-outs that the task speaks of. They come into sight."""


@dataclass(frozen=True)
class Predict:
    """The student picks an outcome; the change is made; `judge(before, after)` says which came."""

    choices: Sequence[str]
    change: Callable[[Answered], Scene]
    judge: Callable[[Answered, Answered], int]
    because: Reason
    _: KW_ONLY
    watch: tuple[str, ...] = ()
    """As for `Do`. The verdict also gives each one's value before and after."""


@dataclass(frozen=True)
class Step:
    text: str
    _: KW_ONLY
    preset: Preset | None = None
    """The lesson's opening preset, if none is given."""
    settings: Settings = field(default_factory=dict)
    keeps: tuple[str, ...] = ()
    """Settings that stay as the student left them in the step before, unless they are null."""
    hide: tuple[str, ...] = ()
    show: tuple[str, ...] = ()
    """Layers to switch on that the lesson starts without."""
    uses: tuple[str, ...] = ()
    """The controls that it asks for, such as "C", "kernel.gamma" or an action. They come into
    sight, and on a phone they come first."""
    camera: tuple[float, float, float] | None = None
    task: Do | Predict | None = None
