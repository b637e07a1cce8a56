"""What the lesson of the closest points says, against its own numbers and plain geometry."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest

from figures.marks import Polygon
from figures.text import plain
from pages import all_lessons
from pages.closest_points import LESSON
from scenes.presets import OUTLIER, OVERLAPPING
from scenes.validation import read_scene
from teaching.answer import answer, hint_of
from teaching.export.caption import caption
from tests.guides import end_of, start_of
from tools.harness.driving import ROOT


def test_the_caption_of_reduced_hulls_claims_only_the_bisector():
    document = json.loads((ROOT / "docs/gallery/reduced-hulls.json").read_bytes())
    scene = read_scene(document, all_lessons())
    view = answer(LESSON, scene)
    middle = (view.values["positive_point"] + view.values["negative_point"]) / 2
    assert middle @ view.values["w"] + view.values["b"] == pytest.approx(-0.278, abs=1e-3)
    text = plain(caption(LESSON, scene, view))
    assert text.startswith("The closest points c and d of the reduced convex hulls, and their bis")
    assert "boundary" not in text


def test_one_picture_is_not_called_two():
    assert "both" not in hint_of(LESSON, answer(LESSON, LESSON.scene(primal=False)))


@pytest.mark.parametrize("angle", range(0, 181, 15))
def test_a_strip_is_the_gap_between_the_classes_and_no_wider_than_their_distance(angle):
    scene = LESSON.scene(strip=angle)
    values, turn = answer(LESSON, scene).values, np.radians(angle)
    heights = scene.points @ [-np.sin(turn), np.cos(turn)]
    one, other = heights[scene.labels > 0], heights[scene.labels < 0]
    gap = max(0, one.min() - other.max(), other.min() - one.max())
    assert values["strip_width"] == pytest.approx(gap, abs=1e-12)
    assert gap < values["distance"]


@pytest.mark.parametrize(("preset", "mu"), [(None, 1), (OVERLAPPING, 0.08)])
def test_at_a_right_angle_the_strip_is_as_wide_as_the_segment_is_long(preset, mu):
    values = answer(LESSON, LESSON.scene(preset, mu=mu)).values
    angle = (np.degrees(np.arctan2(*values["w"][::-1])) + 90) % 180
    view = answer(LESSON, LESSON.scene(preset, mu=mu, strip=angle))
    assert view.values["strip_width"] == pytest.approx(values["distance"])
    (area,) = (m for m in view.panels[1].marks if m.role.name == "strip" and isinstance(m, Polygon))
    edges = [values[name] @ values["w"] for name in ("negative_point", "positive_point")]
    assert np.percentile(area.at @ values["w"], [0, 100]) == pytest.approx(edges)


def test_the_weights_are_the_pushes_of_the_last_lesson():
    scene, view = start_of(LESSON.name, 3)
    margin = all_lessons()["max-margin"]
    pushes = answer(
        margin, replace(margin.scene(), points=scene.points, labels=scene.labels)
    ).values
    assert view.values["weights"] == pytest.approx(2 * pushes["alpha"] / pushes["alpha"].sum())
    middle = (view.values["positive_point"] + view.values["negative_point"]) / 2
    assert middle @ pushes["w"] + pushes["b"] == pytest.approx(0, abs=1e-9)


def test_the_reduced_hull_no_longer_reaches_the_stray_point():
    scene, view = end_of(LESSON.name, 4)
    (hull,) = (m for m in view.panels[0].marks if m.role.name == "reduced-hull" and m.of == 1)
    stray = scene.points[np.argmin(scene.labels * (scene.points @ view.values["w"]))]
    assert np.linalg.norm(hull.at - stray, axis=1).min() > 0.5


def test_at_the_smallest_cap_the_hulls_are_centroids_and_plainly_farther_apart():
    before, (scene, after) = start_of(LESSON.name, 5).view, end_of(LESSON.name, 5)
    assert after.values["distance"] > 3 * before.values["distance"]
    for label, name in ((1, "positive_point"), (-1, "negative_point")):
        assert np.sum(scene.labels == label) == 20
        assert after.values[name] == pytest.approx(scene.points[scene.labels == label].mean(axis=0))


@pytest.mark.parametrize("preset", [OUTLIER, OVERLAPPING], ids=["outlier", "overlapping"])
def test_the_advised_cap_opens_a_gap(preset):
    message = plain(answer(LESSON, LESSON.scene(preset)).message)
    cap = float(re.search(r"below ([\d.]+),", message)[1])
    assert answer(LESSON, LESSON.scene(preset, mu=0.9999 * cap)).status == "solved"


def test_hulls_that_always_overlap_get_no_advice_and_no_mark_on_the_slider():
    points, labels = np.array([[0.0, 0], [2, 2], [0, 2], [2, 0]]), np.array([1, 1, -1, -1])
    view = answer(LESSON, replace(LESSON.scene(), points=points, labels=labels))
    assert "No $μ$ helps" in view.message
    assert not view.scales["mu"].marks


@pytest.mark.parametrize(("angle", "title"), [(0, "no room for a strip"), (90, "empty strip")])
def test_a_line_through_the_hulls_is_not_called_an_empty_strip(angle, title):
    points, labels = np.array([[0.0, 0], [0, 2], [3, 1], [3, 3]]), np.array([-1, -1, 1, 1])
    view = answer(LESSON, LESSON.scene(strip=angle).with_data(points, labels, None, {}))
    assert view.status == "solved"
    assert view.layers()["strip"].role.title == title
