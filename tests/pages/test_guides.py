"""Guided steps show what they say."""

import numpy as np
import pytest

from pages import all_lessons
from teaching.answer import final_answer
from teaching.steps import Answered, Predict

LESSONS = all_lessons()
# The answer that each prediction's reason explains, in the order of the steps.
ANSWERS = {
    "max-margin": ["It widens"],
    "closest-points": ["It grows"],
    "soft-margin": ["It narrows", "It stays"],
    "svr": ["It is flatter", "It stays"],
    "lift": ["No"],
    "kernel-svm": ["It rises"],
    "kernel-workshop": ["3", "They stay"],
    "function-space": ["Only the norm", "Only some"],
    "cover": ["It stays", "It falls"],
    "kernel-svr": ["It stays where it is", "It gets steeper"],
    "kernel-pca": ["5", "It levels out"],
    "gaussian-process": ["It stays", "Only the mean"],
    "algorithms": ["Fewer"],
    "model-selection": ["Over 55%"],
    "authorship": ["Under 65%"],
}


def start_of(name, index):
    lesson = LESSONS[name]
    scene = lesson.step_scene(lesson.steps[index])
    return Answered(scene, final_answer(lesson, scene))


@pytest.mark.parametrize("name", ANSWERS)
def test_the_solver_gives_the_answer_that_the_reason_explains(name):
    lesson, found = LESSONS[name], []
    for index, step in enumerate(lesson.steps):
        if isinstance(task := step.task, Predict):
            start = start_of(name, index)
            changed = task.change(start)
            outcome = task.judge(start, Answered(changed, final_answer(lesson, changed)))
            found.append(task.choices[outcome])
    assert found == ANSWERS[name]


def test_the_matching_tube_is_not_merely_the_thinnest():
    start = start_of("svr", 3)
    matching = LESSONS["svr"].steps[3].task.solution(start).settings["epsilon"]
    assert matching > 1.1 * start.view.values["epsilon_min"]


def test_projected_gradient_has_a_visible_way_to_go():
    scene, view = start_of("algorithms", 0)
    first = (view.values["alpha"] * scene.labels) @ scene.points
    soft = LESSONS["soft-margin"]
    best = final_answer(soft, soft.scene(LESSONS["algorithms"].steps[0].preset, C=1)).values["w"]
    assert first @ best < np.cos(np.radians(15)) * np.linalg.norm(first) * np.linalg.norm(best)


def test_the_first_smo_step_is_clipped():
    assert start_of("algorithms", 2).view.values["clipped"]


def test_the_matching_tube_can_be_hit_with_the_slider():
    lesson, start = LESSONS["svr"], start_of("svr", 3)
    scale, hits = start.view.scales["epsilon"], 0
    for epsilon in np.linspace(scale.low, scale.high, 201)[20:80]:
        scene = start.scene.with_settings(method="flattest", epsilon=float(epsilon))
        hits += lesson.steps[3].task.check(start, Answered(scene, final_answer(lesson, scene)))
    assert 2 <= hits <= 5


@pytest.mark.parametrize("name", ["kernel-svm", "kernel-pca", "model-selection"])
def test_the_kernels_formula_sets_exp_upright(name):
    scene, view = start_of(name, 3)
    text = " ".join(passage.markdown for passage in LESSONS[name].explain(scene, view))
    assert "exp" in text
    assert "= exp" not in text
