"""One scene put to its lesson, and the controls that the board would then show."""

import copy
import traceback
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from figures.view import View
from scenes.scene import Scene
from scenes.widgets import Menu, SettingPath, Slider, TickBox
from teaching.answer import answer, final_answer
from teaching.controls import controls
from teaching.lesson import Lesson

Control: TypeAlias = Menu | Slider | TickBox
FAULTS = ("failed", "undrawn", "raised")


@dataclass(frozen=True)
class Trial:
    scene: Scene
    view: View | None
    """None if the lesson raised."""
    controls: tuple[Control, ...] = ()
    error: str = ""

    @property
    def status(self) -> str:
        """The view's, or "raised", or "undrawn" if a part of the picture raised."""
        if self.view is None:
            return "raised"
        return "undrawn" if "could not be drawn" in self.view.message else self.view.status


def tried(lesson: Lesson, scene: Scene, thorough: bool = False) -> Trial:
    """The answer during a gesture or, if `thorough`, the last one and its explanation."""
    try:
        view = final_answer(lesson, scene) if thorough else answer(lesson, scene, quick=True)
        if thorough:
            lesson.explain(scene, view)
        shown = controls(lesson, scene, view)
    except Exception:
        return Trial(scene, None, error=traceback.format_exc())
    return Trial(scene, view, tuple(w for w in shown if isinstance(w, Control)))


def stops(control: Control, shares: list[float]) -> list[Any]:
    """What a control can be set to. A slider is pulled these shares of its way."""
    if isinstance(control, TickBox):
        return [False, True]
    if isinstance(control, Menu):
        return [option.value for option in control.options if not option.borrowed]
    low, high = control.scale.low, control.scale.high
    places = [low ** (1 - s) * high**s if control.log else low * (1 - s) + high * s for s in shares]
    places += [place for place, _ in control.scale.marks]
    places = [min(max(place, control.bounds[0]), control.bounds[1]) for place in places]
    values = [round(place) if control.whole else float(place) for place in places]
    return [*dict.fromkeys(values), *([None] if control.none_label else [])]


def changed(lesson: Lesson, scene: Scene, values: Mapping[SettingPath, Any]) -> Scene:
    settings = copy.deepcopy(dict(scene.settings))
    for (*parents, name), value in values.items():
        holder = settings
        for parent in parents:
            holder = holder[parent]
        holder[name] = value
    return replace(scene, settings=lesson.settings.parse(settings))
