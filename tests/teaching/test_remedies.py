"""When a message offers to standardise or to stretch."""

from dataclasses import replace

import pytest

from figures.view import View
from pages import all_lessons
from scenes.presets import MOONS, OVERLAPPING, SINE
from scenes.transforms import standardised
from teaching.answer import answer
from teaching.marks.drawing import plane, unsolved
from teaching.remedies import remedies

LESSONS = all_lessons()
SVM = LESSONS["kernel-svm"]


def offered(scene, lesson=None):
    lesson = lesson or LESSONS[scene.lesson]
    return list(remedies(lesson, scene, answer(lesson, scene, quick=True)))


def in_units(scene, factors):
    return replace(scene, points=scene.points * factors)


def test_a_failure_far_from_the_origin_is_put_right_by_standardising():
    scene = SVM.scene(OVERLAPPING, kernel={"name": "polynomial", "degree": 4})
    scene = replace(scene, points=scene.points + 1e9)
    assert answer(SVM, scene).status == "failed"
    assert offered(scene) == ["standardise"]
    assert answer(SVM, standardised(scene)).status == "solved"


def test_a_failure_that_would_stay_gets_no_button():
    def failing(beyond):
        def draw(scene, solution):
            fails = abs(scene.points).max() > beyond
            return unsolved("failed", [plane(scene)]) if fails else View("solved", [plane(scene)])

        return replace(SVM, solve=lambda scene, previous: None, draw=draw, optimisation=None)

    scene = in_units(SVM.scene(kernel={"name": "linear"}), 1000)
    assert offered(scene, failing(beyond=10)) == ["standardise"]
    assert offered(scene, failing(beyond=0)) == []


@pytest.mark.parametrize("name", ["kernel-svm", "kernel-pca", "kernel-svr"])
@pytest.mark.parametrize("factor", [1e-4, 1e3])
def test_a_kernel_that_is_useless_in_these_units_gets_the_button(name, factor):
    preset = SINE if name == "kernel-svr" else MOONS
    scene = in_units(LESSONS[name].scene(preset, kernel={"name": "rbf", "gamma": 1}), factor)
    assert offered(scene) == ["standardise"]
    assert offered(standardised(scene)) == []
    assert offered(scene.with_settings(kernel={"name": "rbf", "gamma": factor**-2})) == []


@pytest.mark.parametrize("gamma", [1e-9, 100, 1e6])
def test_a_useless_kernel_in_ordinary_units_gets_none(gamma):
    assert offered(SVM.scene(kernel={"name": "rbf", "gamma": gamma})) == []


def test_squashed_points_can_be_stretched():
    scene = in_units(LESSONS["soft-margin"].scene(), [1, 100])
    assert offered(scene) == ["stretch"]
    assert offered(replace(scene, stretch=True)) == []
    assert offered(replace(scene, points=scene.points[:2], labels=scene.labels[:2])) == []


@pytest.mark.parametrize("name", LESSONS)
def test_no_preset_or_step_opens_with_a_remedy(name):
    lesson = LESSONS[name]
    scenes = [*map(lesson.scene, lesson.offered_presets()), *map(lesson.step_scene, lesson.steps)]
    assert [offered(scene) for scene in scenes] == [[]] * len(scenes)
