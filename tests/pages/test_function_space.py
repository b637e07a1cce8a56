"""Function space and the regularised problem, against scikit-learn and by hand."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import LinearSVC

from figures.marks import Path, Points
from geometry.kernels import Laplace
from pages.function_space import LESSON
from pages.function_space.guide import TWO_CLASSES
from pages.function_space.model import AT_ONCE, best_heights
from scenes.errors import InputError
from scenes.presets import SINE, fixed
from solvers.losses import LOSSES
from solvers.regularised import Regularised
from teaching.answer import answer, final_answer, hint_of
from teaching.lesson import Impossible
from teaching.session import Session
from tests.guides import end_of, reason_of, start_of

KERNELS = [
    {"name": "rbf", "gamma": 2},
    {"name": "laplace"},
    {"name": "polynomial", "degree": 3},
    {"name": "sum", "left": {"name": "linear"}, "right": {"name": "rational-quadratic"}},
    {"name": "sigmoid"},
]


def solved(preset=None, **settings):
    return final_answer(LESSON, LESSON.scene(preset, **settings))


def drawn(view, layer, panel=0, kind=Path):
    marks = view.panels[panel].marks
    return [mark.at for mark in marks if mark.role.name == layer and isinstance(mark, kind)]


def reference_fit(matrix, t, loss, weight):
    if loss == "squared":
        return KernelRidge(alpha=weight, kernel="precomputed").fit(matrix, t).predict(matrix)
    values, vectors = np.linalg.eigh(matrix)
    features = vectors * np.sqrt(values.clip(0))
    shared = {"C": 1 / (2 * weight), "fit_intercept": False, "tol": 1e-9, "max_iter": 10**6}
    if loss == "hinge":
        model = LinearSVC(loss="hinge", random_state=0, **shared)
    else:
        model = LogisticRegression(solver="newton-cholesky", **shared)
    return model.fit(features, t >= 0).decision_function(features)


def test_a_null_height_is_the_lessons_own_choice_for_that_point():
    own = solved().values["weights"]
    scene = LESSON.scene(heights=[None, 2, None, 0])
    assert scene.document()["settings"]["heights"] == [None, 2, None, 0]
    assert answer(LESSON, scene).values["weights"] == pytest.approx(
        [own[0], 2, own[2], 0, *own[4:]]
    )
    assert LESSON.script(scene) == LESSON.script(LESSON.scene())


@pytest.mark.parametrize("heights", [[1, "2"], [True], [[None]], 1])
def test_other_heights_are_refused(heights):
    with pytest.raises(InputError, match="numbers or nulls"):
        LESSON.scene(heights=heights)


def test_two_bumps_on_paper():
    # k(0, 1) = ½, so ‖f‖² = 4 + 1 − 2·2·½ and f(2) = 2/16 − ½.
    points, kernel = fixed("Two", [[0, 1], [1, 0]]), {"name": "rbf", "gamma": np.log(2).item()}
    values = solved(points, kernel=kernel, heights=[2, -1], x=[2, 0]).values
    expected = {"norm": 3**0.5, "bound": 3**0.5, "value": -0.375, "loss": 0.25, "objective": 0.55}
    assert {name: values[name] for name in expected} == pytest.approx(expected)


@pytest.mark.parametrize("weight", [0.02, 3])
@pytest.mark.parametrize("loss", LOSSES)
def test_each_loss_agrees_with_scikit_learn(loss, weight):
    x, t = SINE.sample()[0].T
    view = solved(SINE, weights="solved", loss=loss, **{"lambda": weight})
    assert view.certificate.passed
    expected = reference_fit(rbf_kernel(x[:, None], gamma=1), t, loss, weight)
    np.testing.assert_allclose(view.values["fitted"], expected, atol=1e-5)


@pytest.mark.parametrize("loss", LOSSES)
def test_many_coordinates_give_the_optimum_through_the_dual(loss):
    x, t = replace(SINE, size=400, noise=0.5).sample()[0].T
    matrix = Laplace(0.3)(x[:, None])
    *_, last = Regularised(matrix, LOSSES[loss].targets(t), LOSSES[loss], 0.5).fits()
    assert last.trusted
    np.testing.assert_allclose(matrix @ last.g, reference_fit(matrix, t, loss, 0.5), atol=1e-5)


def test_many_points_wait_for_the_end_of_the_gesture():
    scene = LESSON.scene(replace(SINE, size=AT_ONCE + 1), weights="solved")
    session = Session()
    assert answer(LESSON, scene, True, session).progress == 0
    x, t = scene.points.T
    expected = reference_fit(rbf_kernel(x[:, None], gamma=1), t, "squared", 0.1)
    np.testing.assert_allclose(
        final_answer(LESSON, scene, session).values["fitted"], expected, atol=1e-7
    )
    for change in ({"x": [1, 0]}, {"orthogonal": True}, {"weights": "pulled", "heights": [1]}):
        assert answer(LESSON, scene.with_settings(**change), True, session).progress is None
    assert answer(LESSON, scene.with_settings(loss="hinge"), True, session).progress == 0


def test_the_hinge_rings_only_points_on_or_inside_their_margin():
    view, points = solved(TWO_CLASSES, weights="solved", loss="hinge"), TWO_CLASSES.sample()[0]
    (ringed,) = drawn(view, "support", kind=Points)
    np.testing.assert_array_equal(ringed, points[points[:, 1] * view.values["fitted"] < 1 + 1e-9])
    assert len(drawn(view, "bumps")) == len(ringed) == 6
    assert view.values["loss"] == 0


@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel["name"])
@pytest.mark.parametrize("seed", range(4))
def test_f_is_its_bumps_stays_in_its_bounds_and_is_an_inner_product(kernel, seed):
    rng = np.random.default_rng(seed)
    heights, x = rng.normal(size=7).tolist(), rng.uniform(-3, 3)
    view = solved(kernel=kernel, heights=heights, x=[x, 0], query=None if seed % 2 else x)
    (f,), (upper, _) = drawn(view, "f"), drawn(view, "bound")
    np.testing.assert_allclose(sum(bump[:, 1] for bump in drawn(view, "bumps")), f[:, 1], atol=1e-9)
    assert (abs(f[:, 1]) <= upper[:, 1] + 1e-9).all()
    (f_arrow,), (bump_arrow,) = drawn(view, "f", 1), drawn(view, "probe", 1)
    assert f_arrow[1] @ bump_arrow[1] == pytest.approx(np.interp(x, *f.T))
    assert np.linalg.norm(f_arrow[1]) == pytest.approx(view.values["norm"])
    assert view.values["objective"] > view.values["optimum"]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("z", [-3.5, -0.3, 1.2])
def test_an_orthogonal_part_keeps_the_fit_and_adds_to_the_norm(loss, z):
    plain = solved(weights="solved", loss=loss).values
    view = solved(weights="solved", loss=loss, orthogonal=True, amount=-2, z=[z, 0])
    np.testing.assert_allclose(view.values["fitted"], plain["fitted"], atol=1e-10)
    assert view.values["whole_norm"] ** 2 == pytest.approx(plain["norm"] ** 2 + 4)
    assert view.values["objective"] == pytest.approx(plain["objective"] + 0.4)
    (h,), x = drawn(view, "h"), LESSON.scene().points[:, :1]
    weights = np.linalg.solve(rbf_kernel(x), rbf_kernel(x, [[z]]))
    rest = (rbf_kernel(h[:, :1], [[z]]) - rbf_kernel(h[:, :1], x) @ weights)[:, 0]
    np.testing.assert_allclose(h[:, 1], -2 * rest / np.interp(z, h[:, 0], rest) ** 0.5, atol=1e-9)


@pytest.mark.parametrize("degree", range(1, 7))
def test_four_points_leave_an_orthogonal_part_from_degree_four(degree):
    scene = LESSON.step_scene(LESSON.steps[-1])
    view = answer(LESSON, scene.with_settings(kernel={"name": "polynomial", "degree": degree}))
    assert bool(drawn(view, "h")) == (degree >= 4)
    assert (f"space of dimension {degree + 1}" in view.message) == (degree < 4)


def test_the_button_moves_the_grips_to_the_optimum():
    values = solved(**best_heights(LESSON.scene())).values
    assert values["objective"] == pytest.approx(values["optimum"])


def test_a_negative_kernel_is_repaired_to_nothing():
    view = solved(kernel={"name": "sigmoid", "c": -1e30}, orthogonal=True)
    assert view.status == "repaired"
    assert view.values["whole_norm"] == view.values["value"] == 0


@pytest.mark.parametrize(("loss", "each"), [("squared", 1), ("hinge", 1), ("logistic", np.log(2))])
def test_a_kernel_that_underflows_gives_f_equal_to_0(loss, each):
    points, kernel = fixed("Far", [[26.8, 1], [27, -1]]), {"name": "one-feature"}
    view = solved(points, kernel=kernel, weights="solved", loss=loss)
    assert view.values["objective"] == pytest.approx(2 * each)


def test_a_lambda_lost_in_rounding_is_refused():
    view = solved(SINE, kernel={"name": "linear"}, weights="solved", **{"lambda": 1e-30})
    assert view.status == "failed"
    assert "Raise $λ$" in view.message


def test_with_h_the_new_point_and_the_problem_name_f_plus_h():
    plain, whole = (LESSON.scene(weights="solved", query=-0.2, orthogonal=h) for h in (False, True))
    f, with_h = answer(LESSON, plain), answer(LESSON, whole)
    assert with_h.prediction.value > f.prediction.value + 1
    assert f.prediction.text.startswith("$f(−0.2)$ = ")
    assert with_h.prediction.text == "$(f + h)(−0.2)$ = 1.31"
    assert "f + h" in str(LESSON.problem(whole, with_h))
    assert "f + h" not in str(LESSON.problem(plain, f))


@pytest.mark.parametrize("kernel", [{"name": "rbf", "gamma": 0.02}, {"name": "laplace"}])
def test_the_advised_z_gives_an_orthogonal_part(kernel):
    scene = LESSON.scene(kernel=kernel, orthogonal=True, z=[0.9, 0])
    advised = re.search(r"Drag \$z\$ to (.+)\.$", answer(LESSON, scene).message)[1]
    values = answer(LESSON, scene.with_settings(z=[float(advised.replace("−", "-")), 0])).values
    assert values["whole_norm"] ** 2 == pytest.approx(values["norm"] ** 2 + 1.5**2, rel=1e-3)


@pytest.mark.parametrize("settings", [{}, {"weights": "solved"}, {"orthogonal": True}])
@pytest.mark.parametrize("size", [10, 70])
def test_the_hint_speaks_only_of_grips_that_are_there(settings, size):
    view = answer(LESSON, LESSON.scene(replace(SINE, size=size), **settings))
    grips = any(getattr(mark, "setting", "") == "heights" for mark in view.panels[0].marks)
    assert grips or "grip" not in hint_of(LESSON, view)


def test_the_grips_cannot_go_to_an_optimum_that_is_not_there():
    with pytest.raises(Impossible, match="no optimum"):
        best_heights(LESSON.scene(fixed("None", [])))


def test_step_1_near_bumps_cancel():
    expected = 0.7 * np.sqrt(2 - 2 * np.exp(-0.5 * 0.6**2))
    assert end_of("function-space", 0).view.values["norm"] == pytest.approx(expected)


def test_step_2_the_sum_is_close_to_the_smooth_curve_between_the_points_too():
    scene, x = start_of("function-space", 1).scene, np.linspace(-3, 3, 200)
    f = answer(LESSON, scene).predictor.f(x[:, None])
    assert np.abs(f - np.sin(4 * x / 3)).max() < 0.03


def test_step_4_the_optimum_stops_short_and_going_closer_costs_more():
    scene, view = end_of("function-space", 3)
    t = scene.points[:, 1]
    assert (np.abs(view.values["fitted"]) < np.abs(t)).all()
    closer = answer(LESSON, scene.with_settings(heights=(1.1 * view.values["weights"]).tolist()))
    assert closer.values["loss"] < view.values["loss"]
    assert closer.values["objective"] > view.values["objective"]


def test_step_6_only_the_points_on_the_margin_keep_a_bump():
    scene, view = end_of("function-space", 5)
    margins, used = scene.points[:, 1] * view.values["fitted"], view.values["weights"] != 0
    assert margins[used] == pytest.approx(1) and (margins[~used] > 1).all()
    assert used.sum() <= len(used) / 2
    assert f"14 of 14 → {used.sum()} of 14" in reason_of("function-space", 5)


@pytest.mark.parametrize("degree", [2, 3, 4])
def test_step_7_degree_4_is_the_first_with_an_orthogonal_part(degree):
    kernel = {"name": "polynomial", "degree": degree, "c": 1}
    values = answer(LESSON, start_of("function-space", 6).scene.with_settings(kernel=kernel)).values
    assert (values["whole_norm"] > values["norm"]) == (degree == 4)
