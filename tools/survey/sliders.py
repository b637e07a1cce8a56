"""A scene under every combination of its menus, boxes and sliders' positions."""

from collections.abc import Iterator

from scenes.scene import Scene
from scenes.widgets import Menu, SettingPath, Slider
from teaching.lesson import Lesson
from tools.survey.trial import Trial, changed, stops, tried

# Longer menus list an author's words. Three of them have over a million combinations.
_LONGEST_MENU = 30


def sweep(lesson: Lesson, scene: Scene, between: int = 0) -> Iterator[Trial]:
    """Each slider stands at its ends, at its marks, and at so many even places `between`."""
    shares = [step / (between + 1) for step in range(between + 2)]
    arranging = {setting.name for setting in lesson.settings.declared if setting.display_only}

    def onwards(trial: Trial, fixed: set[SettingPath]) -> Iterator[Trial]:
        free = [
            control
            for control in trial.controls
            if control.path not in fixed and control.path[0] not in arranging
            if not (isinstance(control, Menu) and _stays(control))
        ]
        if not free:
            yield trial
            return
        # A slider's ends can depend on any menu, and on the sliders above it.
        control = min(free, key=lambda each: isinstance(each, Slider))
        values = stops(control, shares)
        if isinstance(control, Slider) and control.value is not None:
            # Its ends may have moved away from under it.
            values += [control.value] * (
                not control.scale.low <= control.value <= control.scale.high
            )
        for value in values:
            moved = changed(lesson, trial.scene, {control.path: value})
            yield from onwards(tried(lesson, moved), fixed | {control.path})

    return onwards(tried(lesson, scene), set())


def _stays(menu: Menu) -> bool:
    # Menus within a menu would compose kernels without end.
    return len(menu.path) > 1 or len(menu.options) > _LONGEST_MENU
