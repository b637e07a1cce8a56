"""Points in their own units, such as years against salaries, under a lesson's opening settings."""

from dataclasses import replace

import numpy as np
import pytest

from pages import all_lessons
from pages.kernel_workshop.model import movable_point
from teaching.answer import answer, final_answer

LESSONS = all_lessons()


def salaries(name, **settings):
    points = np.random.RandomState(0).uniform([18, 15_000], [60, 150_000], (60, 2))
    labels = np.where(points[:, 0] > 40, 1, -1)
    return replace(LESSONS[name].scene(**settings), points=points, labels=labels, stretch=True)


@pytest.mark.parametrize("name", ["kernel-svm", "kernel-pca"])
def test_a_kernel_too_narrow_for_the_points_is_named_as_the_cause(name):
    lesson = LESSONS[name]
    assert "so narrow" in answer(lesson, salaries(name)).message
    suited = salaries(name, kernel={"name": "rbf", "gamma": 1e-9})
    assert all("so narrow" not in answer(lesson, s).message for s in (suited, lesson.scene()))


def test_the_movable_point_starts_among_the_points():
    scene = salaries("kernel-workshop")
    x = movable_point(scene)
    assert (scene.points.min(axis=0) < x).all() and (x < scene.points.max(axis=0)).all()


def test_the_slider_reaches_a_penalty_at_which_the_short_axis_counts():
    lesson = LESSONS["soft-margin"]
    highest = answer(lesson, salaries("soft-margin")).scales["C"].high
    scene = salaries("soft-margin", C=highest)
    assert (scene.labels * answer(lesson, scene).values["decision"] > 0).all()


def test_the_chart_draws_no_curve_where_nothing_was_solved():
    lesson = LESSONS["soft-margin"]
    view = final_answer(lesson, lesson.scene(C=1e-8, chart=True))
    for panel in view.panels[-2:]:
        assert panel.marks[0].at[:, 0].min() == pytest.approx(np.log10(view.scales["C"].low))
