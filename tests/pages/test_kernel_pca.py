"""Kernel PCA against scikit-learn and paper, and its signs through a gesture."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from sklearn.decomposition import PCA, KernelPCA

from figures.marks import Path
from geometry.components import Components
from geometry.kernels import BASE_KERNELS, RBF, Linear, Polynomial
from pages.kernel_pca import LESSON
from scenes.presets import CIRCLES, MOONS, fixed
from teaching.answer import answer
from teaching.session import Session


def up_to_sign(found, expected):
    return found * np.sign(np.sum(found * expected, axis=0))


def agreements(projections):
    return np.array([np.sum(a * b, axis=0) for a, b in pairwise(projections)])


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
        (MOONS.sample()[0].tolist(), {"name": "sigmoid"}, "repaired", "negative eigenvalues"),
    ],
)
def test_trouble_is_named(points, kernel, status, words):
    view = answer(LESSON, LESSON.scene(fixed("", points, [1] * len(points)), kernel=kernel))
    assert view.status == status
    assert words in view.message


def round_the_rings(scene, steps=90):
    angles = np.linspace(0, 2 * np.pi, steps)
    return [scene.with_point(0, (2.5 * np.cos(a), 2.5 * np.sin(a))) for a in angles]


def projections(scenes, session):
    return [answer(LESSON, scene, True, session).values["projection"] for scene in scenes]


@pytest.mark.parametrize("gamma, noise", [(0.6, CIRCLES.noise), (4, 0.5)])
def test_no_component_flips_in_a_drag(gamma, noise):
    kernel = {"name": "rbf", "gamma": gamma}
    scene = LESSON.scene(replace(CIRCLES, seed=11, noise=noise), kernel=kernel, components=4)
    path = round_the_rings(scene)
    alone = [Components.of(RBF(gamma), scene.points, 4).projection for scene in path]
    assert agreements(alone).min() < 0, "without the previous frame, this drag flips a component"
    held = projections(path, Session())
    assert agreements(held).min() > 0
    assert np.abs(held) == pytest.approx(np.abs(alone))


def test_no_component_flips_when_a_point_is_deleted_or_added():
    whole = LESSON.scene()
    for row in range(len(whole.points)):
        rest = np.arange(len(whole.points)) != row
        fewer = replace(whole, points=whole.points[rest], labels=whole.labels[rest])
        before, without, again = projections([whole, fewer, whole], Session())
        assert agreements([before[rest], without, again[rest]]).min() > 0


def test_a_hundred_other_users_change_nobodys_signs():
    path = round_the_rings(LESSON.scene(replace(CIRCLES, seed=11), components=4), 12)
    alone, mine, others = projections(path, Session()), Session(), [Session() for _ in range(100)]
    for frame, scene in enumerate(path):
        for ahead, other in enumerate(others):
            other.solution(LESSON, path[(ahead - frame) % len(path)])
        np.testing.assert_array_equal(projections([scene], mine)[0], alone[frame])
        newcomer = Components.of(RBF(0.6), scene.points, 4).projection
        np.testing.assert_array_equal(projections([scene], Session())[0], newcomer)
