"""What a dialog of the page works on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scenes.scene import Scene
from scenes.validation import read_scene
from teaching.lesson import Lesson


@dataclass(frozen=True)
class PageContext:
    lesson: Lesson
    lessons: Mapping[str, Lesson]
    snapshot: Any
    """The board's scene, as it was when the dialog opened."""

    def scene(self, crowded: bool = False) -> Scene:
        """Raises InputError if the board is refusing it."""
        return read_scene(self.snapshot, self.lessons, crowded)
