"""Hulls and planes in three dimensions, against brute force and paper."""

from itertools import combinations, product

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from geometry.hulls import extreme_points
from geometry.solids import box_around, grid_triangles, plane_in, solid_hull

CUBE = np.array(list(product((0.0, 1.0), repeat=3)))
DIRECTIONS = np.random.RandomState(0).normal(size=(200, 3))


def reach(points):
    return (DIRECTIONS @ points.T).max(axis=1)


def true_reach(points, mu):
    return np.sum(extreme_points(points, DIRECTIONS, mu) * DIRECTIONS, axis=1)


def test_a_cube_has_twelve_edges_and_no_diagonals():
    body = solid_hull(np.vstack([CUBE, [0.5, 0.5, 0.5], CUBE]))
    assert (len(body.vertices), len(body.triangles), len(body.edges)) == (8, 12, 12)
    assert np.linalg.norm(np.diff(body.vertices[body.edges], axis=1), axis=2) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(5))
def test_the_reduced_hull_at_a_third_is_the_hull_of_the_means_of_three(seed):
    points = np.random.RandomState(seed).normal(size=(8, 3))
    means = ConvexHull(np.array(list(combinations(points, 3))).mean(axis=1))
    body = solid_hull(points, 1 / 3)
    assert len(body.vertices) == len(means.vertices)
    assert ConvexHull(body.vertices).volume == pytest.approx(means.volume)


@pytest.mark.parametrize("rank", range(4))
@pytest.mark.parametrize("scale, shift", [(1, 0), (1e-6, 0), (1e7, 0), (1, 1e5)])
def test_flat_tiny_and_far_off_hulls_reach_as_far_as_they_should(rank, scale, shift):
    random = np.random.RandomState(rank)
    for count, mu in product((1, 2, 4, 7), (1, 0.6, 0.3, 0.25 + 1e-7, 1 / 7)):
        points = random.randint(-2, 3, (count, rank)) @ random.normal(size=(rank, 3))
        body = solid_hull(points * scale + shift, mu)
        found = reach((body.vertices - shift) / scale)
        np.testing.assert_allclose(found, true_reach(points, mu), atol=1e-7)


def test_a_simplified_hull_lies_just_inside_and_touches_what_it_is_given():
    points = np.random.RandomState(1).normal(size=(400, 3))
    c = extreme_points(points, DIRECTIONS[:1], 0.05)
    body = solid_hull(points, 0.05, touching=c)
    shortfall = 1 - reach(body.vertices) / true_reach(points, 0.05)
    assert len(body.vertices) <= 300
    assert -1e-12 < shortfall.min() <= shortfall.max() < 0.015
    assert shortfall[0] < 1e-12


def test_a_plane_cuts_a_cube_in_a_regular_hexagon_or_misses_it():
    box = box_around(CUBE, padding=0)
    hexagon = plane_in(box, np.ones(3), -1.5)
    assert hexagon.sum(axis=1) == pytest.approx([1.5] * 6)
    sides = np.linalg.norm(hexagon - np.roll(hexagon, 1, axis=0), axis=1)
    assert sides == pytest.approx([np.sqrt(0.5)] * 6)
    assert len(plane_in(box, np.ones(3), -3.1)) == len(plane_in(box, np.zeros(3), 0)) == 0


def test_a_grids_triangles_tile_it():
    nodes = np.array([(x, y, 0) for y in range(3) for x in range(4)])
    first, second, third = nodes[grid_triangles(3, 4)].swapaxes(0, 1)
    assert np.cross(second - first, third - first)[:, 2].tolist() == [1] * 12


@pytest.mark.parametrize("thickness", [1e-15, 1e-22, 1e-60])
def test_a_touching_point_that_rounding_put_outside_a_thin_hull_is_passed_over(thickness):
    points = np.random.RandomState(2).uniform(size=(9, 3))
    c = extreme_points(points, DIRECTIONS[:1], 0.4) * [1, 1, thickness] + [0, 0, 1e-14]
    body = solid_hull(points * [1, 1, thickness], 0.4, touching=c)
    assert reach(body.vertices / [1, 1, thickness]) == pytest.approx(true_reach(points, 0.4))
