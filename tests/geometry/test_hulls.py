"""Reduced hulls and their closest points, against brute force and SciPy's linear programmes."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from scipy.spatial import ConvexHull

from geometry.hulls import nearest_in_hull, reduced_hull
from pages.closest_points import LESSON
from scenes.presets import OVERLAPPING, UNBALANCED, fixed
from solvers.closest_points import closest_points, touching_cap
from teaching.answer import answer
from tests.optimality import assert_optimal, least_score


def corners_by_brute_force(points, mu):
    """Every way to give μ to ⌊1/μ⌋ points and the rest to one more."""
    full = int(1 / mu)
    mixtures = np.array(
        [
            mu * points[list(chosen)].sum(axis=0) + (1 - full * mu) * points[last]
            for chosen in combinations(range(len(points)), full)
            for last in set(range(len(points))) - set(chosen)
        ]
    )
    return mixtures[ConvexHull(mixtures).vertices]


@pytest.mark.parametrize("mu", [1, 0.7, 0.5, 0.3, 0.21])
def test_a_reduced_hull_has_exactly_the_right_corners(mu):
    points = np.random.RandomState(0).normal(size=(8, 2))
    found, expected = reduced_hull(points, mu), corners_by_brute_force(points, mu)
    first = np.argmin(np.linalg.norm(found - expected[0], axis=1))
    assert_allclose(np.roll(found, -first, axis=0), expected, atol=1e-9)


def test_a_large_reduced_hull_is_true_to_a_fraction_of_a_pixel():
    random = np.random.RandomState(1)
    points = random.normal(size=(1000, 2))
    outline = reduced_hull(points, 0.013)
    for direction in random.normal(size=(50, 2)):
        expected = least_score(points @ direction, 0.013)
        assert (outline @ direction).min() == pytest.approx(expected, abs=5e-4)


def test_hulls_without_area():
    line = np.array([[0.0, 0], [1, 1], [5, 5]])
    assert_allclose(sorted(reduced_hull(line, 0.5).tolist()), [[0.5, 0.5], [3, 3]])
    assert_allclose(reduced_hull(line, 1 / 3), [[2, 2]])


@pytest.mark.parametrize("seed", range(6))
def test_the_distance_is_that_of_the_two_polygons(seed):
    points, labels = replace(OVERLAPPING, seed=seed).sample()
    first, second = (reduced_hull(points[labels == y], 0.06) for y in (1, -1))
    expected = min(
        np.linalg.norm(corner - nearest_in_hull(other, corner))
        for own, other in ((first, second), (second, first))
        for corner in own
    )
    assert closest_points(points, labels, 0.06).distance == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    "preset", [OVERLAPPING, replace(UNBALANCED, noise=0.5)], ids=lambda preset: preset.title
)
def test_the_hulls_part_at_the_touching_cap(preset):
    points, labels = preset.sample()
    n = len(labels)
    same_point = np.vstack([labels * points.T, labels > 0, labels < 0])
    touch = linprog(
        np.append(np.zeros(n), 1),
        A_ub=np.column_stack([np.eye(n), -np.ones(n)]),
        b_ub=np.zeros(n),
        A_eq=np.column_stack([same_point, np.zeros(4)]),
        b_eq=[0, 0, 1, 1],
    ).fun
    for factor, status in ((0.999, "solved"), (1.001, "overlap")):
        scene = LESSON.scene(preset, mu=factor * touch)
        view = answer(LESSON, scene)
        assert view.status == status
        assert view.values["mu_touch"] == pytest.approx(touch, rel=1e-6)
        assert view.scales["mu"].marks[0][0] == view.values["mu_touch"]
        assert_optimal(scene, view)


def test_the_rounding_of_far_off_points_is_no_second_dimension():
    points = np.outer([0, 1, 2, 3], [0.3, 0.7]) + 1e7
    assert touching_cap(points, np.array([1, -1, 1, -1])) == pytest.approx(0.75)


def test_the_slider_ends_where_the_smaller_class_is_its_centroid():
    points, labels = UNBALANCED.sample()
    least = answer(LESSON, LESSON.scene(UNBALANCED)).scales["mu"].low
    view = answer(LESSON, LESSON.scene(UNBALANCED, mu=least))
    assert_allclose(view.values["positive_point"], points[labels > 0].mean(axis=0), atol=1e-7)
    assert answer(LESSON, LESSON.scene(UNBALANCED, mu=0.99 * least)).status == "empty"


def test_ones_own_segment_stays_in_the_hulls():
    preset = fixed("", [[0, 0], [0, 4], [3, 1], [5, 0], [5, 2]], [-1, -1, 1, 1, 1])
    view = answer(LESSON, LESSON.scene(preset, own_pair=True, own_c=[2, 1], own_d=[1, 9]))
    assert view.values["distance"] == pytest.approx(3)
    assert view.values["own_distance"] == pytest.approx(np.hypot(3, 3))
