"""The ε-shift's own lesson. Its numbers are tested with `svr`, whose code it shares."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVR

from figures.marks import Points, Polygon
from pages import all_lessons
from pages.epsilon_shift import LESSON
from pages.epsilon_shift.settings import COPIES, HULLS, POINTS, TUBE
from teaching.answer import answer, report
from teaching.judging import is_done
from teaching.steps import Answered
from tests.guides import end_of, start_of


def cloud(seed):
    random = np.random.default_rng(seed)
    x = random.uniform(-3, 3, 14)
    return np.round(np.column_stack([x, 0.8 * x + random.normal(size=14)]), seed % 3)


def view_of(points=None, **settings):
    scene = LESSON.scene(**settings)
    return answer(LESSON, scene if points is None else replace(scene, points=points))


def marks(view, layer, kind):
    return [m for m in view.panels[0].marks if m.role.name == layer and isinstance(m, kind)]


@pytest.mark.parametrize("settings", [{}, {"mu": 0.3}, {"epsilon": 0.2}, {"mu": 0.01}])
def test_it_prints_what_svr_prints_for_the_shift(settings):
    svr, settings = all_lessons()["svr"], {"epsilon": 1.6} | settings
    theirs = answer(svr, svr.scene(method="shift", **settings))
    np.testing.assert_equal(report(view_of(**settings)), report(theirs))


def test_each_stage_adds_a_layer_and_shows_few():
    def layers(stage):
        return set(view_of(stage=stage).without(LESSON.hidden).layers())

    for stage, layer in enumerate(["copies", "hull", "closest", "fit", "thin-tube"], start=COPIES):
        assert layer in layers(stage) - layers(stage - 1)
        assert len(layers(stage)) <= (5 if stage == TUBE else 3)


@pytest.mark.parametrize("stage", [POINTS, COPIES])
@pytest.mark.parametrize(
    ("settings", "status"), [({"epsilon": 0.2}, "overlap"), ({"mu": 0.01}, "empty")]
)
def test_no_stage_complains_of_hulls_before_they_are_drawn(stage, settings, status):
    early, later = view_of(stage=stage, **settings), view_of(stage=HULLS, **settings)
    assert early.status == later.status == status
    assert "hull" not in early.message and not early.alarming
    assert "hull" in later.message and later.alarming


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.parametrize("mu", [1, 0.5, 0.3, 0.25])
def test_the_rings_lie_on_or_outside_the_drawn_tube_and_the_other_points_in_it(seed, mu):
    points = cloud(seed)
    view = view_of(points, epsilon=4, mu=mu)
    ((outline,), (rings,)) = marks(view, "thin-tube", Polygon), marks(view, "support", Points)
    levels = [each @ [-view.values["slope"], 1] for each in (outline.at, points)]
    outside = np.abs(levels[1] - (levels[0].max() + levels[0].min()) / 2) - np.ptp(levels[0]) / 2
    ringed = (points[:, None] == rings.at).all(axis=2).any(axis=1)
    assert (outside[ringed] > -1e-6).all() and (outside[~ringed] < 1e-6).all()
    assert np.ptp(levels[0]) / 2 == pytest.approx(view.values["matching_epsilon"])
    assert view.values["matching_epsilon"] < 4


@pytest.mark.parametrize("seed", range(4))
def test_the_svr_that_the_message_names_has_the_same_slope(seed):
    points = cloud(seed)
    values = view_of(points, epsilon=2, mu=0.3).values
    model = SVR(
        kernel="linear", C=values["matching_C"], epsilon=values["matching_epsilon"], tol=1e-9
    )
    slope = model.fit(points[:, :1], points[:, 1]).coef_.item()
    assert slope == pytest.approx(values["slope"], abs=1e-4)


def test_without_a_matching_tube_there_are_no_rings():
    view = view_of(mu=0.1)
    assert view.values["matching_epsilon"] < 0 and "No SVR" in view.message
    assert not marks(view, "support", Points)


@pytest.mark.parametrize("epsilon", [0.6, 3, 20.68, 1e4])
def test_a_figure_holds_the_hulls(epsilon):
    view = view_of(epsilon=epsilon)
    corners = np.vstack([hull.at for hull in marks(view, "hull", Polygon)])
    assert all(map(view.panels[0].window.contains, corners))


@pytest.mark.parametrize("index", [0, 2])
def test_a_small_cap_does_not_pass_for_a_large_enough_shift(index):
    start = start_of(LESSON.name, index)
    capped = start.scene.with_settings(mu=0.1)
    now = Answered(capped, answer(LESSON, capped))
    assert now.view.status == "solved" and not is_done(LESSON.steps[index].task, start, now)


def test_what_the_guide_says_of_its_numbers():
    before, after = start_of(LESSON.name, 3), end_of(LESSON.name, 3)
    assert after.view.values["distance"] < before.view.values["distance"] / 3
    least = before.view.values["epsilon_min"]
    assert view_of(epsilon=1.0001 * least).values["distance"] < 1e-3

    scene, view = end_of(LESSON.name, 5)
    errors = np.abs(scene.points[:, 1] - view.values["fitted"])
    assert errors.max() == pytest.approx(view.values["matching_epsilon"]), "the tube has followed"

    jump = end_of(LESSON.name, 6).scene.points - start_of(LESSON.name, 6).scene.points
    assert jump[jump != 0] == pytest.approx([3])

    scene, view = end_of(LESSON.name, 7)
    assert np.abs(scene.points[:, 1] - view.values["fitted"]).max() > 2 * scene.settings["epsilon"]
