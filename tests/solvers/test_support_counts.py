"""Whole numbers put points on a margin with α = 0. Rounding must not make them support vectors."""

from dataclasses import replace

import numpy as np
import pytest

from pages.soft_margin import LESSON
from solvers.soft_margin import soft_margin
from teaching.answer import answer

pytestmark = pytest.mark.slow

PLAIN = {"norm": "plain"}


@pytest.mark.parametrize(
    ("positive", "negative", "settings", "count"),
    [
        ([[2, 2], [4, 0], [0, 2]], [[3, 3], [1, 4], [0, 4], [0, 4]], PLAIN | {"C": 0.25}, 6),
        ([[0, 4], [4, 1], [0, 1], [2, 4], [2, 3]], [[3, 1], [4, 3], [4, 2]], PLAIN | {"C": 1}, 4),
        ([[0, 0], [4, 4], [2, 2]], [[3, 4], [4, 3], [2, 4]], PLAIN | {"C": 1}, 4),
        # One of the two repeated points can carry the α of both.
        ([[1, 4], [1, 3]], [[0, 3], [0, 3]], {"nu": 0.5}, 2),
        ([[3, 2], [2, 2]], [[1, 4], [0, 0], [2, 1], [1, 0]], {"nu": 0.5}, 4),
    ],
)
def test_a_point_that_only_touches_its_margin_is_not_counted(positive, negative, settings, count):
    points = np.array(positive + negative, dtype=float)
    labels = np.repeat([1, -1], [len(positive), len(negative)])
    view = answer(LESSON, replace(LESSON.scene(**settings), points=points, labels=labels))
    assert dict(view.readouts)["support vectors"] == f"{count} of {len(points)}"


@pytest.mark.parametrize("slack", ["linear", "squared"])
@pytest.mark.parametrize("norm", ["squared", "plain"])
def test_no_form_leaves_a_multiplier_of_the_size_of_rounding(norm, slack):
    random = np.random.RandomState(0)
    for _ in range(150):
        points = random.randint(0, 5, (random.randint(4, 10), 2)).astype(float)
        labels = np.append([1, -1], random.choice([1, -1], len(points) - 2))
        alpha = soft_margin(points, labels, random.choice([0.25, 0.5, 1]), norm, slack).alpha
        assert alpha[alpha > 0].min() > 1e-8 * alpha.max(), (points, labels)
