"""The first lesson's line against scikit-learn, and that its tests of lines are honest."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.datasets import load_iris
from sklearn.svm import SVC

from pages.first_classifier import LESSON
from pages.first_classifier.contest import ROUNDS
from scenes.presets import OVERLAPPING, SEPARABLE
from teaching.answer import answer, final_answer, hint_of
from teaching.controls import controls
from teaching.judging import is_done, reason
from teaching.steps import Answered, Do
from tests.guides import end_of, reason_of, start_of


def solved(preset=None, **settings):
    scene = LESSON.scene(preset, **settings)
    view = final_answer(LESSON, scene)
    assert view.status == "solved"
    return scene, view


def rows(points):
    return sorted(map(tuple, points))


@pytest.mark.parametrize("seed", range(4))
def test_the_middle_line_is_scikit_learns(seed):
    scene, view = solved(replace(LESSON.opening, seed=seed), stage="svm", query=[6, 3.1])
    theirs = SVC(kernel="linear", C=1e6, tol=1e-9).fit(scene.points, scene.labels)
    ours = [*view.values["decision"], view.values["query_decision"]]
    assert_allclose(ours, theirs.decision_function([*scene.points, [6, 3.1]]), atol=2e-3)


def test_the_first_screen_has_names_and_no_formula():
    scene, view = solved()
    assert scene.axis_names == ("sepal length (cm)", "sepal width (cm)")
    texts = [
        LESSON.question,
        LESSON.hint,
        LESSON.steps[0].text,
        view.message,
        *sum(view.readouts, ()),
    ]
    texts += [widget.label for widget in controls(LESSON, scene, view)]
    assert "$" not in "".join(texts)
    assert view.values["own_mistakes"] > 0


def test_the_fresh_points_are_all_the_other_flowers():
    scene, view = solved(stage="rain", rain=100)
    fresh, labels = view.values["fresh_points"], view.values["fresh_labels"]
    assert rows(np.vstack([scene.points, fresh])) == rows(load_iris().data[:100, :2])
    theirs = SVC(kernel="linear", C=1e6, tol=1e-9).fit(scene.points, scene.labels)
    assert view.values["fresh_mistakes"] == np.sum(theirs.predict(fresh) != labels)


def test_other_points_get_rain_that_is_called_made_up():
    _, view = solved(SEPARABLE, stage="rain", rain=100)
    assert view.values["source"] == "simulated" and "made up" in view.message


def test_the_random_lines_all_fit_and_differ():
    scene, view = solved(stage="many")
    lines = view.solution.others
    assert (scene.labels * (lines[:, :2] @ scene.points.T + lines[:, 2:]) > 0).all()
    assert np.ptp(np.arctan2(lines[:, 1], lines[:, 0])) > np.radians(20)


@pytest.mark.parametrize("seed", range(3))
def test_the_middle_line_wins_most_rounds_but_not_all(seed):
    values = solved(stage="contest", seed=seed)[1].values
    assert values["wins"] + values["ties"] + values["losses"] == ROUNDS
    assert values["wins"] > 2 * values["losses"] > 0


def test_a_point_can_cross_only_when_the_shake_passes_the_margin():
    margin = solved()[1].values["margin"]
    below, above = (solved(stage="shake", shake=k * margin)[1].values for k in (0.999, 1.001))
    assert below["crossings"] == 0 and above["crossings"] >= 2


def test_overlapping_classes_have_no_middle_line():
    view = final_answer(LESSON, LESSON.scene(OVERLAPPING, stage="svm"))
    assert view.status == "overlap" and "w" not in view.values


def with_changes(index, **settings):
    scene = start_of(LESSON.name, index).scene.with_settings(**settings)
    return Answered(scene, final_answer(LESSON, scene))


@pytest.mark.parametrize(
    ("own_to", "kind"), [([5.9, 4.0], "versicolor"), ([7.0, 3.6], "setosa")], ids=["steep", "flat"]
)
def test_the_newcomer_gets_the_answer_of_whichever_line_was_drawn(own_to, kind):
    now = with_changes(1, own_from=[4.9, 2.4], own_to=own_to, query=[6.5, 3.5])
    start, task = start_of(LESSON.name, 1), LESSON.steps[1].task
    assert is_done(task, start, now)
    assert now.view.prediction.text == kind
    assert f"says {kind}." in reason(task, start, now)


@pytest.mark.parametrize("index", [0, 5])
def test_moving_the_flowers_apart_passes_no_task_about_the_line(index):
    start, task = start_of(LESSON.name, index), LESSON.steps[index].task
    scene = replace(start.scene, points=start.scene.points - np.outer(start.scene.labels, [2, 0]))
    now = Answered(scene, final_answer(LESSON, scene))
    assert isinstance(task, Do) and task.check(start, now)
    assert not is_done(task, start, now)


@pytest.mark.parametrize("seed", range(4))
def test_the_lines_that_beat_the_middle_one_are_named(seed):
    now = with_changes(3, rain=100, seed=seed, own_from=[4.5, 2.2], own_to=[6.5, 4.2])
    values = now.view.values
    counts = [values["own_fresh_mistakes"], *values["other_fresh_mistakes"]]
    said = reason(LESSON.steps[3].task, start_of(LESSON.name, 3), now)
    for text in (now.view.message.partition("loses to")[2], said.partition("lost to")[2]):
        named = [name in text for name in ("your line", *"ABCD")]
        assert named == [count < values["fresh_mistakes"] for count in counts]


def test_the_guides_own_test_is_lost_and_its_contest_is_won():
    assert "The middle line lost to A and C" in reason_of(LESSON.name, 3)
    middle, other = end_of(LESSON.name, 4).view.values["round_mistakes"].T
    wins, losses = np.sum(middle < other), np.sum(other < middle)
    assert f"won {losses} rounds. But the middle line won {wins}." in reason_of(LESSON.name, 4)


@pytest.mark.parametrize("stage", ["draw", "many", "rain", "contest", "shake", "svm"])
def test_the_hint_speaks_of_grips_only_where_there_are_some(stage):
    scene = LESSON.scene(stage=stage)
    view = answer(LESSON, scene)
    assert "grips" not in hint_of(LESSON, view) or "own-line" in view.layers()
