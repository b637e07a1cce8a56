"""`positive_weight` and `nu`, in both lessons, against LIBSVM and the geometry of the hulls."""

import re
from dataclasses import replace

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC, NuSVC

from pages import all_lessons
from scenes.presets import OVERLAPPING, SEPARABLE
from teaching.answer import answer
from teaching.session import Session
from tests.scripts import printed_by

SOFT, KERNEL, HULLS = (all_lessons()[n] for n in ("soft-margin", "kernel-svm", "closest-points"))
Z = [0.4, -0.7]
# A lesson, its settings, and the same kernel for scikit-learn.
MACHINES = pytest.mark.parametrize(
    ("lesson", "settings", "theirs"),
    [
        (SOFT, {}, {"kernel": "linear"}),
        (KERNEL, {"kernel": {"name": "linear"}}, {"kernel": "linear"}),
        (KERNEL, {"kernel": {"name": "rbf", "gamma": 0.7}}, {"gamma": 0.7}),
        (
            KERNEL,
            {"kernel": {"name": "polynomial", "degree": 2, "c": 1}},
            {"kernel": "poly", "degree": 2, "coef0": 1, "gamma": 1},
        ),
    ],
    ids=["soft-margin", "linear", "rbf", "polynomial"],
)
SEEDS = pytest.mark.parametrize("seed", range(3))


def overlapping(seed):
    return replace(OVERLAPPING, size=40, seed=seed)


def solved(lesson, scene, session=None):
    view = answer(lesson, scene, session=session)
    assert view.status == "solved" and view.certificate.passed
    return view.values


def assert_decides_as(machine, scene, values):
    expected = machine.decision_function([*scene.points, Z])
    assert_allclose([*values["decision"], values["query_decision"]], expected, atol=2e-3)


@MACHINES
@SEEDS
@pytest.mark.parametrize("weight", [0.2, 3])
def test_a_weight_is_libsvms_class_weight(lesson, settings, theirs, seed, weight):
    scene = lesson.scene(overlapping(seed), C=0.6, positive_weight=weight, query=Z, **settings)
    machine = SVC(C=0.6, class_weight={1: weight}, tol=1e-9, **theirs)
    assert_decides_as(machine.fit(scene.points, scene.labels), scene, solved(lesson, scene))


@MACHINES
@SEEDS
@pytest.mark.parametrize(("nu", "weight"), [(0.5, 1), (0.63, 1), (0.75, 1), (0.55, 1.7)])
def test_nu_is_libsvms(lesson, settings, theirs, seed, nu, weight):
    """With ν = 0.5 or 0.75, whole points use up the weight, and the margin lines are not unique."""
    scene = lesson.scene(overlapping(seed), nu=nu, positive_weight=weight, query=Z, **settings)
    values, weights = solved(lesson, scene), np.where(scene.labels > 0, weight, 1.0)
    machine = NuSVC(nu=nu, tol=1e-10, **theirs).fit(scene.points, scene.labels, weights)
    assert_decides_as(machine, scene, values)
    with_slack, support = scene.labels * values["decision"] < 1 - 1e-6, values["alpha"] > 0
    assert weights @ with_slack - 1e-9 <= nu * weights.sum() <= weights @ support + 1e-9


@pytest.mark.parametrize("norm", ["squared", "plain"])
@pytest.mark.parametrize("slack", ["linear", "squared"])
def test_every_form_weighs_its_slack(norm, slack):
    scene = SOFT.scene(overlapping(1), C=0.6, positive_weight=4, norm=norm, slack=slack)
    x, y, values = scene.points, scene.labels, solved(SOFT, scene)
    w, b = cp.Variable(2), cp.Variable()
    shortfall = cp.pos(1 - cp.multiply(y, x @ w + b))
    cost = np.where(y > 0, 2.4, 0.6) @ (shortfall if slack == "linear" else shortfall**2)
    size = cp.sum_squares(w) / 2 if norm == "squared" else cp.norm(w)
    cp.Problem(cp.Minimize(size + cost)).solve(solver=cp.CLARABEL)
    assert_allclose([*values["w"], values["b"]], [*w.value, b.value], atol=1e-3)


def test_the_hulls_have_two_caps():
    scene = SOFT.scene(overlapping(0), C=0.3, positive_weight=2)
    values = solved(SOFT, scene)
    hull_weights = 2 * values["alpha"] / values["alpha"].sum()
    caps = [hull_weights[scene.labels == y].max() for y in (1, -1)]
    assert [values["mu_positive"], values["mu"]] == pytest.approx(caps)
    assert caps[0] == pytest.approx(2 * caps[1])


def test_nu_is_the_closest_points_at_its_cap():
    by_nu = solved(SOFT, SOFT.scene(overlapping(0), nu=0.63))
    by_cap = solved(HULLS, HULLS.scene(overlapping(0), mu=2 / (0.63 * 40)))
    assert_allclose(by_nu["w"] / np.linalg.norm(by_nu["w"]), by_cap["w"], atol=1e-6)
    same = solved(SOFT, SOFT.scene(overlapping(0), C=by_nu["C"]))
    assert_allclose(same["decision"], by_nu["decision"], atol=1e-6)


@pytest.mark.parametrize("weight", [1, 1.7])
@pytest.mark.parametrize(("nu", "status"), [(0.02, "flat"), (0.99, "empty")])
def test_the_nu_that_is_advised_gives_a_boundary(nu, status, weight):
    scene = SOFT.scene(overlapping(0), nu=nu, positive_weight=weight)
    scene = replace(scene, points=scene.points[3:], labels=scene.labels[3:])
    view = answer(SOFT, scene)
    assert view.status == status
    advised = float(re.search(r"at ([\d.]+) there is a boundary", view.message)[1])
    assert (advised > nu) == ("A larger $ν$" in view.message) != ("Lower $ν$" in view.message)
    solved(SOFT, scene.with_settings(nu=advised))


@pytest.mark.parametrize("lesson", [SOFT, KERNEL], ids=["soft-margin", "kernel-svm"])
@pytest.mark.parametrize(("nu", "weight"), [(0.3, 1), (1, 1), (1, 2)])
def test_no_other_nu_is_advised_where_none_helps(lesson, nu, weight):
    linear = {"kernel": {"name": "linear"}} if lesson is KERNEL else {}
    scene = lesson.scene(nu=nu, positive_weight=weight, **linear)
    points, labels = np.array([[0.0, 0], [2, 2], [0, 2], [2, 0]]), np.array([1, 1, -1, -1])
    view = answer(lesson, replace(scene, points=points, labels=labels))
    assert view.status in ("flat", "empty")
    assert not re.search("[Ll]arger|Lower", view.message)
    assert lesson is KERNEL or "no $ν$ gives a boundary" in view.message


def test_a_small_nu_on_separable_points_is_the_hard_margin():
    hard = all_lessons()["max-margin"]
    values = solved(SOFT, SOFT.scene(SEPARABLE, nu=0.01))
    assert_allclose(values["w"], solved(hard, hard.scene(SEPARABLE))["w"], atol=1e-6)


@MACHINES
def test_the_answer_does_not_depend_on_the_one_before(lesson, settings, theirs):
    session = Session()
    for nu, weight in [(0.5, 1), (0.9, 1), (None, 3), (0.6, 0.7), (0.5, 1)]:
        scene = lesson.scene(overlapping(2), nu=nu, positive_weight=weight, **settings)
        warm, cold = solved(lesson, scene, session), solved(lesson, scene)
        assert_allclose(warm["decision"], cold["decision"], atol=1e-4)


@MACHINES
@pytest.mark.parametrize(("nu", "weight"), [(None, 3), (0.5, 1), (0.63, 1.5)])
def test_the_script_agrees(lesson, settings, theirs, nu, weight):
    scene = lesson.scene(overlapping(0), nu=nu, positive_weight=weight, **settings)
    assert_allclose(
        printed_by(lesson, scene)["decision"], solved(lesson, scene)["decision"], atol=3e-3
    )
