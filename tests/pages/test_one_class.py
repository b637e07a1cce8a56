"""The smallest ball against paper and pencil, brute force and LIBSVM."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import OneClassSVM

import kernel_geometry as kg
from figures.printing.style import PrintStyle
from pages.one_class import LESSON
from scenes.presets import MOONS
from teaching.answer import answer, hint_of
from teaching.export.files import export
from teaching.judging import is_done, reason
from teaching.steps import Answered
from tests.guides import end_of, start_of


def solved(points, labels=None, **settings):
    labels = np.ones(len(points), dtype=np.int64) if labels is None else labels
    scene = replace(LESSON.scene(**settings), points=np.array(points, dtype=float), labels=labels)
    view = answer(LESSON, scene)
    assert view.status == "solved" and view.certificate.passed
    return view.values


def cloud(seed, size=30):
    return np.random.default_rng(seed).normal(size=(size, 2)) * [2, 1]


def test_an_obtuse_triangle_on_paper():
    values = solved([[0, 0], [4, 0], [2, 1]], nu=0, query=[2, 3])
    assert_allclose(values["weights"], [0.5, 0.5, 0], atol=1e-9)
    assert_allclose(values["decision"], [0, 0, 3], atol=1e-9)
    assert [*values["centre"], values["radius"]] == pytest.approx([2, 0, 2])
    assert values["query_decision"] == pytest.approx(-5)


@pytest.mark.parametrize("seed", range(6))
def test_no_circle_through_two_or_three_points_is_smaller(seed):
    points = cloud(seed, 12)
    centres = [(a + b) / 2 for a, b in combinations(points, 2)]
    for a, b, c in combinations(points, 3):
        centres.append(
            np.linalg.solve(2 * np.array([b - a, c - a]), [b @ b - a @ a, c @ c - a @ a])
        )
    least = min(np.linalg.norm(points - centre, axis=1).max() for centre in centres)
    assert solved(points, nu=0)["radius"] == pytest.approx(least)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("nu", [0.05, 0.2, 0.5, 0.83])
@pytest.mark.parametrize("gamma", [0.1, 1])
def test_with_the_rbf_it_is_libsvms_one_class_svm(seed, nu, gamma):
    points, z = cloud(seed), [0.5, 2.0]
    values = solved(points, nu=nu, kernel={"name": "rbf", "gamma": gamma}, query=z)
    theirs, total = OneClassSVM(nu=nu, gamma=gamma, tol=1e-10).fit(points), nu * len(points)
    ours = np.append(values["decision"], values["query_decision"])
    assert_allclose(ours * total / 2, theirs.decision_function([*points, z]), atol=1e-4)
    assert_allclose(values["weights"][theirs.support_] * total, theirs.dual_coef_[0], atol=2e-3)


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf", "laplace"])
@pytest.mark.parametrize("nu", [0.1, 0.37, 1])
def test_nu_bounds_the_points_outside_and_the_support_vectors(kernel, nu):
    values = solved(cloud(7), nu=nu, kernel={"name": kernel})
    assert np.mean(values["decision"] < 0) <= nu <= np.mean(values["weights"] > 0)
    assert values["weights"].sum() == pytest.approx(1)


def test_labels_are_ignored():
    points = cloud(1)
    mixed = solved(points, np.resize([1, -1], len(points)), nu=0.3)
    assert_allclose(mixed["decision"], solved(points, nu=0.3)["decision"])


def test_points_on_the_circle_are_inside():
    triangle = kg.solve("one-class", [[0, 0], [3, 0], [1, 2]], nu=0)
    assert triangle.predict(triangle.points).tolist() == [1, 1, 1]
    # (2, −1) is no training point, but lies on the circle around (1.5, 0.5) too.
    assert triangle.decision_function([[2, -1], [2, 2]]).tolist() == [0, 0]
    assert triangle.predict([[2, -1], [2, -1.00001]]).tolist() == [1, -1]


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf", "sigmoid"])
@pytest.mark.parametrize("nu", [0, 0.5, 1])
def test_predictions_decisions_and_the_count_outside_agree(kernel, nu):
    for seed in range(10):
        random = np.random.default_rng(seed)
        points = random.integers(0, 6, (random.integers(2, 10), 2)) + 5 * (seed % 2)
        result = kg.solve("one-class", points, nu=nu, kernel=kernel)
        assert_allclose(result.decision_function(points), result.decision, rtol=1e-6)
        assert np.array_equal(result.predict(points) < 0, result.decision < 0)
        said = dict(result._view.readouts)["outside"]
        assert said.startswith(f"{np.sum(result.predict(points) < 0)} of ")


@pytest.mark.parametrize("kind", ["svg", "tex", "html"])
def test_no_figure_names_a_class(kind):
    scene = replace(LESSON.scene(MOONS), class_names={"1": "tulips"})
    figure = export(LESSON, scene, kind, PrintStyle()).decode()
    assert "support vectors" in figure and "tulips" not in figure


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("nu", [0, 0.02, 0.5])
def test_only_a_circle_is_called_one_and_said_to_hold_all_only_if_it_does(kernel, nu):
    view = answer(LESSON, LESSON.scene(nu=nu, kernel={"name": kernel}))
    holds_all = bool((view.values["decision"] >= 0).all())
    assert ("holds all" in view.summary) == holds_all
    assert ("holds all" in hint_of(LESSON, view)) == (holds_all and kernel == "linear")
    assert {"circle" in text for text in (view.summary, hint_of(LESSON, view))} == {
        kernel == "linear"
    }


def answered(scene):
    return Answered(scene, answer(LESSON, scene))


def test_step_2_only_the_ringed_points_touch_and_the_moved_one_stays_inside():
    before, after = start_of("one-class", 1), end_of("one-class", 1)
    values = before.view.values
    assert np.array_equal(values["decision"] == 0, values["weights"] > 0)
    [moved] = np.flatnonzero((before.scene.points != after.scene.points).any(axis=1))
    assert 0 < after.view.values["decision"][moved] < values["decision"][moved]
    assert_allclose(after.view.values["centre"], values["centre"])


def test_step_3_is_not_done_by_a_kernel_whose_radius_is_always_small():
    start, task = start_of("one-class", 2), LESSON.steps[2].task
    other = answered(LESSON.scene(kernel={"name": "rbf"}))
    assert other.view.values["radius"] < 1 and not is_done(task, start, other)
    assert end_of("one-class", 2).view.values["decision"][-1] < 0


def test_step_4_speaks_of_votes_nearby_only_under_a_kernel_that_fades():
    start, task = start_of("one-class", 3), LESSON.steps[3].task
    polynomial = start.scene.with_settings(kernel={"name": "polynomial", "degree": 2, "c": 0})
    assert "votes" in reason(task, start, end_of("one-class", 3))
    assert "votes" not in reason(task, start, answered(polynomial))


def test_step_5_the_points_that_stay_inside_are_the_denser_ones():
    scene, view = end_of("one-class", 4)
    neighbours = (np.linalg.norm(scene.points[:, None] - scene.points, axis=2) < 1).sum(axis=1)
    outside = view.values["decision"] < 0
    assert neighbours[~outside].mean() > 1.2 * neighbours[outside].mean()


@pytest.mark.parametrize("nu", [0.1, 0.3, 0.8])
def test_step_6_the_centre_is_the_drawn_hulls_nearest_point_to_the_origin(nu):
    marks = answer(LESSON, start_of("one-class", 5).scene.with_settings(nu=nu)).panels[1].marks
    centre, nearest = (
        next(m.at[-1] for m in marks if m.role.name == layer) for layer in ("centre", "nearest")
    )
    assert_allclose(nearest, centre, atol=1e-4)
