"""What a tool works on."""

from collections.abc import Mapping
from dataclasses import dataclass

from streamlit.navigation.page import StreamlitPage

from scenes.errors import InputError
from scenes.scene import Scene
from teaching.lesson import Lesson
from ui.board_mount import mirrored_scene


@dataclass(frozen=True)
class Desk:
    lesson: Lesson
    """The page's lesson. During a lecture, the board may show another."""
    lessons: Mapping[str, Lesson]
    pages: Mapping[str, StreamlitPage]

    def shown(self) -> tuple[Lesson, Scene]:
        """What is on the board. Raises InputError if the board is refusing it."""
        scene = mirrored_scene(self.lesson, self.lessons)
        return self.lessons[scene.lesson], scene

    def scene_to_fill(self) -> Scene:
        """The scene whose settings new points go under."""
        try:
            lesson, scene = self.shown()
        except InputError:
            return self.lesson.scene()
        return scene if lesson is self.lesson else self.lesson.scene()
