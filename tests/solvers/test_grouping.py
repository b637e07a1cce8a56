"""A tube around many points is solved in groups, and is the tube of all the points."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar

from solvers import tubes
from solvers.numerics import grouping
from solvers.tubes import Tube, soft_tube

SHAPES = {
    "line": lambda x, random: np.column_stack([x, x / 2 + random.normal(size=len(x))]),
    "wave": lambda x, random: np.column_stack([x, 3 * np.sin(x) + random.normal(size=len(x)) / 9]),
    "outliers": lambda x, random: np.column_stack([x, x + random.standard_cauchy(len(x))]),
    "ties": lambda x, random: np.column_stack([x, x / 2 + random.normal(size=len(x))]).round(),
    "one x": lambda x, random: np.column_stack([0 * x, random.normal(size=len(x))]),
}


def problem(shape, seed, count):
    random = np.random.default_rng(seed)
    points = SHAPES[shape](random.uniform(-4, 4, count), random)
    return points, float(random.choice([0, 0.1, 0.5, 2])), 10 ** random.uniform(-4, 3)


def cost(points, epsilon, C, slope):
    """With the best intercept, which is a median of the kinks."""
    heights = points[:, 1] - slope * points[:, 0]
    intercept = np.median(np.append(heights - epsilon, heights + epsilon))
    return slope**2 / 2 + C * np.maximum(0, np.abs(heights - intercept) - epsilon).sum()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("shape", SHAPES)
def test_groups_change_nothing_in_the_answer(shape, seed, monkeypatch):
    points, epsilon, C = problem(shape, seed, 700)
    tube = soft_tube(points, epsilon, C)
    monkeypatch.setattr(grouping, "SIZES", (len(points),))
    whole = soft_tube(points, epsilon, C)
    np.testing.assert_allclose(tube.fitted, whole.fitted, atol=1e-9)
    np.testing.assert_allclose(tube.beta, whole.beta, atol=1e-7 * C)
    assert ((tube.beta == 0) == (whole.beta == 0)).all()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", ["line", "wave", "outliers"])
def test_cvxpy_gets_few_of_many_points_and_finds_the_best_line(shape, seed, monkeypatch):
    points, epsilon, C = problem(shape, seed, 5000)
    given, model = [], tubes.soft_primal
    monkeypatch.setattr(
        tubes, "soft_primal", lambda x, *rest: given.append(len(x)) or model(x, *rest)
    )
    tube = soft_tube(points, epsilon, C)
    assert isinstance(tube, Tube)
    assert max(given) < len(points) / 2
    best = minimize_scalar(lambda slope: cost(points, epsilon, C, slope), method="golden")
    assert tube.slope == pytest.approx(best.x, abs=1e-5)
    assert tube.certificate.primal == pytest.approx(best.fun, rel=1e-7)


def test_if_the_rounds_run_out_cvxpy_gets_every_point(monkeypatch):
    points, epsilon, C = problem("outliers", 1, 1500)
    expected = soft_tube(points, epsilon, C)
    monkeypatch.setattr(grouping, "SIZES", (90,))
    np.testing.assert_allclose(soft_tube(points, epsilon, C).fitted, expected.fitted, atol=1e-9)
