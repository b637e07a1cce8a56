"""The worked solution as a part of the board's answer."""

from dataclasses import replace

import numpy as np

from figures.view import View
from figures.wire import Json
from scenes.scene import Scene
from teaching.lesson import Lesson
from teaching.worked.settings import SWITCH, WorkedSwitch, is_open
from teaching.worked.solution import worked_solution
from teaching.worked.writing import as_latex, in_html, step_as_html

_HIDDEN = "The solution is hidden. To see the working, switch off View › Hide the solution."


def worked_part(lesson: Lesson, scene: Scene, view: View) -> Json | None:
    """It holds all the steps, so that going on to the next does not send them again."""
    if not is_open(scene):
        return None
    if scene.quick:
        return {"steps": [], "waiting": True}
    if not scene.paper.solution:
        return {"steps": [], "reason": in_html(_HIDDEN)}
    worked = worked_solution(scene, view)
    if not worked.steps:
        example = example_scene(lesson).document()
        return {"steps": [], "reason": in_html(worked.reason), "example": example}
    return {"steps": list(map(step_as_html, worked.steps)), "latex": as_latex(worked)}


def example_scene(lesson: Lesson) -> Scene:
    """A small problem of this lesson, with its worked solution open."""
    (example,) = (s.example for s in lesson.settings.declared if isinstance(s, WorkedSwitch))
    opening = lesson.scene()
    points, labels = np.array(example.points, float), np.array(example.labels, np.int64)
    settings = lesson.settings.parse({**opening.settings, **example.settings, SWITCH: True})
    return replace(
        opening, points=points, labels=labels, settings=settings.in_dimension(points.shape[1])
    )
