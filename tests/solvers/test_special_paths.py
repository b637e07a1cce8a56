"""Scenes that the plain way of solving gets wrong. Each fails without its special path."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

from scenes.presets import SEPARABLE, UNBALANCED
from solvers.hard_margin import hard_margin
from solvers.soft_margin import soft_margin
from solvers.tubes import soft_tube


def test_at_a_tiny_c_the_normal_is_a_multiple_of_c():
    small, tiny = (soft_margin(*UNBALANCED.sample(), C) for C in (1e-4, 1e-12))
    assert_allclose(tiny.w / 1e-12, small.w / 1e-4, rtol=1e-8)


def test_the_plain_norm_has_no_line_however_small_c_is():
    assert soft_margin(*UNBALANCED.sample(), 1e-30, "plain", "squared").status == "flat"


def test_a_vast_c_under_the_plain_norm_gives_the_hard_margin():
    data = SEPARABLE.sample()
    assert_allclose(soft_margin(*data, 1e30, "plain").w, hard_margin(*data).w, rtol=1e-8)


@pytest.mark.parametrize("through_origin", [False, True])
def test_classes_that_nearly_touch_are_parted(through_origin):
    gap = 1e-7
    points = np.array([[-1, gap], [2, gap], [0, 1], [1, -gap], [-2, -gap], [0, -1]])
    fit = hard_margin(points, np.repeat([1, -1], 3), through_origin)
    assert fit.w.tolist() == [0, pytest.approx(1 / gap)]


def test_a_vast_c_fits_points_on_a_line():
    x = np.array([0.1, 0.7, 1.3, 2.9])
    assert soft_tube(np.column_stack([x, 0.3 * x + 1]), 0.0, 1e30).slope == pytest.approx(0.3)


@pytest.mark.parametrize("C", [1, 100, 1e12])
@pytest.mark.parametrize("epsilon", [0, 2])
def test_a_soft_tube_on_dollars_has_the_least_slack(epsilon, C):
    random, count = np.random.default_rng(0), 150
    trillions = random.uniform(0, 25, count)
    years = 60 + trillions + 5 * random.normal(size=count)
    line, slack = np.column_stack([trillions, np.ones(count)]), -np.eye(count)
    least = linprog(
        np.append([0, 0], np.ones(count)),
        np.block([[line, slack], [-line, slack]]),
        np.append(years, -years) + epsilon,
        bounds=[(None, None)] * 2 + [(0, None)] * count,
    )
    tube = soft_tube(np.column_stack([trillions * 1e12, years]), epsilon, C)
    assert_allclose([tube.slope * 1e12, tube.intercept], least.x[:2], rtol=1e-8)
    assert_allclose([tube.certificate.primal, tube.certificate.dual], C * least.fun, rtol=1e-6)
    assert_allclose(tube.beta / C @ line, 0, atol=1e-8)
    assert_allclose(np.abs(tube.beta[least.x[2:] > 1e-6]), C, rtol=1e-12)
