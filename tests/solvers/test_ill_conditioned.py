"""Where a Gram matrix has too few digits, against the same problem in arithmetic of 80 digits."""

from decimal import Decimal, localcontext

import numpy as np
import pytest
from sklearn.linear_model import Ridge

from geometry.feature_maps import FeatureMap
from geometry.kernels import RBF, Linear, Polynomial
from geometry.polynomial_features import features
from scenes.presets import IRIS, MOONS, OVERLAPPING, SINE
from solvers.kernel_svm import kernel_svm
from solvers.kernel_svr import kernel_svr
from solvers.losses import LOSSES
from solvers.regularised import Regularised

exactly = np.vectorize(lambda value: Decimal(float(value)), otypes=[object])


def age_against_salary():
    random = np.random.RandomState(0)
    points = np.column_stack([random.randint(18, 61, 99), 1000.0 * random.randint(15, 151, 99)])
    return points, np.where(points @ [1, 2e-4] + 6 * random.normal(size=99) > 58, 1, -1)


def norm_squared(kernel, points, g):
    """gᵀKg."""
    with localcontext(prec=80):
        x, g = exactly(points), exactly(g)
        g[np.abs(g).argmax()] -= g.sum()
        if isinstance(kernel, RBF):
            gram = np.exp(-Decimal(kernel.gamma) * ((x[:, None] - x) ** 2).sum(axis=2))
        else:
            gram = (x @ x.T + Decimal(kernel.c)) ** getattr(kernel, "degree", 1)
        return float(g @ gram @ g)


@pytest.mark.parametrize(
    ("kernel", "C", "sample"),
    [
        (Polynomial(8, 1), 1, IRIS.sample()),
        (Polynomial(8, 0), 1e4, IRIS.sample()),
        (Polynomial(8, 0), 1e4, OVERLAPPING.sample()),
        (Linear(), 1000, age_against_salary()),
        (Polynomial(2, 1), 1, age_against_salary()),
        (RBF(0.01), None, OVERLAPPING.sample()),
    ],
    ids=lambda each: "" if isinstance(each, tuple) else repr(each),
)
def test_the_drawn_function_has_no_duality_gap(kernel, C, sample):
    (points, y), fit = sample, kernel_svm(kernel, *sample, C)
    assert fit.status == "solved"
    slack, w = np.maximum(0, 1 - y * fit.f(points)), fit.f.explicit.w
    assert fit.alpha.min() >= 0 and abs(fit.alpha @ y) < 1e-12 * fit.alpha.sum()
    assert fit.alpha.max() <= C if C else slack.max() < 1e-6
    dual = fit.alpha.sum() - norm_squared(kernel, points, y * fit.alpha) / 2
    assert w @ w / 2 + (C or 0) * slack.sum() == pytest.approx(dual, rel=1e-6)
    np.testing.assert_allclose(fit.f(points), fit.decision, rtol=1e-6, atol=1e-5)


def test_a_tube_has_no_duality_gap():
    points, kernel = SINE.sample()[0] + [4, 0], Polynomial(8, 1)
    (x, t), tube = (points[:, :1], points[:, 1]), kernel_svr(kernel, points, 10, 0.1)
    beta, w = tube.dual.g, tube.f.explicit.w
    primal = w @ w / 2 + 10 * np.maximum(0, np.abs(t - tube.f(x)) - 0.1).sum()
    dual = beta @ t - 0.1 * np.abs(beta).sum() - norm_squared(kernel, x, beta) / 2
    assert np.abs(beta).max() <= 10 and primal == pytest.approx(dual, rel=1e-6)


def test_a_repaired_polynomial_is_drawn_as_it_was_solved():
    points, y = IRIS.sample()
    fit = kernel_svm(Polynomial(8, -2), points, y, 1)
    assert fit.status == "repaired"
    np.testing.assert_allclose(fit.f(points), fit.decision, rtol=1e-6, atol=1e-5)
    assert np.mean(y * fit.decision > 0) > 0.9


@pytest.mark.parametrize("kernel", [Polynomial(5, 0.5), Polynomial(4, -2), RBF(0.05)], ids=repr)
def test_the_features_give_the_kernel(kernel):
    points = MOONS.sample()[0]
    lifted = FeatureMap.of(kernel, points, 400)
    gram = lifted(points) * lifted.signs @ lifted(points).T
    np.testing.assert_allclose(gram, kernel(points), rtol=1e-10, atol=1e-12)


def test_ridge_regression_with_a_singular_gram_matrix():
    points, kernel = SINE.sample()[0], Polynomial(8, 8)
    x, t = points[:, :1], points[:, 1]
    *_, fit = Regularised(kernel(x), t, LOSSES["squared"], 1e-3).fits()
    theirs = Ridge(1e-3, fit_intercept=False, solver="svd").fit(features(kernel, x), t)
    assert fit.trusted
    np.testing.assert_allclose(kernel(x) @ fit.g, theirs.predict(features(kernel, x)), atol=1e-6)
