"""What a slide leaves of a view. The board's staging.js does the same, key by key."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from figures.annotation import OWN_NOTE, readout_key
from figures.marks import Mark
from figures.roles import GUIDE, NOTE
from figures.text import verbatim
from figures.typed_maths import typed
from figures.view import View
from scenes.errors import quoted
from scenes.lecture import Slide, Staging
from scenes.scene import Scene
from teaching.answer import final_answer
from teaching.controls import control_key, controls
from teaching.lesson import Lesson

_ALWAYS_SHOWN = (NOTE.name, GUIDE.name, OWN_NOTE.name)
_LONGEST_VECTOR = 3


def caption_of(staging: Staging) -> str:
    return verbatim(staging.caption) if staging.text is None else typed(staging.text)


def staged_scene(scene: Scene, staging: Staging) -> Scene:
    """A layer that the slide names is on, and no read-out in a corner answers its question."""
    named = {*(staging.show.layers or ()), *staging.reveal}
    hidden = tuple(name for name in scene.hidden if name not in named)
    asks_for_a_number = staging.question and staging.question.field
    return replace(scene, hidden=hidden, corner=() if asks_for_a_number else scene.corner)


def staged(view: View, staging: Staging) -> View:
    """With all its layers revealed, unless they would give away the answer to its question."""
    show, waiting = staging.show, staging.reveal if staging.question else []

    def is_shown(mark: Mark) -> bool:
        name = mark.role.name
        if name in staging.reveal:
            return name not in waiting
        if mark.role.look == "points" or name in _ALWAYS_SHOWN:
            return True
        return (
            (name in view.layers() or not waiting) if show.layers is None else name in show.layers
        )

    panels = [p for p in view.panels if show.panels is None or p.key in show.panels] or view.panels[
        :1
    ]
    readouts = view.readouts[: view.prominent]
    if show.readouts is not None:
        readouts = [pair for pair in view.readouts if readout_key(pair[0]) in show.readouts]
    return replace(
        view,
        panels=[
            replace(p, title=p.title * show.titles, marks=list(filter(is_shown, p.marks)))
            for p in panels
        ],
        readouts=readouts,
    )


def number_fields(values: Mapping[str, Any]) -> dict[str, float]:
    """What a question can ask for: each number of a solution, and `w.1` for a vector's first."""
    fields: dict[str, Any] = {}
    for name, value in values.items():
        is_vector = (
            isinstance(value, np.ndarray) and value.ndim == 1 and len(value) <= _LONGEST_VECTOR
        )
        fields |= (
            {f"{name}.{k}": each for k, each in enumerate(value, 1)} if is_vector else {name: value}
        )
    numbers = {
        n: float(v) for n, v in fields.items() if isinstance(v, Real) and not isinstance(v, bool)
    }
    return {name: value for name, value in numbers.items() if np.isfinite(value)}


def absent_parts(slide: Slide, lessons: Mapping[str, Lesson]) -> list[str]:
    """A sentence for each part that the slide names and its scene does not have.

    Such a name is misspelt, or else its part went with a setting, as γ goes with its kernel. Only
    the author knows which, so it stops no export. Layers come and go too often to be worth a word.
    """
    show, question = slide.staging.show, slide.staging.question
    fields = [question.field] if question and question.field else []
    if not (slide.scene and (show.panels or show.controls or show.readouts or fields)):
        return []
    lesson = lessons[slide.scene.lesson]
    view = final_answer(lesson, slide.scene)
    named = {
        "panel": (show.panels, [panel.key for panel in view.panels]),
        "control": (show.controls, list(map(control_key, controls(lesson, slide.scene, view)))),
        "read-out": (show.readouts, [readout_key(name) for name, _ in view.readouts]),
        "field": (fields, list(number_fields(view.values))),
    }
    return [
        f"There is no {kind} {quoted(name)}. This scene has: {'; '.join(known) or 'none'}."
        for kind, (wanted, known) in named.items()
        for name in wanted or ()
        if name not in known
    ]
