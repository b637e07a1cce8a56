"""How a lesson offers a dialog of its own, for data that are not points."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from scenes.lesson_settings import SettingValues
from teaching.slow_work import Job


@dataclass(frozen=True, kw_only=True)
class LessonDialog:
    label: str
    """Its entry in the Data menu, under which `ui/board/dialogs/dialogs.js` lists its fields."""
    options: Mapping[str, Any]
    """What those fields need to know, such as limits and choices, as JSON values."""
    read: Callable[[Any, Sequence[bytes]], Job[SettingValues]]
    """From the filled form and its files to the settings to open. It may raise InputError.

    The form is JSON that nobody has checked. On a server, each slice has the deadline.
    """
