"""A thousand degenerate point sets: every linear classifier proves its answer, or says why not."""

from dataclasses import replace

import numpy as np
import pytest

from geometry.arrays import spread
from pages import closest_points, max_margin, soft_margin
from teaching.answer import answer
from tests.optimality import assert_optimal


def on_a_grid(random, y):
    return random.randint(-2, 3, (len(y), 2)) + np.outer(y, random.randint(0, 3, 2))


def on_a_line(random, y):
    return np.outer(random.randint(-3, 4, len(y)) + random.randint(5) * y, random.normal(size=2))


def repeated(random, y):
    return random.normal(size=(3, 2))[random.randint(2, size=len(y)) + (y > 0) * random.randint(2)]


def in_one_place(random, y):
    return np.tile(random.normal(size=2), (len(y), 1))


def parallel_edges(random, y):
    return np.column_stack([random.randint(-3, 4, len(y)), y * random.randint(1, 3, len(y))])


def a_hair_apart(random, y):
    hair = random.choice([0, 1e-7, 1e-5, 1e-3])
    return np.column_stack(
        [random.normal(size=len(y)), y * (hair + random.randint(2, size=len(y)))]
    )


def equal_centroids(random, y):
    x = random.normal(size=(len(y), 2))
    return x - np.array([x[y == label].mean(axis=0) for label in y]).reshape(-1, 2)


def on_a_circle(random, y):
    angles = np.pi / 4 * (random.randint(4, size=len(y)) + (y > 0) * random.randint(5))
    return np.column_stack([np.cos(angles), np.sin(angles)])


def a_sliver(random, y):
    return (random.normal(size=(len(y), 2)) + y[:, None]) * [1, random.choice([1e-2, 1e-4])]


def one_far_off(random, y):
    x = random.normal(size=(len(y), 2)) + 1.5 * y[:, None]
    x[:1] *= 1e4
    return x


SHAPES = (
    *(on_a_grid, on_a_line, repeated, in_one_place, parallel_edges, a_hair_apart),
    *(equal_centroids, on_a_circle, a_sliver, one_far_off),
)
CLASS_SIZES = ((0, 0), (2, 0), *2 * ((1, 1), (1, 4), (2, 2), (3, 2), (4, 4), (3, 12), (10, 10)))
PLACEMENTS = ((1, 0), (1, 0), (1e-6, 0), (1e7, 0), (1, 1e7), (40, -2000))


def degenerate_scenes(shape, seed):
    """One point set, in each lesson under random settings."""
    random = np.random.RandomState(seed)

    def one_of(options):
        return options[random.randint(len(options))]

    sizes, (scale, shift) = one_of(CLASS_SIZES), one_of(PLACEMENTS)
    labels = random.permutation(np.repeat([1, -1], sizes))
    cos, sin = one_of([(1, 0), (0.6, 0.8)])
    points = shape(random, labels) @ np.array([[cos, sin], [-sin, cos]]) * float(scale) + shift
    norm, slack = one_of(["squared", "plain"]), one_of(["linear", "squared"])
    C = 10.0 ** random.randint(-5, 6) / spread(points) ** (2 if norm == "squared" else 1)
    least = 1 / max(1, min(sizes))
    scenes = (
        max_margin.LESSON.scene(
            form=one_of(["canonical", "canonical", "unit", "any"]),
            through_origin=shift < 1e7 and one_of([False, False, True]),
        ),
        closest_points.LESSON.scene(mu=one_of([1, least, 0.5, least ** random.uniform()])),
        soft_margin.LESSON.scene(C=C, norm=norm, slack=slack),
    )
    return [replace(scene, points=points, labels=labels) for scene in scenes]


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
@pytest.mark.slow
def test_every_answer_meets_its_optimality_conditions(shape):
    lessons = max_margin.LESSON, closest_points.LESSON, soft_margin.LESSON
    first = 100 * SHAPES.index(shape)
    failed = []
    for seed in range(first, first + 100):
        for lesson, scene in zip(lessons, degenerate_scenes(shape, seed), strict=True):
            view = answer(lesson, scene)
            assert view.status == "solved" or view.message
            for mark in (mark for panel in view.panels for mark in panel.marks):
                assert np.isfinite(mark.at).all(), (seed, mark.role)
            if view.status == "failed":
                failed.append((seed, lesson.name))
            else:
                assert_optimal(scene, view)
    # A band 10⁻⁷ of the data's size is at the edge of what doubles can prove.
    assert len(failed) <= (3 if shape is a_hair_apart else 0), failed
