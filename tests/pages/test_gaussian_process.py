"""The Gaussian process against scikit-learn and paper and pencil."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process import kernels as theirs
from sklearn.svm import SVR

from geometry.kernel_rules import KINDS
from geometry.window import Window
from pages.gaussian_process import LESSON, beliefs
from pages.gaussian_process.model import AT_ONCE, most_likely_settings, posterior_of
from scenes.widgets import Slider
from teaching.answer import answer, final_answer
from teaching.cache import array_bytes
from teaching.controls import controls

PAIRED = {
    "rbf": ({"gamma": 2}, theirs.RBF(0.5)),
    "laplace": ({"sigma": 2}, theirs.Matern(2, nu=0.5)),
    "rational-quadratic": ({"c": 2}, theirs.RationalQuadratic(1, 1)),
    "linear": ({"c": 4}, theirs.DotProduct(2)),
    "polynomial": ({"degree": 3, "c": 1}, theirs.DotProduct(1) ** 3),
}
WHOLE = {"prior": True, "likelihood_map": True}
WINDOW = Window(-4, 4, -3, 3)


def marks(view, layer, panel=0):
    return [mark for mark in view.panels[panel].marks if mark.role.name == layer]


def height(scene):
    return posterior_of(scene).log_likelihood


@pytest.mark.parametrize("name", PAIRED)
def test_the_picture_is_scikit_learns(name):
    parameters, kernel = PAIRED[name]
    scene = LESSON.scene(kernel={"name": name, **parameters}, signal_variance=3, noise_variance=0.1)
    view, (x, t) = answer(LESSON, scene), scene.points.T
    model = GaussianProcessRegressor(3 * kernel, alpha=0.1, optimizer=None).fit(x[:, None], t)
    np.testing.assert_allclose(view.values["fitted"], model.predict(x[:, None]), atol=1e-8)
    assert view.values["log_marginal_likelihood"] == pytest.approx(model.log_marginal_likelihood())
    drawn = marks(view, "mean")[0].at
    mean, deviation = model.predict(drawn[:, :1], return_std=True)
    np.testing.assert_allclose(drawn[:, 1], mean, atol=1e-7)
    upper = marks(view, "band")[0].at[: len(drawn), 1]
    np.testing.assert_allclose(upper, mean + 2 * deviation, atol=1e-6)


def test_samples_have_the_posterior_covariance(monkeypatch):
    monkeypatch.setattr(beliefs, "SAMPLE_COUNT", 4000)
    scene = LESSON.scene()
    samples = beliefs.posterior_belief(scene, WINDOW, posterior_of(scene)).samples
    model = GaussianProcessRegressor(theirs.RBF(0.5**0.5), alpha=0.02, optimizer=None)
    grid = np.linspace(-4, 4, beliefs.SAMPLE_PLACES)[:, None]
    mean, covariance = model.fit(scene.points[:, :1], scene.points[:, 1]).predict(
        grid, return_cov=True
    )
    np.testing.assert_allclose(samples.mean(axis=0), mean, atol=0.06)
    np.testing.assert_allclose(np.cov(samples.T), covariance, atol=0.08)


@pytest.mark.parametrize("name", ["rbf", "laplace"])
def test_samples_never_jump_while_a_point_passes_the_others(name):
    scene = replace(LESSON.scene(kernel={"name": name}), ranges=WINDOW)

    def samples(x, quick):
        view = answer(LESSON, scene.with_point(0, (x, -1)), quick)
        return np.array([path.at[:, 1] for path in marks(view, "samples")])

    frames = [samples(x, True) for x in np.linspace(-2.5, -2.1, 41)]
    assert 0 < np.abs(np.diff(frames, axis=0)).max() < 0.25
    np.testing.assert_allclose(samples(-2.1, False), frames[-1], atol=1e-5)


@pytest.mark.parametrize("noise", [1e-30, 1e-12, 1e-5])
def test_repeated_x_gives_the_average_at_any_noise(noise):
    points = np.array([[0.0, 1], [0, 3], [2, -1], [2, -1], [2, 2]])
    view = answer(LESSON, replace(LESSON.scene(noise_variance=noise), points=points))
    assert view.status == "solved"
    assert view.values["noise_variance"] == max(noise, 5e-12)
    assert ("floor" in view.message) == (noise < 5e-12)
    np.testing.assert_allclose(view.values["fitted"], [2, 2, 0, 0, 0], atol=1e-3)


@pytest.mark.parametrize("units", [(1, 1), (20, 100), (1e-6, 1e7)])
def test_the_button_finds_scikit_learns_top_in_any_units(units):
    scene = LESSON.scene(replace(LESSON.opening, size=30))
    free = theirs.ConstantKernel() * theirs.RBF() + theirs.WhiteKernel(0.1)
    model = GaussianProcessRegressor(free).fit(scene.points[:, :1], scene.points[:, 1])
    scene = replace(scene, points=scene.points * units)
    top = height(scene.with_settings(**most_likely_settings(scene))) + 30 * np.log(units[1])
    assert top == pytest.approx(model.log_marginal_likelihood(), abs=1e-3)


DAYS, YEARS, SHARES = np.arange(365.0), np.arange(1960.0, 2020), np.linspace(0, 1, 90)
# x, the true curve, and the noise's deviation.
SERIES = {
    "a weekly cycle": (DAYS, 5 * np.sin(2 * np.pi * DAYS / 7), 1),
    "a smooth trend": (YEARS, 315 + 0.012 * (YEARS - 1930) ** 2, 0.3),
    "a population": (YEARS, 3e9 * np.exp(0.016 * (YEARS - 1960)), 3e6),
    "a high level": (YEARS, 1e4 + 0.1 * YEARS, 0.2),
    "two waves": (1e-6 * SHARES, 1e7 * (np.sin(5 * SHARES) + 0.3 * np.sin(70 * SHARES)), 1e6),
}


def series(case, **settings):
    x, curve, noise = SERIES[case]
    t = curve + noise * np.random.RandomState(0).normal(size=len(x))
    return replace(LESSON.scene(**settings), points=np.column_stack([x, t]))


def maximised(scene):
    return answer(LESSON, scene.with_settings(**most_likely_settings(scene)), quick=True)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize(
    ("case", "name"),
    [*((case, "rbf") for case in SERIES), ("a smooth trend", "laplace"), ("two waves", "sum")],
)
@pytest.mark.slow
def test_the_button_is_no_worse_than_scikit_learn_with_restarts(case, name):
    rbf, wide = {"name": "rbf"}, (1e-8, 1e8)
    parts = {"left": rbf, "right": {"name": "multiple", "of": rbf}} if name == "sum" else {}
    scene = series(case, kernel={"name": name, **parts})
    x, t = scene.points.T
    unit, tops = np.sqrt(np.mean(t**2)), []
    for length in (0.02, 0.2, 2):
        smoothness = 0.5 if name == "laplace" else np.inf
        free = theirs.ConstantKernel(1, wide) * theirs.Matern(length, wide, smoothness)
        if name == "sum":
            free += theirs.ConstantKernel(1, wide) * theirs.RBF(2, wide)
        free += theirs.WhiteKernel(0.01 * t.var() / unit**2, (1e-12, 10))
        model = GaussianProcessRegressor(free, alpha=0).fit((x[:, None] - x[0]) / x.std(), t / unit)
        tops.append(model.log_marginal_likelihood() - len(t) * np.log(unit))
    view = maximised(scene)
    assert view.status == "solved"
    assert view.values["log_marginal_likelihood"] > max(tops) - 0.01


def test_the_sliders_and_the_map_reach_what_the_button_chose():
    scene = series("a weekly cycle")
    scene = scene.with_settings(**most_likely_settings(scene), **WHOLE)
    view = answer(LESSON, scene)
    for slider in (w for w in controls(LESSON, scene, view) if isinstance(w, Slider)):
        assert slider.scale.low <= slider.value <= slider.scale.high
    assert view.panels[2].window.contains(marks(view, "settings", 2)[0].at[0])


def test_the_button_says_where_it_has_to_stop():
    exact = replace(LESSON.scene(), points=np.column_stack([SHARES, np.sin(6 * SHARES)]))
    assert "floor" in maximised(exact).message
    assert "floor" not in maximised(series("a smooth trend")).message
    many = LESSON.scene(replace(LESSON.opening, size=450))
    assert "on 400 of the points" in maximised(many).message


def test_many_points_wait_for_a_repair_and_for_the_baselines():
    many = replace(LESSON.opening, size=AT_ONCE + 1)
    for settings, status, late in (
        ({"kernel": {"name": "linear", "c": -1}}, "repaired", "fitted"),
        ({"compare": True}, "solved", "svr"),
    ):
        scene = LESSON.scene(many, **settings)
        first, last = answer(LESSON, scene), final_answer(LESSON, scene)
        assert first.progress is not None and late not in first.values
        assert (last.status, last.progress, len(last.values[late])) == (status, None, many.size)
        assert array_bytes(last.solution) < 20 * scene.points.nbytes


@pytest.mark.parametrize("points", [[], [[0, 0], [1, 0]]])
def test_the_button_leaves_nothing_to_explain_alone(points):
    points = np.array(points, dtype=float).reshape(-1, 2)
    assert most_likely_settings(replace(LESSON.scene(), points=points)) == {}


@pytest.mark.parametrize("kernel", ["rbf", "polynomial"])
def test_the_map_peaks_where_the_likelihood_does(kernel):
    scene = LESSON.scene(kernel={"name": kernel}, **WHOLE)
    scene = scene.with_settings(**most_likely_settings(scene))
    view = answer(LESSON, scene)
    (here,), (field,) = marks(view, "settings", 2), marks(view, "likelihood", 2)
    nodes = len(field.values)
    peak = field.window.grid(nodes)[np.argmax(field.values)]
    assert (np.abs(peak - here.at[0]) <= field.window.size / (nodes - 1)).all()


def test_ridge_lies_on_the_mean_and_the_svr_is_libsvms():
    scene = LESSON.scene(compare=True, signal_variance=2, noise_variance=0.04)
    view, x = answer(LESSON, scene), scene.points[:, :1]
    np.testing.assert_allclose(marks(view, "ridge")[0].at, marks(view, "mean")[0].at, atol=1e-8)
    model = SVR(gamma=1, C=10, epsilon=0.2, tol=1e-9).fit(x, scene.points[:, 1])
    np.testing.assert_allclose(view.values["svr"], model.predict(x), atol=1e-4)


def test_a_kernel_that_is_only_sound_after_centring_is_repaired():
    scene = LESSON.scene(kernel={"name": "linear", "c": -1})
    view = answer(LESSON, scene)
    assert view.status == "repaired" and "negative eigenvalues" in view.message
    drawn = np.interp(scene.points[:, 0], *marks(view, "mean")[0].at.T)
    np.testing.assert_allclose(drawn, view.values["fitted"], atol=1e-8)


def test_a_slow_map_follows_the_fit():
    scene = LESSON.scene(replace(LESSON.opening, size=70), **WHOLE)
    first, last = answer(LESSON, scene), final_answer(LESSON, scene)
    assert first.progress is not None and marks(first, "mean")
    assert last.progress is None and marks(last, "contours", 2)


@pytest.mark.parametrize("name", KINDS)
def test_the_button_gives_a_valid_and_likelier_scene_for_every_kernel(name):
    parts = dict(zip(KINDS[name].part_names(), [{"name": "rbf"}, {"name": "linear"}], strict=False))
    scene = LESSON.scene(kernel={"name": name, **parts})
    tuned = LESSON.scene(**most_likely_settings(scene))
    assert tuned.settings["kernel"]["name"] == name
    assert height(tuned) > height(scene)
    assert answer(LESSON, tuned, True).status in ("solved", "repaired")
