"""Kernel SVR against LIBSVM and its optimality conditions, and its picture of feature space."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVR

from geometry.gram import factor
from geometry.kernel_rules import KINDS
from pages.kernel_svr import LESSON
from pages.kernel_svr.model import AT_ONCE, suited
from scenes.kernel_setting import kernel_of
from scenes.presets import LINE_WITH_OUTLIERS
from scenes.widgets import Slider
from solvers.closest_points import closest_points
from teaching.answer import answer, final_answer
from teaching.controls import controls
from teaching.lesson import Impossible

KERNELS = [
    {"name": "rbf", "gamma": 2},
    {"name": "linear"},
    {"name": "polynomial", "degree": 3},
    {"name": "laplace"},
    {"name": "exponential"},
    {"name": "rational-quadratic"},
]
every_kernel = pytest.mark.parametrize("kernel", KERNELS, ids=[k["name"] for k in KERNELS])


def marks(view, layer, panel=0):
    return [mark for mark in view.panels[panel].marks if mark.role.name == layer]


def curve_at(view, x):
    return np.interp(x, *marks(view, "fit")[0].at.T)


@every_kernel
def test_the_drawn_curve_is_libsvms(kernel):
    scene = LESSON.scene(kernel=kernel, C=2, epsilon=0.1)
    view, k, x = answer(LESSON, scene), kernel_of(scene), scene.points[:, :1]
    model = SVR(kernel="precomputed", C=2, epsilon=0.1, tol=1e-9).fit(k(x), scene.points[:, 1])
    drawn = marks(view, "fit")[0].at
    # LIBSVM keeps K in single precision.
    np.testing.assert_allclose(view.values["fitted"], model.predict(k(x)), atol=5e-4)
    np.testing.assert_allclose(drawn[:, 1], model.predict(k(drawn[:, :1], x)), atol=2e-3)
    np.testing.assert_array_equal(np.flatnonzero(view.values["beta"]), model.support_)


@pytest.mark.parametrize("seed", range(60))
def test_degenerate_points_meet_the_optimality_conditions(seed):
    random = np.random.default_rng(seed)
    unit, size = random.choice([1e-6, 1, 1e7]), random.integers(1, 15)
    points = random.integers(0, random.integers(1, 5, 2), (size, 2)) * [1.0, unit]
    C, epsilon = unit * 10 ** random.uniform(-2, 2), unit * random.choice([0, 0.2, 0.5])
    scene = replace(LESSON.scene(kernel=KERNELS[seed % 6], C=C, epsilon=epsilon), points=points)
    values = answer(LESSON, scene).values
    beta, tolerance = values["beta"], 1e-5 * unit
    f = kernel_of(scene)(points[:, :1]) @ beta + values["b"]
    errors = points[:, 1] - f
    np.testing.assert_allclose(values["fitted"], f, atol=tolerance)
    assert abs(beta.sum()) <= 1e-8 * C and np.abs(beta).max() <= C
    assert (np.abs(errors)[np.abs(beta) < C] <= epsilon + tolerance).all()
    assert ((errors * np.sign(beta))[beta != 0] >= epsilon - tolerance).all()


@every_kernel
def test_the_projection_keeps_the_distance_of_the_hulls(kernel):
    scene = LESSON.scene(kernel=kernel, feature_space=True)
    view = answer(LESSON, scene)
    shift, mu, distance = (view.values[name] for name in ("shift", "mu", "distance"))
    features, t = factor(kernel_of(scene)(scene.points[:, :1])), scene.points[:, 1]
    labels = np.repeat([1, -1], len(t))
    whole = np.vstack([np.column_stack([features, t + side * shift]) for side in (1, -1)])
    shadows = np.vstack([copies.at for copies in marks(view, "copies", 1)])
    for points in (whole, shadows):
        assert closest_points(points, labels, mu).distance == pytest.approx(distance, rel=1e-5)
    c, d = marks(view, "closest", 1)[0].at
    along = np.diff(marks(view, "fit", 1)[0].at, axis=0)[0]
    assert (c - d) @ along == pytest.approx(0, abs=1e-6 * distance * np.linalg.norm(along))


def test_an_indefinite_kernel_is_repaired_and_drawn_as_solved():
    scene = LESSON.scene(kernel={"name": "sigmoid", "a": 2, "c": -1})
    view = answer(LESSON, scene)
    assert view.status == "repaired" and "negative eigenvalues" in view.message
    np.testing.assert_allclose(curve_at(view, scene.points[:, 0]), view.values["fitted"], atol=1e-6)


def test_an_overflow_is_named():
    scene = LESSON.scene(kernel={"name": "polynomial", "degree": 20})
    view = answer(LESSON, replace(scene, points=scene.points * 1e7))
    assert view.status == "failed" and "overflows" in view.message


@pytest.mark.parametrize("level", [0, 100])
def test_a_level_tube_that_just_fits(level):
    points = np.array([[0, 100.1], [1, 100.3], [2, 100.7]]) - [0, level]
    view = answer(LESSON, replace(LESSON.scene(epsilon=0.3), points=points))
    assert view.status == "solved"
    np.testing.assert_allclose(view.values["fitted"], 100.4 - level)


YEARS = np.arange(1960.0, 2020)
# x, the true curve, the noise's deviation, and a kernel that can follow the curve.
CURVES = {
    "20 periods": (np.linspace(0, 40 * np.pi, 200), np.sin, 0.1, "rbf"),
    "20 periods, rough kernel": (np.linspace(0, 40 * np.pi, 400), np.sin, 0.2, "laplace"),
    "100 periods, sampled": (np.linspace(0, 200 * np.pi, 1200), np.sin, 0.1, "rbf"),
    "a trend": (YEARS, lambda x: 315 + 0.012 * (x - 1930) ** 2, 0.5, "rbf"),
    "a line far away": (YEARS, lambda x: 0.8 * x, 0.5, "linear"),
    "trend and season": (
        1990 + np.arange(240) / 12,
        lambda x: 1.5 * x + 3 * np.sin(2 * np.pi * x),
        0.3,
        "rational-quadratic",
    ),
    "tiny units": (np.linspace(0, 1e-6, 60), lambda x: 1e-7 * np.sin(2e7 * x), 1e-8, "rbf"),
    "seconds": (1.7e9 + 3600 * np.arange(200), lambda x: 1e5 * np.sin(x / 13751), 1e4, "rbf"),
}


@pytest.mark.parametrize("case", CURVES)
@pytest.mark.slow
def test_suited_settings_come_nearer_to_the_true_curve_than_the_points_do(case):
    x, curve, noise, kernel = CURVES[case]
    t = curve(x) + noise * np.random.RandomState(0).normal(size=len(x))
    scene = replace(LESSON.scene(kernel={"name": kernel}), points=np.column_stack([x, t]))
    scene = scene.with_settings(**suited(scene))
    view = final_answer(LESSON, scene)
    assert view.status == "solved"
    assert np.sqrt(np.mean((view.values["fitted"] - curve(x)) ** 2)) < noise
    assert 0.6 * noise < scene.settings["epsilon"] < 2 * noise
    for slider in (w for w in controls(LESSON, scene, view) if isinstance(w, Slider)):
        assert slider.scale.low <= slider.value <= slider.scale.high


@pytest.mark.parametrize("name", KINDS)
def test_suited_settings_can_be_solved_for_every_kernel_in_other_units(name):
    parts = dict(zip(KINDS[name].part_names(), [{"name": "rbf"}, {"name": "linear"}], strict=False))
    scene = LESSON.scene(kernel={"name": name, **parts})
    points = scene.points * [20, 100] + [1990, 500]
    settings = suited(replace(scene, points=points))
    view = answer(LESSON, replace(LESSON.scene(**settings), points=points))
    assert view.status == ("repaired" if name in ("sigmoid", "difference") else "solved")


def test_suited_settings_do_not_chase_outliers():
    scene = LESSON.scene(LINE_WITH_OUTLIERS)
    fitted = answer(LESSON, scene.with_settings(**suited(scene))).values["fitted"]
    np.testing.assert_allclose(fitted, 0.5 * scene.points[:, 0] + 0.5, atol=1)


@pytest.mark.parametrize("points", [[], [[1, 2]], [[0, 0.1], [1, 0.1], [2, 0.1]]])
def test_nothing_suits_level_points(points):
    with pytest.raises(Impossible):
        suited(replace(LESSON.scene(), points=np.reshape(points, (-1, 2))))


def test_many_points_show_progress_first():
    scene = LESSON.scene(replace(LESSON.opening, size=AT_ONCE + 1))
    assert answer(LESSON, scene).progress == 0
    assert len(final_answer(LESSON, scene).values["fitted"]) == AT_ONCE + 1
