"""Whether the texts that were typed into a scene's settings fit its points."""

from collections.abc import Sequence

from scenes.scene import Scene
from scenes.widgets import TextBox
from teaching.lesson import Lesson


def why_unsolvable(lesson: Lesson, scene: Scene) -> str:
    """The fault of a text that `solve` needs, in plain words. Empty if there is none."""
    needed = (s for s in lesson.settings.declared if not s.display_only and s.when(scene.settings))
    return next(filter(None, (setting.fault(scene) for setting in needed)), "")


def fault_at(lesson: Lesson, scene: Scene, path: Sequence[str]) -> str:
    """What is wrong with the text in one box. Empty if nothing is."""
    settings = (setting for setting in lesson.settings.declared if setting.name == path[0])
    widgets = (widget for setting in settings for widget in setting.widgets(scene))
    return "".join(w.fault for w in widgets if isinstance(w, TextBox) and w.path == tuple(path))
