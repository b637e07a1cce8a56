"""Degenerate points under whatever the controls can set: every lesson answers, or says why not."""

import copy
from dataclasses import replace

import numpy as np
import orjson
import pytest

from figures.wire import encode
from pages import all_lessons
from scenes.validation import read_scene
from scenes.widgets import Menu, Slider, TickBox
from teaching.answer import answer
from teaching.controls import controls
from tests.test_degenerate import SHAPES, degenerate_scenes
from ui.protocol import replies

LESSONS = all_lessons()


def some_value(widget, random):
    if isinstance(widget, TickBox):
        return not widget.value
    if isinstance(widget, Menu):
        offered = [option for option in widget.options if not option.borrowed]
        return offered[random.randint(len(offered))].value
    if widget.none_label and random.rand() < 0.25:
        return None
    share, low, high = random.choice([0, 1, random.rand()]), widget.scale.low, widget.scale.high
    value = low * (high / low) ** share if widget.log else low + share * (high - low)
    return round(value) if widget.whole else float(np.clip(value, *widget.bounds))


def fiddled(lesson, scene, random):
    """The scene after one of its controls is changed."""
    shown = controls(lesson, scene, answer(lesson, scene, quick=True))
    widgets = [widget for widget in shown if isinstance(widget, Menu | Slider | TickBox)]
    widget, document = widgets[random.randint(len(widgets))], copy.deepcopy(scene.document())
    holder = document["settings"]
    for key in widget.path[:-1]:
        holder = holder[key]
    holder[widget.path[-1]] = some_value(widget, random)
    return read_scene(orjson.loads(encode(document)), LESSONS)


def random_scene(lesson, seed):
    random, given = np.random.RandomState(seed), degenerate_scenes(SHAPES[seed % 10], seed)[0]
    labels = given.labels if lesson.data == "classification" else given.labels[:0]
    scene = replace(lesson.scene(), points=given.points, labels=labels, stretch=seed % 3 == 0)
    for _ in range(3):
        scene = fiddled(lesson, scene, random)
    return scene


def assert_answered(lesson, scene):
    first = next(replies(encode({"scene": scene.document()}).decode(), LESSONS)).parts
    assert "error" not in first
    view = answer(lesson, scene)
    assert view.status == "solved" or view.message
    assert lesson.explain(scene, view)
    if lesson.script:
        compile(lesson.script(scene), lesson.name, "exec")


@pytest.mark.parametrize("name", [name for name in LESSONS if LESSONS[name].data != "none"])
def test_any_control_on_any_points(name):
    for seed in range(20):
        assert_answered(LESSONS[name], random_scene(LESSONS[name], seed))
