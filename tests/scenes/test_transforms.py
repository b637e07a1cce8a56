"""Standardising and sampling a scene."""

from dataclasses import replace

import numpy as np

from scenes.lesson_settings import LessonSettings
from scenes.scene import Scene
from scenes.transforms import sampled, standardised


def scene_of(points, labels=()):
    places = np.array(points, float).reshape(-1, 2)
    return Scene("a", places, np.array(labels, np.int64), LessonSettings({}))


def test_standardising_is_named_on_the_axes_once():
    scene = replace(scene_of([[20, 5], [60, 5]], [1, -1]), axis_names=("age", ""))
    scaled = standardised(standardised(scene))
    assert (scaled.points.tolist(), scaled.labels.tolist()) == ([[-1, 0], [1, 0]], [1, -1])
    assert scaled.axis_names == ("age (standardised)", "y (standardised)")


def test_a_pin_moves_along():
    scene = replace(scene_of([[20, 1], [60, 9]]), pinned=scene_of([[20, 1], [80, 5]]))
    assert standardised(scene).pinned.points.tolist() == [[-1, -1], [2, 0]]


def test_no_points_stay_none():
    assert standardised(scene_of([])).axis_names is None


def test_a_sample_keeps_the_order_each_share_and_a_rare_class():
    labels = [1, 1, 1, -1] * 250 + [2]
    kept = sampled(scene_of([[k, label] for k, label in enumerate(labels)], labels), 100)
    assert np.unique(kept.labels, return_counts=True)[1].tolist() == [25, 74, 1]
    assert (kept.points[:, 1] == kept.labels).all()
    assert (np.diff(kept.points[:, 0]) > 0).all()


def test_a_sample_is_even_and_takes_in_the_pin():
    many, few = scene_of([[k, 0] for k in range(9)]), scene_of([[0, 0]])
    assert sampled(many, 3).points[:, 0].tolist() == [1, 4, 7]
    kept = sampled(replace(few, pinned=many), 3)
    assert (len(kept.points), kept.pinned.points[:, 0].tolist()) == (1, [1, 4, 7])
