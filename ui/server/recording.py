"""A slide's answers, solved beforehand, for a board that has no server."""

import gzip
from base64 import b64encode
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import orjson

from figures.view import Panel, columns
from figures.wire import Json, encode
from geometry.window import Window
from scenes.errors import InputError
from scenes.scene import Scene
from scenes.validation import read_scene
from scenes.widgets import Slider, Widget
from teaching.answer import answer
from teaching.controls import control_key, controls, shown_controls
from teaching.export.sweep import positions, with_value
from teaching.lesson import Lesson
from teaching.query import NEW_POINT
from teaching.slow_work import Job
from ui.server.protocol import Seat, replies

POSITIONS = 40
# With the board's own script, ten slides stay under 10 MB. A larger slide gets fewer positions.
MOST_BYTES = 950_000
# The shape of the pictures on a screen of 1280 × 720.
_ASPECT = 1.65


class Recording(NamedTuple):
    scene: Scene
    """With the ranges that its answers were drawn for."""
    answers: Json


def record(
    lesson: Lesson, scene: Scene, named: list[str] | None, step: int | None
) -> Job[Recording]:
    """`named` are the controls that a slide shows, and `step` is the guided step to judge."""
    seat, view = Seat(), answer(lesson, scene)

    def ask(asked: Scene, reveal: bool = False) -> Json:
        request = {"scene": asked.document(), "step": step, "reveal": reveal}
        first, *later = replies(orjson.dumps(request).decode(), {lesson.name: lesson}, seat)
        if "error" in (parts := first.parts | (later[-1].parts if later else {})):
            raise InputError(parts["error"])
        return parts

    task = ask(scene, reveal=True) if step is not None and lesson.steps[step].task else {}
    after = read_scene(task["scene"], {lesson.name: lesson}) if task else None
    changed = (
        [w for w in controls(lesson, after, view) if w not in controls(lesson, scene, view)]
        if after
        else []
    )
    moved = [
        w for w in controls(lesson, scene, view) if control_key(w) in map(control_key, changed)
    ]
    text = "" if step is None else lesson.steps[step].text.lower()
    spoken_of = [w for w in controls(lesson, scene, view) if w.label.lower() in text]
    slider = _first_slider([*moved, *spoken_of, *shown_controls(lesson, scene, view, named)])
    stops: list[float | None] = _stops(slider) if slider else [None]
    scenes = [with_value(lesson, scene, slider.path, stop) if slider else scene for stop in stops]
    ranges = scene.ranges or _ranges(lesson, [scene, scenes[0], scenes[-1], after or scene])

    def frame(each: Scene) -> Json:
        # A "?" that waits in its corner would ask to be dragged.
        waiting = (NEW_POINT.name,) * (each.settings.get("query") is None)
        parts = ask(replace(each, ranges=ranges, hidden=waiting))
        return parts | {"layers": [m for m in parts["layers"] if m["layer"] not in waiting]}

    # Outwards from the slide's own value, each with what its neighbour settled, as on the board.
    own = stops.index(slider.value) if slider else 0
    frames = {own: frame(scenes[own])}
    for index in [*range(own + 1, len(scenes)), *reversed(range(own))]:
        yield len(frames) / (len(scenes) + 1)
        neighbour = frames[index - 1 if index > own else index + 1]
        frames[index] = frame(scenes[index].with_settings(**neighbour["settled"]))
    revealed = [frame(after) | {"verdict": task.get("verdict")}] if after else []
    for stride in (1, 2, 4, 8, POSITIONS + 1):
        kept = sorted({own, *range(0, len(stops), stride), len(stops) - 1})
        if len(packed := _packed([frames[k] for k in kept] + revealed)) <= MOST_BYTES:
            break
    answers = {"slider": slider and control_key(slider), "stops": [stops[k] for k in kept]}
    answers |= {"after": task.get("scene"), "frames": packed}
    return Recording(replace(scene, ranges=ranges), answers)


def _first_slider(widgets: list[Widget]) -> Slider | None:
    return next((widget for widget in widgets if isinstance(widget, Slider)), None)


def _stops(slider: Slider) -> list[float | None]:
    """The slide's own value is among them. One that is unset stands at the right end."""
    if slider.value is None:
        return [*positions(slider, POSITIONS), None]
    marks = [at for at, _ in slider.scale.marks if slider.scale.low <= at <= slider.scale.high]
    return [*sorted({*positions(slider, POSITIONS), *marks, slider.value})]


def _ranges(lesson: Lesson, scenes: list[Scene]) -> Window | None:
    """As the live board would fit them, and fill its panel."""
    panels = [answer(lesson, scene).panels for scene in scenes]
    planes = [p for own in panels for p in own if isinstance(p, Panel) and p.editable]
    if not planes:
        return None
    window = Window.around(np.vstack([p.window.corners for p in planes]), padding=0, equal=False)
    stacks = columns(panels[0])
    own = next((stack for stack in stacks if planes[0] in stack), stacks[0])
    share = own[0].weight / sum(stack[0].weight for stack in stacks) * len(own)
    return window.widened(_ASPECT * share) if planes[0].equal else window


def _packed(frames: list[Json]) -> str:
    """A part that several frames share is stored once."""
    pool: dict[bytes, int] = {}
    listed = [{n: pool.setdefault(encode(p), len(pool)) for n, p in f.items()} for f in frames]
    content = orjson.dumps({"pool": list(map(orjson.Fragment, pool)), "frames": listed})
    return b64encode(gzip.compress(content, mtime=0)).decode()
