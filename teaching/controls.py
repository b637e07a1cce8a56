"""The widgets that stand beside a picture."""

from dataclasses import replace

from figures.view import View
from scenes.scene import Scene
from scenes.widgets import Button, Slider, Widget
from teaching.lesson import Lesson


def controls(lesson: Lesson, scene: Scene, view: View) -> list[Widget]:
    """The widgets that apply to this scene, with the scales that its solution gives them."""
    shown = [s for s in lesson.settings if s.when(scene.settings)]
    widgets = [widget for setting in shown for widget in setting.widgets(scene)]
    scaled: list[Widget] = [
        replace(w, scale=view.scales.get(".".join(w.path), w.scale)) if isinstance(w, Slider) else w
        for w in widgets
    ]
    return scaled + [Button(a.name, a.label) for a in lesson.actions if a.when(scene.settings)]
