"""Kernel PCA against scikit-learn and paper, and what its guide says."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA, KernelPCA

from figures.marks import Path
from geometry.components import Components
from geometry.kernels import BASE_KERNELS, RBF, Linear, Polynomial
from pages.kernel_pca import LESSON
from scenes.presets import MOONS, fixed
from scenes.validation import read_scene
from teaching.answer import answer
from tests.guides import end_of, start_of


def up_to_sign(found, expected):
    return found * np.sign(np.sum(found * expected, axis=0))


@pytest.mark.parametrize("name", BASE_KERNELS)
@pytest.mark.parametrize("size", [30, 260])
def test_old_and_new_points_land_where_scikit_learn_puts_them(name, size):
    points, new = replace(MOONS, size=size).sample()[0], np.array([[0.1, 3], [-2, 0.5]])
    kernel, count = BASE_KERNELS[name](), 2 if name == "linear" else 4
    reference = KernelPCA(count, kernel="precomputed", eigen_solver="dense").fit(kernel(points))
    found = Components.of(kernel, points, count)
    assert found.eigenvalues[:count] == pytest.approx(reference.eigenvalues_)
    expected = reference.transform(kernel(np.vstack([points, new]), points))
    landed = np.vstack([found.projection, found.at(new)])
    assert up_to_sign(landed, expected) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("scale, shift", [(1, 0), (1e-6, 0), (1e7, 0), (1, 1e7)])
def test_the_linear_kernel_is_plain_pca(scale, shift):
    points = MOONS.sample()[0]
    found, expected = (
        Components.of(Linear(), points * scale + shift, 3),
        PCA().fit_transform(points),
    )
    assert found.rank == 2
    assert not found.projection[:, 2].any()
    assert up_to_sign(found.projection[:, :2] / scale, expected) == pytest.approx(
        expected, abs=1e-7
    )


def test_two_points_on_paper():
    # ‖φ(x) − φ(z)‖² = 2 − 2/e, and each point is half of that distance from the mean.
    view = answer(LESSON, LESSON.scene(fixed("", [[0, 0], [1, 0]], [1, 1]), kernel={"name": "rbf"}))
    assert view.values["eigenvalues"] == pytest.approx([1 - 1 / np.e, 0])
    half = np.sqrt(2 - 2 / np.e) / 2
    assert sorted(view.values["projection"][:, 0]) == pytest.approx([-half, half])


@pytest.mark.parametrize("degree, c, rank", [(2, 1, 5), (2, 0, 3), (3, 1, 9)])
def test_a_polynomial_has_a_component_for_each_feature_but_the_constant(degree, c, rank):
    assert Components.of(Polynomial(degree, c), MOONS.sample()[0], 12).rank == rank


def test_components_near_rounding_are_dropped_and_not_drawn_wrong():
    for seed in range(10):
        points = replace(MOONS, size=10, seed=seed).sample()[0] * 10.0 ** -(2 + seed / 2)
        found = Components.of(RBF(1), points, 9)
        errors = np.abs(found.at(points) - found.projection).max(axis=0)
        assert (errors <= 0.01 * np.abs(found.projection).max(axis=0)).all()
        assert found.negatives == 0


def test_a_numbered_contour_has_that_value():
    scene = LESSON.scene(shown=2)
    view, reference = answer(LESSON, scene), KernelPCA(2, kernel="rbf", gamma=0.6)
    sign = np.sign(reference.fit_transform(scene.points)[:, 1] @ view.values["projection"][:, 1])
    marks = view.panels[0].marks
    numbers = [m for m in marks if m.role.name == "contours" and not isinstance(m, Path)]
    assert len(numbers) == 2
    for label in numbers:
        value = sign * reference.transform(label.at[None])[0, 1]
        assert value == pytest.approx(float(label.text.replace("−", "-")), abs=2e-3)
    zero = np.vstack([m.at for m in marks if m.role.name == "zero"])
    assert reference.transform(zero[np.isfinite(zero[:, 0])])[:, 1] == pytest.approx(0, abs=2e-3)


def test_each_kept_component_gets_a_panel():
    view = answer(LESSON, LESSON.scene(beside="components", components=9, shown=8))
    assert [p.key for p in view.panels] == ["plane", "component-7", "component-8", "component-9"]


@pytest.mark.parametrize(
    "points, kernel, status, words",
    [
        ([[1, 1], [1, 1]], {"name": "rbf"}, "flat", "no component"),
        ([[1e7, 0], [0, 1e7]], {"name": "polynomial", "degree": 20}, "failed", "overflows"),
        (MOONS.sample()[0].tolist(), {"name": "sigmoid"}, "repaired", "negative eigenvalue"),
    ],
)
def test_trouble_is_named(points, kernel, status, words):
    view = answer(LESSON, LESSON.scene(fixed("", points, [1] * len(points)), kernel=kernel))
    assert view.status == status
    assert words in view.message


def test_it_opens_on_two_panels_and_a_scene_that_does_not_choose_has_all():
    assert [p.key for p in answer(LESSON, LESSON.scene()).panels] == ["plane", "projection"]
    saved = read_scene({"lesson": LESSON.name, "points": [[0, 0], [1, 2]]}, {LESSON.name: LESSON})
    assert len(answer(LESSON, saved).panels) == 5


def test_eigenvalues_lost_in_rounding_are_not_said_to_be_zero():
    def said(gamma):
        view = answer(LESSON, LESSON.scene(kernel={"name": "rbf", "gamma": gamma}))
        return dict(view.readouts)["positive eigenvalues"]

    assert said(0.02).startswith("at least ")
    assert said(20) == "59 of 60"


def test_the_linear_kernel_is_advised_only_where_it_finds_a_component():
    for points, status in (([[40, 50], [60, 70]], "solved"), ([[4, 5], [4, 5]], "flat")):
        scene = LESSON.scene(fixed("", points, [1, 1]), kernel={"name": "sigmoid"})
        linear = answer(LESSON, LESSON.scene(fixed("", points, [1, 1]), kernel={"name": "linear"}))
        assert linear.status == status
        assert ("linear kernel" in answer(LESSON, scene).message) == (status == "solved")


def test_step_1_the_first_component_is_the_coordinate_along_the_widest_direction():
    scene, view = start_of("kernel-pca", 0)
    mean, tip = next(m.at for m in view.panels[0].marks if m.role.name == "plain")
    along = (tip - mean) / np.linalg.norm(tip - mean)
    assert abs(along @ PCA().fit(scene.points).components_[0]) == pytest.approx(1)
    assert view.values["projection"][:, 0] == pytest.approx((scene.points - mean) @ along)


def test_step_3_a_wide_rbf_is_almost_linear_and_a_narrower_one_leaves_a_gap():
    scene, view = start_of("kernel-pca", 2)
    plain = PCA(1).fit_transform(scene.points)[:, 0]
    assert abs(np.corrcoef(plain, view.values["projection"][:, 0])[0, 1]) > 0.99
    first = end_of("kernel-pca", 2).view.values["projection"][:, 0]
    assert np.abs(np.subtract.outer(first[::2], first[1::2])).min() > np.ptp(first) / 2


def test_step_4_two_components_find_the_clusters_and_the_later_ones_split_them():
    projection = start_of("kernel-pca", 3).view.values["projection"]
    found = KMeans(3, random_state=0).fit_predict(projection[:, :2]).reshape(-1, 3)
    assert (found == found[0]).all() and len(set(found[0])) == 3
    within = projection.reshape(-1, 3, 6).var(axis=0).mean(axis=0) / projection.var(axis=0)
    assert (within[:2] < 0.1).all() and (within[2:] > 0.9).all()


def test_step_5_most_points_are_like_no_other_and_the_bars_are_level():
    before, (scene, view) = start_of("kernel-pca", 4).view, end_of("kernel-pca", 4)
    assert np.mean(np.sort(RBF(300)(scene.points))[:, -2] < 0.1) > 0.5
    was, now = before.values["eigenvalues"], view.values["eigenvalues"]
    assert was[-1] / was[0] < 0.25 and now[-1] / now[0] > 0.6
