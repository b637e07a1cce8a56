"""Every kernel and closure rule, against independent answers."""

from fractions import Fraction

import numpy as np
import pytest
import sympy
from sklearn.metrics import pairwise

from geometry import gram
from geometry.feature_kernels import FUNCTIONS
from geometry.formula_kernel import Formula
from geometry.kernel_base import KernelOverflow
from geometry.kernel_rules import (
    KINDS,
    RULES,
    Difference,
    Exp,
    Multiple,
    OneFeature,
    PlusConstant,
    PolynomialOf,
    Power,
    Product,
    RBFSeries,
    Sum,
    Weighted,
    kernel_from,
)
from geometry.kernels import (
    RBF,
    Exponential,
    Laplace,
    Linear,
    Polynomial,
    RationalQuadratic,
    Sigmoid,
)
from geometry.polynomial_features import feature_count, feature_names, features

X, Z = (np.random.default_rng(seed).normal(size=(count, 3)) for seed, count in ((0, 9), (1, 5)))
R = pairwise.euclidean_distances(X, Z)
A, B = RBF(0.7), Polynomial(2, 0.5)
A_XZ, B_XZ = pairwise.rbf_kernel(X, Z, 0.7), pairwise.polynomial_kernel(X, Z, 2, 1, 0.5)
BUMPS = np.outer(*(np.exp(-(p**2).sum(axis=1) / 8) for p in (X, Z)))
EXPECTED = {
    Linear(-2.0): X @ Z.T - 2,
    Polynomial(5, 1.5): pairwise.polynomial_kernel(X, Z, 5, 1, 1.5),
    A: A_XZ,
    Exponential(0.8): np.exp(-R / 1.28),
    Laplace(0.8): np.exp(-R / 0.8),
    RationalQuadratic(0.5): 1 - R**2 / (R**2 + 0.5),
    Sigmoid(2.0, -1.0): pairwise.sigmoid_kernel(X, Z, 2, -1),
    Sum(A, B): A_XZ + B_XZ,
    Difference(A, Sum(A, B)): -B_XZ,
    Product(Sum(A, B), B): (A_XZ + B_XZ) * B_XZ,
    Multiple(Sum(A, B), 3.0): 3 * (A_XZ + B_XZ),
    Power(B, 3): B_XZ**3,
    PlusConstant(A, 2.0): A_XZ + 2,
    PolynomialOf(A, 1.0, 2.0, 3.0, 4.0): 1 + 2 * A_XZ + 3 * A_XZ**2 + 4 * A_XZ**3,
    Exp(A): np.exp(A_XZ),
    OneFeature("bump", 2.0): BUMPS,
    OneFeature("coordinate", 2.0): np.outer(X[:, 0], Z[:, 0]) / 4,
    OneFeature("norm", 2.0): np.sqrt(np.outer((X**2).sum(axis=1), (Z**2).sum(axis=1))) / 4,
    OneFeature("wave", 2.0): np.outer(np.cos(X[:, 0] / 2), np.cos(Z[:, 0] / 2)),
    Weighted(B, "bump", 2.0): BUMPS * B_XZ,
    Formula("(x·z)^2 - x3 z3/2"): (X @ Z.T) ** 2 - np.outer(X[:, 2], Z[:, 2]) / 2,
    RBFSeries(2, 0.125): BUMPS * (1 + X @ Z.T / 4 + (X @ Z.T) ** 2 / 32),
}
every_kernel = pytest.mark.parametrize("kernel", EXPECTED, ids=lambda kernel: kernel.name)


def test_the_table_holds_every_kind():
    assert {kernel.name for kernel in EXPECTED} == set(KINDS)
    assert len(RULES) == 10 + 1


@every_kernel
def test_values_diagonal_source_and_document_agree(kernel):
    np.testing.assert_allclose(kernel(X, Z), EXPECTED[kernel], atol=1e-12)
    np.testing.assert_allclose(kernel.diagonal(X), np.diag(kernel(X)), atol=1e-12)
    namespace = {"np": np}
    exec(kernel.source(), namespace)
    np.testing.assert_allclose(namespace["k"](X, Z), EXPECTED[kernel], atol=1e-12)
    assert kernel_from(kernel.document()) == kernel
    assert kernel(X[:0], Z).shape == (0, len(Z))


@every_kernel
def test_the_exact_value_agrees_for_numbers_and_for_symbols(kernel):
    x, z = np.array([0.5, -1.25, 2]), np.array([1, 0.75, -0.5])
    exact_x, exact_z = ([sympy.Rational(each) for each in point] for point in (x, z))
    symbols = sympy.symbols("x1:4")
    general = kernel.symbolic(symbols, exact_z).subs(zip(symbols, exact_x, strict=True))
    for value in (kernel.symbolic(exact_x, exact_z), general):
        assert not value.atoms(sympy.Float)
        assert float(value) == pytest.approx(kernel(x[None], z[None]).item())


def test_an_exact_value_takes_parameters_as_typed_and_is_never_huge():
    assert Polynomial(2, 0.1).symbolic([1], [1]) == sympy.Rational(121, 100)
    assert Power(Power(Power(Polynomial(20, -0.1), 20), 20), 20).symbolic([1], [1]) is None


@every_kernel
def test_relative_values_move_the_origin_of_feature_space(kernel):
    o = np.array([[0.3, -1.0, 0.5]])
    expected = kernel(X, Z) - kernel(X, o) - kernel(o, Z) + kernel(o, o)
    np.testing.assert_allclose(kernel.relative(X, Z, o[0]), expected, atol=1e-9)


def random_kernel(rng, kind=None, depth=2):
    """Drawn from everything that the rules allow, with parameters that keep values moderate."""
    closed = [k for k in KINDS.values() if k not in (Sigmoid, Difference, Formula)]
    kind = kind or rng.choice([k for k in closed if depth or not k.part_names()])
    given = {name: random_kernel(rng, depth=depth - 1) for name in kind.part_names()}
    for name, parameter in kind.parameters().items():
        if parameter.options:
            given[name] = str(rng.choice(list(FUNCTIONS)))
        else:
            given[name] = int(rng.integers(1, 4)) if parameter.whole else rng.uniform(0.1, 1)
    return kind(**given)


@pytest.mark.parametrize("rule", [name for name in RULES if name != "difference"])
def test_each_closure_rule_keeps_a_kernel_a_kernel(rule):
    rng = np.random.default_rng(list(RULES).index(rule))
    tested = 0
    for _ in range(40):
        kernel = random_kernel(rng, RULES[rule])
        try:
            matrix = kernel(rng.normal(size=(15, rng.integers(1, 4))) / 2)
        except KernelOverflow:
            continue
        tested += 1
        assert kernel.always_psd
        assert np.linalg.eigvalsh(matrix)[0] >= -1e-12 * np.abs(matrix).max(), kernel
    assert tested >= 30


@pytest.mark.parametrize(
    ("kernel", "expected"),
    [
        (Difference(RBF(1.0), RBF(0.2)), "indefinite"),
        (Sigmoid(2.0, 1.0), "indefinite"),
        (Polynomial(2, -1.0), "indefinite"),
        (Exp(Difference(RBF(1.0), Linear())), "indefinite"),
        (Linear(-1.0), "psd-after-centring"),
        (Difference(Sum(A, B), B), "psd"),
    ],
)
def test_verdicts_without_a_guarantee(kernel, expected):
    assert not kernel.always_psd
    assert gram.verdict(kernel(X)) == expected
    witness = gram.Spectrum.of(kernel(X)).witness
    assert witness is None if expected == "psd" else witness @ kernel(X) @ witness < -1e-3


def test_the_rbf_is_built_by_the_rules_and_is_the_limit_of_its_series():
    built = Weighted(Exp(Multiple(Linear(), 1.4)), "bump", A.sigma)
    np.testing.assert_allclose(built(X, Z), A_XZ, atol=1e-14)
    errors = [np.abs(RBFSeries(degree, 0.7)(X) - A(X)).max() for degree in range(41)]
    assert (np.diff(errors) <= 1e-15).all()
    assert errors[0] > 0.5 and errors[-1] < 1e-10


@pytest.mark.parametrize("dimension", [1, 2, 3])
@pytest.mark.parametrize("degree", [1, 2, 3, 6])
@pytest.mark.parametrize("c", [0.0, 0.3, 2.0])
def test_explicit_polynomial_features_give_their_kernel(dimension, degree, c):
    kernel, x, z = Polynomial(degree, c), X[:, :dimension], Z[:, :dimension]
    np.testing.assert_allclose(features(kernel, x) @ features(kernel, z).T, kernel(x, z), atol=1e-9)
    count = feature_count(kernel, dimension)
    assert features(kernel, x).shape[1] == len(set(feature_names(kernel, dimension))) == count


def test_the_names_of_the_quadratic_features():
    expected = ["x_1^2", "√2 x_1x_2", "x_2^2", "√6 x_1", "√6 x_2", "3"]
    assert feature_names(Polynomial(2, 3.0), 2) == expected


def test_formulas_keep_their_brackets():
    assert Difference(A, Linear(-1.0)).formula() == "exp(−0.7 ‖x − z‖^2) − (x·z − 1)"
    assert Product(Sum(Linear(), B), B).formula() == "(x·z + (x·z + 0.5)^{2}) (x·z + 0.5)^{2}"


@pytest.mark.parametrize("kernel", [Linear(1.0), Polynomial(3, 1.0)])
def test_centring_keeps_its_digits_far_from_the_origin(kernel):
    points = X + 1e7
    exact = np.vectorize(Fraction)(points)
    matrix = (exact @ exact.T + 1) ** getattr(kernel, "degree", 1)
    matrix = matrix - matrix.sum(axis=0) / len(X)
    matrix = (matrix - matrix.sum(axis=1, keepdims=True) / len(X)).astype(float)
    found = gram.Gram.of(kernel, points).matrix
    np.testing.assert_allclose(found, matrix, atol=1e-13 * np.abs(matrix).max())


def test_the_rbf_keeps_its_digits_far_away_and_when_very_wide():
    np.testing.assert_allclose(A(X + 1e7, Z + 1e7), A_XZ, atol=1e-8)
    middle = X - X.mean(axis=0)
    wide = gram.Gram.of(RBF(1e-20), X).matrix
    np.testing.assert_allclose(wide / 2e-20, middle @ middle.T, atol=1e-12)


@pytest.mark.parametrize("kernel", [Exp(Linear()), Polynomial(20), Difference(*[Exp(B)] * 2)])
def test_overflow_has_a_message(kernel):
    with pytest.raises(KernelOverflow, match="overflows"):
        kernel(X * 1e3)


def test_centring_normalising_and_distances_match_explicit_features():
    phi, matrix = features(B, X), B(X)
    middle, unit = phi - phi.mean(axis=0), phi / np.linalg.norm(phi, axis=1, keepdims=True)
    np.testing.assert_allclose(gram.centred(matrix), middle @ middle.T, atol=1e-10)
    np.testing.assert_allclose(gram.normalised(matrix), unit @ unit.T, atol=1e-12)
    distances = pairwise.euclidean_distances(phi, squared=True)
    np.testing.assert_allclose(gram.squared_distances(matrix), distances, atol=1e-10)


def test_features_from_the_matrix_give_it_back_and_show_its_rank():
    matrix = B(X[:, :2])
    for found in (gram.factor(matrix), gram.Spectrum.of(matrix).features):
        assert found.shape == (9, 6)
        np.testing.assert_allclose(found @ found.T, matrix, atol=1e-10)


@pytest.mark.parametrize("gamma", [1e-3, 0.1, 1, 300])
@pytest.mark.parametrize("transform", [np.asarray, gram.centred])
def test_the_spectrum_through_a_factor_is_the_spectrum(gamma, transform):
    points = np.random.default_rng(0).normal(size=(500, 2))
    matrix = transform(pairwise.rbf_kernel(points, gamma=gamma))
    found = gram.Spectrum.of_psd(matrix)
    np.testing.assert_allclose(found.values, np.linalg.eigvalsh(matrix)[::-1], atol=found.tolerance)
    np.testing.assert_allclose(found.features @ found.features.T, matrix, atol=found.tolerance)
    np.testing.assert_allclose(found.vectors[:, :2].T @ found.vectors[:, :2], np.eye(2), atol=1e-9)


@pytest.mark.parametrize("centre", [True, False])
@pytest.mark.parametrize("kernel", [A, Sigmoid(2.0, 1.0), Difference(A, B)])
def test_repair_clips_the_spectrum_and_scores_new_points_to_match(kernel, centre):
    found = gram.Gram.of(kernel, X, centre)
    h = np.eye(9) - centre / 9
    values, vectors = np.linalg.eigh(h @ kernel(X) @ h)
    assert found.repaired == (kernel != A)
    np.testing.assert_allclose(found.matrix, vectors * values.clip(0) @ vectors.T, atol=1e-10)
    np.testing.assert_allclose(found.against(X), found.matrix, atol=1e-10)
    weights = np.arange(9.0) - 4
    np.testing.assert_allclose(found.score(Z, weights), found.against(Z) @ weights, atol=1e-10)


def test_the_repair_of_a_negative_matrix_leaves_nothing_not_even_rounding():
    found = gram.Gram.of(Difference(A, Multiple(A, 3.0)), X, centre=False)
    assert not found.matrix.any()
    assert not found.against(Z).any()


def test_a_repair_keeps_balanced_weights_balanced():
    x = np.linspace(-2, 3, 60)[:, None]
    weights = gram.Gram.of(Sigmoid(1.0, 1.0), x).project(np.resize([1.0, -1.0], 60))
    assert abs(weights.sum()) < 1e-13


def test_the_offset_leads_back_to_the_plain_expansion():
    found, weights = gram.Gram.of(B, X), np.arange(9.0) - 4
    offset = np.mean(B(X) @ weights)
    np.testing.assert_allclose(found.score(Z, weights) + offset, B(Z, X) @ weights)
