"""The workshop's numbers and pictures, against explicit features and scikit-learn."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import pairwise
from sklearn.preprocessing import KernelCenterer
from sklearn.svm import SVC

from figures.marks import Field, Label, Path, Points
from pages.kernel_svm import LESSON as KERNEL_SVM
from pages.kernel_workshop import LESSON
from pages.kernel_workshop.model import AT_ONCE
from scenes.errors import InputError
from scenes.presets import MOONS, fixed
from scenes.validation import read_scene
from teaching.answer import answer, refinements
from teaching.judging import is_done
from teaching.session import Session
from teaching.steps import Answered
from tests.guides import end_of, start_of

LINEAR, QUADRATIC = {"name": "linear"}, {"name": "polynomial", "degree": 2, "c": 0}
NARROW, WIDE = {"name": "rbf", "gamma": 3}, {"name": "rbf", "gamma": 0.2}
BROKEN = {"name": "difference", "left": NARROW, "right": WIDE}
X, PROBE = LESSON.scene().points, np.array([[0.7, -0.4]])


def solved(kernel, **settings):
    return answer(
        LESSON, LESSON.scene(kernel=kernel, x=PROBE[0].tolist(), beside="all", **settings)
    )


def marks(view, panel, layer, kind):
    (found,) = (each for each in view.panels if each.key == panel)
    return [mark for mark in found.marks if mark.role.name == layer and isinstance(mark, kind)]


def quadratic_features(points, transform):
    def phi(at):
        return np.column_stack([at[:, 0] ** 2, 2**0.5 * at.prod(axis=1), at[:, 1] ** 2])

    if transform == "normalised":
        return phi(points) / np.linalg.norm(phi(points), axis=1, keepdims=True)
    return phi(points) - (transform == "centred") * phi(X).mean(axis=0)


@pytest.mark.parametrize("transform", ["none", "centred", "normalised"])
def test_what_comes_from_k_alone_matches_explicit_features(transform):
    values = solved(QUADRATIC, transform=transform).values
    phi, own = quadratic_features(X, transform), quadratic_features(PROBE, transform)[0]
    left, singular, _ = np.linalg.svd(phi, full_matrices=False)
    assert values["rank"] == 3
    np.testing.assert_allclose(values["eigenvalues"], np.pad(singular**2, (0, len(X) - 3)))
    np.testing.assert_allclose(abs(values["features"]), abs(left * singular)[:, :2], atol=1e-10)
    np.testing.assert_allclose(values["similarity"], phi @ own, atol=1e-12)
    np.testing.assert_allclose(values["squared_distances"], ((phi - own) ** 2).sum(1), atol=1e-12)


@pytest.mark.parametrize("show", ["similarity", "distance"])
@pytest.mark.parametrize("transform", ["none", "centred", "normalised"])
def test_the_shading_and_the_numbers_on_its_curves_are_the_kernels(transform, show):
    view, own = (
        solved(QUADRATIC, transform=transform, show=show),
        quadratic_features(PROBE, transform)[0],
    )

    def expected(places):
        phi = quadratic_features(places, transform)
        return phi @ own if show == "similarity" else ((phi - own) ** 2).sum(axis=1)

    (field,) = marks(view, "plane", "shading", Field)
    truth = expected(field.window.grid(len(field.values)))
    np.testing.assert_allclose(field.values.ravel() / 0.6, truth / abs(truth).max(), atol=2e-3)
    labels = marks(view, "plane", "levels", Label)
    written = [float(label.text.replace("−", "-")) for label in labels]
    at_labels = expected(np.array([label.at for label in labels]))
    np.testing.assert_allclose(at_labels, written, atol=0.01 * abs(truth).max())


def test_a_plane_of_features_comes_back_turned_with_x_in_its_place():
    view = solved(LINEAR)
    (arrow,) = marks(view, "features", "x", Path)
    drawn, given = np.vstack([view.values["features"], arrow.at[1]]), np.vstack([X, PROBE])
    np.testing.assert_allclose(drawn @ drawn.T, given @ given.T, atol=1e-12)
    assert marks(view, "features", "x", Label)[0].text == "$φ(x)$"


def test_a_feature_vector_outside_the_points_plane_is_called_a_shadow():
    two = fixed("Two", [[0, 0], [2, 0]], [1, -1])
    view = answer(LESSON, LESSON.scene(two, kernel=WIDE, x=[1, 1], beside="features"))
    assert marks(view, "features", "x", Label)[0].text == "shadow of $φ(x)$"


@pytest.mark.parametrize("transform", ["none", "centred"])
def test_the_drawn_witness_has_a_negative_squared_length(transform):
    view = solved(BROKEN, transform=transform)
    matrix = pairwise.rbf_kernel(X, gamma=3) - pairwise.rbf_kernel(X, gamma=0.2)
    matrix = KernelCenterer().fit_transform(matrix) if transform == "centred" else matrix
    witness = view.values["witness"]
    assert (view.status, view.values["verdict"]) == ("repaired", "indefinite")
    assert witness @ matrix @ witness == pytest.approx(np.linalg.eigvalsh(matrix)[0])
    signs = np.zeros(len(X))
    for sign, layer in ((1, "witness-positive"), (-1, "witness-negative")):
        for mark in marks(view, "plane", layer, Points):
            signs[pairwise.pairwise_distances_argmin(mark.at, X)] = sign
    assert signs @ matrix @ signs < 0


@pytest.mark.parametrize(("transform", "status"), [("none", "repaired"), ("centred", "solved")])
def test_a_negative_constant_is_cured_by_centring(transform, status):
    view = solved({"name": "linear", "c": -1}, transform=transform)
    assert (view.status, view.values["verdict"]) == (status, "psd-after-centring")


def test_normalising_does_not_hide_negative_lengths():
    view = solved({"name": "linear", "c": -100}, transform="normalised")
    assert view.status == "repaired"
    assert view.message.startswith("Not a kernel")


def test_a_difference_that_passes_gets_no_guarantee():
    view = solved({**BROKEN, "left": {"name": "sum", "left": NARROW, "right": WIDE}})
    assert (view.status, view.values["verdict"]) == ("solved", "psd")
    assert "that is no proof" in view.message


def test_the_parts_are_drawn_only_where_they_add_up():
    view = answer(LESSON, LESSON.scene(beside="profile"))
    whole, first, second = (
        marks(view, "profile", layer, Path)[0].at[:, 1]
        for layer in ("curve", "first-part", "second-part")
    )
    np.testing.assert_allclose(first + second, whole)
    normalised = answer(LESSON, LESSON.scene(transform="normalised", beside="profile"))
    assert not marks(normalised, "profile", "first-part", Path)


def test_the_series_gains_features_and_nears_the_rbf():
    series = [solved({"name": "rbf-series", "degree": d, "gamma": 0.5}).values for d in range(21)]
    assert [values["rank"] for values in series[:4]] == [1, 3, 6, 10]
    assert (np.diff([values["series_gap"] for values in series]) < 0).all()
    limit = pairwise.rbf_kernel(PROBE, X, 0.5)[0]
    np.testing.assert_allclose(series[-1]["similarity"], limit, atol=1e-9)


def test_an_overflow_is_a_message():
    view = solved({"name": "exp", "of": {"name": "polynomial", "degree": 8}})
    assert view.status == "failed"
    assert "overflows" in view.message


def test_many_points_show_progress_and_then_the_same_spectrum():
    scene = LESSON.scene(replace(MOONS, size=AT_ONCE + 1), kernel=NARROW)
    session = Session()
    waiting = answer(LESSON, scene, session=session)
    *steps, last = refinements(LESSON, scene, session)
    assert (np.diff([view.progress for view in (waiting, *steps)]) > 0).all()
    assert [p.weight for p in waiting.panels] == [p.weight for p in last.panels if not p.below]
    expected = np.linalg.eigvalsh(pairwise.rbf_kernel(scene.points, gamma=3))[::-1]
    for view in (last, answer(LESSON, scene.with_settings(x=[1, 1]), True, session)):
        np.testing.assert_allclose(view.values["eigenvalues"], expected, atol=1e-9)


def test_too_many_points_are_refused():
    with pytest.raises(InputError, match="limit here is 2,000"):
        read_scene({"lesson": LESSON.name, "points": [[0, 0]] * 2001}, {LESSON.name: LESSON})


def test_scikit_learn_has_the_same_sigmoid_and_leaves_it_unrepaired():
    """The figures in docs/kernels.md."""
    scene = KERNEL_SVM.scene(kernel={"name": "sigmoid", "a": 1, "c": 0})
    points, labels, view = scene.points, scene.labels, answer(KERNEL_SVM, scene)
    assert (view.status, np.sum(labels * view.values["decision"] <= 0)) == ("repaired", 4)
    theirs = SVC(C=3, kernel="sigmoid", gamma=1, coef0=0).fit(points, labels)
    assert np.sum(theirs.predict(points) != labels) == 24
    centred = KernelCenterer().fit_transform(pairwise.sigmoid_kernel(points, gamma=1, coef0=0))
    values, vectors = np.linalg.eigh(centred)
    repaired = vectors * values.clip(0) @ vectors.T
    model = SVC(C=3, kernel="precomputed", tol=1e-9).fit(repaired, labels)
    np.testing.assert_allclose(
        view.values["decision"], model.decision_function(repaired), atol=1e-4
    )


@pytest.mark.parametrize(
    ("kernel", "notices"),
    [({"name": "rbf"}, [False, False]), ({"name": "polynomial", "degree": 2}, [True, False])],
)
def test_which_kernels_notice_a_shift_and_a_turn(kernel, notices):
    scene = LESSON.scene(kernel=kernel)
    text = dict(LESSON.explain(scene, answer(LESSON, scene)))["Shifts and rotations"]
    changes = re.findall(r"(?:up to|number is) \$([\d.]+)\$", text)
    assert [float(change) > 0 for change in changes] == notices


def test_a_scene_that_does_not_choose_has_all_five_panels():
    saved = read_scene({"lesson": LESSON.name, "points": [[0, 0], [1, 2]]}, {LESSON.name: LESSON})
    assert [(panel.key, panel.below) for panel in answer(LESSON, saved).panels] == [
        *(("plane", False), ("matrix", False), ("spectrum", True)),
        *(("features", False), ("profile", True)),
    ]


@pytest.mark.parametrize("beside", ["eigenvalues", "matrix", "features", "profile", "all"])
def test_nothing_speaks_of_a_picture_that_is_not_there(beside):
    view = answer(LESSON, LESSON.scene(kernel=BROKEN, beside=beside))
    keys = {panel.key for panel in view.panels}
    assert ("The features" in view.message) == ("features" in keys)
    assert ("2 axes" in str(view.readouts)) == ("features" in keys)
    assert bool(marks(view, "plane", "cut", Path)) == ("profile" in keys)


def test_step_1_the_four_points_come_back_turned_or_mirrored():
    scene, view = start_of("kernel-workshop", 0)
    features = view.values["features"]
    np.testing.assert_allclose(features @ features.T, scene.points @ scene.points.T, atol=1e-12)


def test_step_3_takes_a_function_that_centring_would_cure():
    scene = LESSON.scene(kernel={"name": "linear", "c": -1})
    start, now = start_of("kernel-workshop", 2), Answered(scene, answer(LESSON, scene))
    assert np.linalg.eigvalsh(X @ X.T - 1)[0] < -1
    assert is_done(LESSON.steps[2].task, start, now)


def test_steps_4_to_6_show_the_number_that_they_ask_about():
    def watched(index):
        [name] = LESSON.steps[index].task.watch
        ends = start_of("kernel-workshop", index), end_of("kernel-workshop", index)
        return [float(dict(each.view.readouts)[name]) for each in ends]

    rbf = pairwise.rbf_kernel(X, gamma=0.5).mean()
    assert watched(3) == pytest.approx([rbf] * 2, rel=1e-3)
    before, after = watched(4)
    assert before == pytest.approx(((X @ X.T + 1) ** 2).mean(), rel=1e-3) and after > 3 * before
    assert watched(5) == pytest.approx([2 - 2 * rbf] * 2, rel=1e-3)
