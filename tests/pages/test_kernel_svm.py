"""The kernel SVM lesson: what is drawn in feature space against what the Gram matrix says."""

import gc
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.svm import SVC

from figures.marks import Path, Polygon
from figures.text import plain
from geometry.gram import centred, squared_distances
from geometry.kernels import RBF
from geometry.true_scale import project
from pages.kernel_svm import LESSON, NOISY_MOONS
from pages.kernel_svm.model import solve
from scenes.kernel_setting import kernel_of
from scenes.presets import CIRCLES, MOONS, OVERLAPPING, XOR, fixed
from teaching import cache
from teaching.answer import answer, final_answer
from teaching.session import Session

KERNELS = [
    {"name": "linear"},
    {"name": "polynomial", "degree": 3, "c": 1},
    {"name": "rbf", "gamma": 2},
    {"name": "exponential", "sigma": 0.8},
    {"name": "laplace", "sigma": 0.8},
    {"name": "rational-quadratic", "c": 0.5},
    {"name": "sum", "left": {"name": "linear"}, "right": {"name": "rbf", "gamma": 5}},
]
every_kernel = pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel["name"])


def marks(view, layer, kind, panel=1):
    return [m for m in view.panels[panel].marks if m.role.name == layer and isinstance(m, kind)]


def places(view):
    """Where the feature-space panel draws each of the scene's points."""
    drawn = [mark for mark in view.panels[1].marks if getattr(mark, "ids", None) is not None]
    return np.vstack([m.at for m in drawn])[np.argsort(np.concatenate([m.ids for m in drawn]))]


@every_kernel
@pytest.mark.parametrize(("size", "C"), [(40, 0.1), (40, 20), (220, 1)])
@pytest.mark.parametrize("shown", ["2d", "3d"])
def test_the_drawn_width_and_hull_distance_are_those_from_k(kernel, size, C, shown):
    scene = LESSON.scene(replace(MOONS, size=size, seed=size), kernel=kernel, C=C)
    view = answer(LESSON, scene.with_settings(feature_space=shown), quick=True)
    gram, g = kernel_of(scene)(scene.points), view.values["alpha"] * scene.labels
    norm, u = np.sqrt(g @ gram @ g), 2 * g / np.abs(g).sum()

    assert view.panels[1].equal
    heights = {m.of: m.at[0, -1] for m in marks(view, "margin", Path)}
    assert [heights[1], heights[-1]] == pytest.approx([1 / norm, -1 / norm])
    c, d = marks(view, "closest", Path)[0].at
    np.testing.assert_allclose(c - d, [0] * (len(c) - 1) + [np.sqrt(u @ gram @ u)], atol=1e-7)
    hulls = [m for m in view.panels[1].marks if m.role.look == "hull"]
    assert min(m.at[..., -1].min() for m in hulls if m.of == 1) == pytest.approx(c[-1], abs=1e-4)
    assert max(m.at[..., -1].max() for m in hulls if m.of == -1) == pytest.approx(d[-1], abs=1e-4)

    at = places(view)
    np.testing.assert_allclose(at[:, -1] * norm, gram @ g + view.values["b"], atol=1e-6)
    true = squared_distances(gram)[np.triu_indices(size, 1)]
    assert (pdist(at, "sqeuclidean") <= true + 1e-8).all()


@pytest.mark.parametrize("size", [50, 300])
def test_the_other_axes_are_the_principal_components_of_what_is_left(size):
    points, labels = replace(MOONS, size=size).sample()
    gram = centred(RBF(1)(points))
    normal = labels / np.sqrt(labels @ gram @ labels)
    heights = gram @ normal
    projection = project(RBF(1)(points), points, normal)
    largest = np.linalg.eigvalsh(gram - np.outer(heights, heights))[:-3:-1]
    np.testing.assert_allclose(np.sum(projection.at[:, 1:] ** 2, axis=0), largest, rtol=1e-6)
    np.testing.assert_allclose(projection.axes.T @ gram @ projection.axes, np.eye(3), atol=1e-9)
    kept = (heights @ heights + largest[0]) / np.trace(gram)
    assert projection.kept(2) == pytest.approx(kept)


def test_a_picture_called_exact_keeps_every_distance_of_held_out_points_too():
    kernel = {"name": "polynomial", "degree": 2, "c": 0}
    scene = LESSON.scene(CIRCLES, kernel=kernel, feature_space="3d", held_out=True)
    view, (x, y) = answer(LESSON, scene), scene.points.T
    assert "(exact)" in view.panels[1].title
    lifted = np.column_stack([x * x, np.sqrt(2) * x * y, y * y])
    np.testing.assert_allclose(pdist(places(view)), pdist(lifted), atol=1e-7)
    assert "(a shadow)" in answer(LESSON, scene.with_settings(feature_space="2d")).panels[1].title


@pytest.mark.parametrize("kernel", [KERNELS[2], {"name": "sigmoid", "a": 0.05, "c": -0.5}])
def test_a_held_out_copy_of_a_training_point_lands_on_it(kernel):
    scene = LESSON.scene(kernel=kernel, feature_space="3d", held_out=True)
    at = places(answer(LESSON, scene.with_point(4, scene.points[8])))
    np.testing.assert_allclose(at[4], at[8], atol=1e-7)


def test_no_axis_flips_while_a_point_is_dragged():
    scene = LESSON.scene()
    path = scene.points[20] + np.outer(np.linspace(0, 1, 25), [0.8, -0.8])
    frames = np.array([solve(scene.with_point(20, place), None).coordinates for place in path])
    assert (np.sum(frames[1:] * frames[:-1], axis=1) > 0).all()


def test_a_brief_frame_works_out_no_feature_space_and_speaks_of_the_one_that_is_shown(monkeypatch):
    scene, session = LESSON.scene(feature_space="2d"), Session()
    shown = answer(LESSON, scene, session=session)
    with monkeypatch.context() as patch:
        patch.delattr("pages.kernel_svm.places.project")
        for step in (2, 4):
            scene = scene.with_point(20, scene.points[20] + step)
            brief = answer(LESSON, replace(scene, brief=True), quick=True, session=session)
            assert (brief.status, brief.message) == ("solved", shown.message)
    at_rest, afresh = answer(LESSON, scene, session=session), answer(LESSON, scene)
    assert at_rest.message == afresh.message != shown.message
    np.testing.assert_allclose(places(at_rest), places(afresh), atol=1e-7)


def test_the_curves_lie_on_their_levels():
    scene = LESSON.scene()
    theirs = SVC(C=3, gamma=0.5, tol=1e-9).fit(scene.points, scene.labels)
    view = answer(LESSON, scene)
    curves = marks(view, "boundary", Path, 0) + marks(view, "margin", Path, 0)
    assert {curve.of for curve in curves} == {None, 1, -1}
    for curve in curves:
        np.testing.assert_allclose(theirs.decision_function(curve.at), curve.of or 0, atol=5e-3)


def test_rounding_draws_no_boundary_where_f_has_died_away():
    pair = fixed("", [[-1, 0.1], [1, 0.3], [0.2, 1], [0, -1]], [1, 1, -1, -1])
    view = answer(LESSON, LESSON.scene(pair, kernel={"name": "rbf", "gamma": 300}))
    assert len(marks(view, "boundary", Path, 0)) == 2


def test_held_out_points_show_overfitting():
    errors = []
    for gamma in (0.5, 50):
        kernel = {"name": "rbf", "gamma": gamma}
        scene = LESSON.scene(NOISY_MOONS, kernel=kernel, C=10, held_out=True)
        held = np.arange(90) // 2 % 3 == 2
        theirs = SVC(C=10, gamma=gamma, tol=1e-9).fit(scene.points[~held], scene.labels[~held])
        values = answer(LESSON, scene).values
        errors.append([values["training_error"], values["test_error"]])
        for error, part in zip(errors[-1], (~held, held), strict=True):
            assert error == pytest.approx(1 - theirs.score(scene.points[part], scene.labels[part]))
    assert errors[1][0] < errors[0][0]
    assert errors[1][1] > 2 * errors[0][1]


@pytest.mark.parametrize(("degree", "c", "count"), [(2, 0, 3), (2, 1, 6), (3, 2, 10), (5, 1, 21)])
@pytest.mark.parametrize("C", [0.5, None])
def test_explicit_features_give_the_same_boundary(degree, c, count, C):
    scene = LESSON.scene(XOR, kernel={"name": "polynomial", "degree": degree, "c": c}, C=C)
    view = answer(LESSON, scene)
    assert view.values["features"] == count
    assert view.values["explicit_difference"] < 1e-4
    assert len(plain(view.message)) <= 230
    curve = np.vstack([mark.at for mark in marks(view, "explicit", Path, 0)])
    assert np.median(np.abs(solve(scene, None).machine.f(curve))) < 0.01


@pytest.mark.parametrize("degree, in_a_gesture", [(2, True), (8, False)])
def test_the_explicit_features_are_never_solved_while_drawing(degree, in_a_gesture, monkeypatch):
    scene = LESSON.scene(kernel={"name": "polynomial", "degree": degree, "c": 1}, C=0.01)
    assert ("explicit_difference" in answer(LESSON, scene, quick=True).values) == in_a_gesture
    solution = final_answer(LESSON, scene).solution

    cache.clear()
    monkeypatch.setattr("cvxpy.Problem.solve", None)
    monkeypatch.setattr("cvxpy.reductions.solvers.solving_chain.SolvingChain.invert", None)
    assert LESSON.draw(scene, solution).values["explicit_difference"] < 1e-3
    during = LESSON.draw(replace(scene, quick=True), solution)
    assert ("explicit_difference" in during.values) == in_a_gesture


def test_an_indefinite_kernel_shows_its_spectrum():
    scene = LESSON.scene(kernel={"name": "sigmoid", "a": 2, "c": 1})
    view = answer(LESSON, scene)
    lowest = np.linalg.eigvalsh(centred(np.tanh(2 * scene.points @ scene.points.T + 1)))[0]
    assert view.status == "repaired"
    bars = marks(view, "dropped-eigenvalues", Polygon, 2)
    assert min(bar.at[:, 1].min() for bar in bars) == pytest.approx(lowest)


def test_overlap_is_proved_by_a_point_of_both_hulls():
    scene = LESSON.scene(OVERLAPPING, kernel={"name": "linear"}, C=None)
    view = answer(LESSON, scene)
    u = view.table["weight $u$"] * scene.labels
    assert view.status == "overlap"
    assert [u[u > 0].sum(), u[u < 0].sum()] == pytest.approx([1, -1])
    np.testing.assert_allclose(u @ scene.points, 0, atol=1e-6)


@pytest.mark.parametrize(
    ("settings", "scale", "status", "words"),
    [
        ({"kernel": {"name": "polynomial", "degree": 20}}, 1e7, "failed", "overflows"),
        ({"kernel": {"name": "rational-quadratic", "c": 1e6}, "C": None}, 1, "failed", "too thin"),
        ({"C": None}, 0, "overlap", "one place"),
        ({"C": 1}, 0, "flat", "no boundary"),
    ],
)
def test_every_refusal_says_why_and_keeps_both_panels(settings, scale, status, words):
    scene = LESSON.scene(OVERLAPPING, **settings)
    view = answer(LESSON, replace(scene, points=scene.points * scale))
    assert (view.status, len(view.panels)) == (status, 2)
    assert words in view.message


def test_no_gram_matrix_outlives_its_answer():
    scene = LESSON.scene(replace(MOONS, size=600))
    answer(LESSON, scene, quick=True)
    tracemalloc.start()
    for frame in range(4):
        answer(LESSON, scene.with_point(0, (frame / 10, 0)), quick=True)
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 600**2 * 8 / 2
