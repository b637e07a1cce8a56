"""The four losses and the perceptron against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LogisticRegression, Perceptron, Ridge
from sklearn.svm import SVC

from figures.marks import Points
from pages.losses import LESSON
from pages.losses.guide import CLOSE_CLASSES, FAR_AND_WRONG
from scenes.presets import OVERLAPPING, SEPARABLE, fixed
from solvers.numerics.scaling import Scaling
from teaching.answer import answer
from teaching.judging import is_done
from teaching.steps import Answered
from tests.guides import end_of, reason_of, start_of

LOSSES = ["hinge", "squared-hinge", "logistic", "squared"]


def solved(scene):
    view = answer(LESSON, scene)
    assert view.status == "solved" and view.certificate.passed
    return view


def their_line(loss, C, x, y):
    if loss == "squared-hinge":
        # It is the hard margin under K + I/(2C). LinearSVC would penalise b.
        gram = x @ x.T + np.eye(len(y)) / (2 * C)
        fit = SVC(C=1e9, kernel="precomputed", tol=1e-9).fit(gram, y)
        return np.append(fit.dual_coef_ @ x[fit.support_], fit.intercept_)
    fit = {
        "hinge": SVC(C=C, kernel="linear", tol=1e-9),
        "logistic": LogisticRegression(C=C, tol=1e-12, solver="newton-cholesky"),
        "squared": Ridge(alpha=1 / (2 * C)),
    }[loss].fit(x, y)
    return np.append(fit.coef_, fit.intercept_)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("C", [0.05, 1, 30])
@pytest.mark.parametrize("seed", range(3))
def test_each_line_is_scikit_learns(loss, C, seed):
    scene = LESSON.scene(replace(OVERLAPPING, seed=seed), loss=loss, C=C)
    values, line = solved(scene).values, their_line(loss, C, scene.points, scene.labels)
    assert_allclose([*values["w"], values["b"]], line, atol=1e-3)
    assert_allclose(values["decision"], scene.points @ values["w"] + values["b"], atol=1e-9)
    assert_allclose((values["alpha"] * scene.labels) @ scene.points, values["w"], atol=1e-6)


@pytest.mark.parametrize("loss", LOSSES)
def test_only_the_hinges_have_support_vectors(loss):
    scene = LESSON.scene(loss=loss)
    values = solved(scene).values
    beyond = scene.labels * values["decision"] > 1 + 1e-6
    assert beyond.any()
    assert set(values["alpha"][beyond] != 0) == {"hinge" not in loss}


@pytest.mark.parametrize("loss", LOSSES)
def test_the_points_sit_on_their_curve(loss):
    scene = LESSON.scene(loss=loss)
    view = solved(scene)
    m = scene.labels * view.values["decision"]
    hinge = np.maximum(0, 1 - m)
    costs = dict(zip(LOSSES, [hinge, hinge**2, np.log1p(np.exp(-m)), (1 - m) ** 2], strict=True))
    dots = [d for d in view.panels[1].marks if isinstance(d, Points) and d.ids is not None]
    assert sorted(np.concatenate([d.ids for d in dots])) == list(range(len(m)))
    for dot in dots:
        assert_allclose(dot.at, np.column_stack([m, costs[loss]])[dot.ids], atol=1e-9)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("unit", [1e-5, 1e6])
def test_units_and_the_origin_change_nothing(loss, unit):
    scene = LESSON.scene(loss=loss)
    moved = replace(scene, points=(scene.points + 100) * unit).with_settings(C=unit**-2)
    assert_allclose(solved(moved).values["decision"], solved(scene).values["decision"], atol=1e-5)


def test_the_perceptron_is_scikit_learns():
    scene = LESSON.scene(SEPARABLE, compare=True)
    line = solved(scene).values["lines"]["perceptron"]
    x = Scaling.of(scene.points).apply(scene.points)
    theirs = Perceptron(shuffle=False, tol=None).fit(x, scene.labels)
    assert_allclose(scene.points @ line["w"] + line["b"], theirs.decision_function(x))


def their_angle(loss, scene):
    w1, w2, _ = their_line(loss, 1, scene.points, scene.labels)
    return np.degrees(np.arctan2(w2, w1))


def turn(loss, before, after):
    return abs(their_angle(loss, after) - their_angle(loss, before))


def is_done_by(index, scene):
    now = Answered(scene, answer(LESSON, scene))
    return is_done(LESSON.steps[index].task, start_of("losses", index), now)


def test_step_1_takes_a_drag_and_not_another_loss_or_penalty():
    start, end = start_of("losses", 0).scene, end_of("losses", 0).scene
    assert not is_done_by(0, start.with_settings(C=1000))
    assert not is_done_by(0, end.with_settings(loss="squared"))


def test_steps_2_and_3_a_point_that_is_too_right_turns_only_the_squared_loss():
    before, after = start_of("losses", 1).scene, end_of("losses", 1).scene
    assert turn("hinge", before, after) < 1e-3
    assert turn("squared", before, after) > 20
    values = end_of("losses", 2).view.values
    far = np.argmax(after.points[:, 0])
    assert values["decision"][far] > 1 and values["alpha"][far] < 0


def test_step_5_the_probability_is_scikit_learns():
    scene, view = end_of("losses", 4)
    model = LogisticRegression(C=1).fit(scene.points, scene.labels)
    chance = model.predict_proba([scene.settings["query"]]).max()
    assert f"probability {chance:.0%}" in view.prediction.text


def test_step_6_and_its_preset_turn_the_squared_hinge_by_far_the_most():
    before = LESSON.scene(CLOSE_CLASSES)
    assert np.ptp([their_angle(loss, before) for loss in LOSSES]) < 12
    for after in (end_of("losses", 5).scene, LESSON.scene(FAR_AND_WRONG)):
        most = turn("squared-hinge", before, after)
        assert most > 45
        assert most > 2 * turn("logistic", before, after) and most > 4 * turn(
            "hinge", before, after
        )
    after = end_of("losses", 5).scene
    angles = (f"{their_angle('squared-hinge', scene):.0f}°" for scene in (before, after))
    assert " → ".join(angles) in reason_of("losses", 5)


def test_step_6_only_the_squared_hinge_lets_the_outlier_pull_harder_than_C():
    scene = end_of("losses", 5).scene
    pulls = {loss: solved(scene.with_settings(loss=loss)).values["alpha"].max() for loss in LOSSES}
    assert max(pulls["hinge"], pulls["logistic"]) <= 1 + 1e-9 and pulls["squared-hinge"] > 4


def test_step_7_a_perceptron_that_is_only_slow_does_not_count_as_never_stopping():
    start = start_of("losses", 6)
    assert start.view.solution.perceptron.stopped
    points, labels = start.scene.points, start.scene.labels
    w = start.view.values["w"]
    nearest = np.argmax(np.where(labels < 0, points @ w, -np.inf))
    close = start.scene.with_point(np.argmax(points @ w), points[nearest] + 1e-4 * w)
    assert not answer(LESSON, close).solution.perceptron.stopped
    assert not is_done_by(6, close)


@pytest.mark.parametrize("loss", LOSSES)
def test_moving_the_classes_apart_ends_a_flat_answer(loss):
    crossed = LESSON.scene(fixed("", [[0, 0], [2, 2], [0, 2], [2, 0]], [1, 1, -1, -1]), loss=loss)
    assert "apart" in answer(LESSON, crossed).message
    solved(replace(crossed, points=crossed.points + np.outer(crossed.labels, [0.5, 0])))
