"""Exact answers and other optima on small whole-number scenes, where ties are common.

Brute force tries every role for every point. The fractions are checked by weak duality: a feasible
primal point and a feasible dual point with the same value, in Python's own `Fraction`.
"""

import ast
import inspect
import os
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose

import kernel_geometry as kg
from geometry.rationals import rational
from solvers import tolerances
from solvers.exact.proofs import exact_answer
from solvers.problems import MarginProblem

SEEDS = range(int(os.environ.get("SEEDS", 8)))
SQUARE = {"name": "polynomial", "degree": 2, "c": 1}


def fractions(texts):
    return np.array([Fraction(text) for text in texts], dtype=object)


def optimal_corners(K, boxes, edge, sums):
    """Of min ½gᵀKg − Σ edge(i, sign gᵢ)·gᵢ, with each gᵢ in its box and given sums of groups."""
    roles = []
    for low, high in boxes:
        ends = [("at", end) for end in {low, 0, high} if np.isfinite(end)]
        roles.append(ends + [("free", np.sign(end)) for end in (low, high) if end])
    groups, totals = np.array([group for group, _ in sums], float), [total for _, total in sums]
    found = []
    for chosen in product(*roles):
        free = [i for i, (role, _) in enumerate(chosen) if role == "free"]
        g = np.array([0.0 if role == "free" else value for role, value in chosen])
        system = np.block(
            [[K[np.ix_(free, free)], groups[:, free].T], [groups[:, free], 0 * np.eye(len(sums))]]
        )
        edges = np.array([edge(i, chosen[i][1]) for i in free])
        right = np.append(edges - K[free] @ g, totals - groups @ g)
        g[free] = np.linalg.lstsq(system, right)[0][: len(free)]
        in_box = all(
            low - 1e-9 <= v <= high + 1e-9 for v, (low, high) in zip(g, boxes, strict=True)
        )
        if in_box and np.allclose(groups @ g, totals, atol=1e-9):
            found.append((g @ K @ g / 2 - sum(edge(i, np.sign(v)) * v for i, v in enumerate(g)), g))
    best = min(value for value, _ in found)
    return np.array([g for value, g in found if value <= best + 1e-10])


def least_cost_range(candidates, cost):
    least = min(map(cost, candidates))
    best = [float(each) for each in candidates if cost(each) == least]
    return min(best), max(best)


def classes(seed, count, dimension, gap=0):
    random = np.random.default_rng(seed)
    labels = np.array([1, -1, *random.choice([1, -1], count - 2)])
    points = random.integers(0, 3, (count, dimension))
    points[:, 0] += gap * (labels > 0)
    return points, labels


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("lesson", "dimension", "gap", "settings"),
    [
        ("max-margin", 2, 3, {}),
        ("soft-margin", 2, 1, {"C": 0.5}),
        ("soft-margin", 1, 1, {"C": 1 / 3, "positive_weight": 2}),
        ("kernel-svm", 1, 1, {"C": 2, "kernel": SQUARE}),
        ("kernel-svm", 2, 1, {"C": 0.1, "kernel": SQUARE}),
    ],
)
def test_a_classifier(lesson, dimension, gap, settings, seed):
    x, y = classes(seed, 5, dimension, gap)
    K = (x @ x.T + 1) ** 2 if "kernel" in settings else x @ x.T
    hard = "C" not in settings
    weights = np.where(y > 0, settings.get("positive_weight", 1), 1)
    C = weights * Fraction(settings.get("C", 10**6)).limit_denominator(10)
    boxes = [
        sorted([0, sign * (np.inf if hard else float(cap))]) for sign, cap in zip(y, C, strict=True)
    ]
    corners = optimal_corners(K, boxes, lambda i, _: y[i], [(np.ones(5), 0)]) * y

    result = kg.solve(lesson, x, y, **settings)
    assert result.status == ("solved" if corners[0] * y @ K @ (corners[0] * y) > 1e-12 else "flat")
    assert_allclose(
        result.alpha_range, np.column_stack([corners.min(0), corners.max(0)]), atol=1e-7
    )
    assert np.count_nonzero(result.alpha) == (corners > 1e-9).sum(axis=1).min()

    alpha, b = fractions(result.exact["alpha"]), Fraction(result.exact["b"])
    assert_allclose(result.alpha, alpha.astype(float), atol=1e-7)
    assert result.b == pytest.approx(float(b), abs=1e-7)
    scores = K.astype(object) @ (alpha * y)
    half_norm = scores @ (alpha * y) / 2

    def slack_cost(b):
        return C @ np.maximum(0, 1 - y * (scores + b))

    assert alpha @ y == 0 and all(alpha >= 0) and all(alpha <= C)
    assert half_norm + slack_cost(b) == alpha.sum() - half_norm
    assert_allclose(result.b_range, least_cost_range(y - scores, slack_cost), atol=1e-7)
    if half_norm:
        assert sympy.sympify(result.exact["width"]) ** 2 == 2 / half_norm


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("epsilon", [0, 0.5])
@pytest.mark.parametrize("lesson", ["svr", "kernel-svr"])
def test_a_tube(lesson, epsilon, seed):
    x, t = np.random.default_rng(seed).integers(0, 4, (2, 4))
    K = np.outer(x, x) if lesson == "svr" else (np.outer(x, x) + 1) ** 2
    corners = optimal_corners(
        K, [(-2, 2)] * 4, lambda i, side: t[i] - side * epsilon, [(np.ones(4), 0)]
    )
    settings, bias = (
        ({"method": "soft"}, "intercept") if lesson == "svr" else ({"kernel": SQUARE}, "b")
    )
    result = kg.solve(lesson, x, t, epsilon=epsilon, C=2, **settings)
    assert result.status == "solved"
    assert_allclose(result.beta_range, np.column_stack([corners.min(0), corners.max(0)]), atol=1e-7)

    beta, b, epsilon = (
        fractions(result.exact["beta"]),
        Fraction(result.exact[bias]),
        Fraction(epsilon),
    )
    assert_allclose(result.beta, beta.astype(float), atol=1e-7)
    assert getattr(result, bias) == pytest.approx(float(b), abs=1e-7)
    scores = K.astype(object) @ beta

    def slack_cost(b):
        return 2 * np.maximum(0, abs(t - scores - b) - epsilon).sum()

    assert beta.sum() == 0 and all(abs(beta) <= 2)
    assert scores @ beta + slack_cost(b) == beta @ t - epsilon * abs(beta).sum()
    kinks = [*(t - scores - epsilon), *(t - scores + epsilon)]
    assert_allclose(
        getattr(result, f"{bias}_range"), least_cost_range(kinks, slack_cost), atol=1e-7
    )


def assert_closest(points, labels, mu, exact):
    """No point of either reduced hull lies beyond c or d, along c − d."""
    weights = fractions(exact["weights"])
    c, d = fractions(exact["positive_point"]), fractions(exact["negative_point"])
    for label, own in ((1, c), (-1, d)):
        mix, members = weights[labels == label], points[labels == label]
        assert mix.sum() == 1 and all(mix >= 0) and all(mix <= mu) and all(mix @ members == own)
        facing = sorted(label * members @ (c - d))
        greedy = [min(mu, max(0, 1 - mu * rank)) for rank in range(len(facing))]
        assert np.dot(greedy, facing) == label * own @ (c - d)
    assert sympy.sympify(exact["distance"]) ** 2 == (c - d) @ (c - d)


def assert_agrees_with_the_floats(result):
    for name, texts in result.exact.items():
        if hasattr(result, name):
            numbers = np.vectorize(lambda text: float(sympy.sympify(text)))(texts)
            assert_allclose(getattr(result, name), numbers, atol=1e-6, err_msg=name)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mu", [Fraction(1), Fraction(2, 3), Fraction(1, 2)])
def test_closest_points(mu, seed):
    x, _ = classes(seed, 5, 2)
    y = np.array([1, 1, 1, -1, -1])
    x[:3, 0] += 3
    result = kg.solve("closest-points", x, y, mu=float(mu))
    assert result.status == "solved"
    assert_closest(x.astype(object), y, mu, result.exact)
    assert_agrees_with_the_floats(result)
    boxes = [sorted([0, sign * float(mu)]) for sign in y]
    corners = optimal_corners(x @ x.T, boxes, lambda i, _: 0, [(y > 0, 1), (y < 0, -1)]) * y
    assert_allclose(
        result.weights_range, np.column_stack([corners.min(0), corners.max(0)]), atol=1e-7
    )


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mu", [Fraction(1), Fraction(1, 2), Fraction(1, 3)])
def test_the_shift(mu, seed):
    x, t = np.random.default_rng(seed).integers(0, 4, (2, 5))
    result = kg.solve("epsilon-shift", x, t, epsilon=2, mu=float(mu))
    assert result.status == "solved"
    copies = np.column_stack([np.tile(x, 2), np.append(t + 2, t - 2)]).astype(object)
    assert_closest(copies, np.repeat([1, -1], 5), mu, result.exact)
    assert_agrees_with_the_floats(result)


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("rise", [-2, 1, 2])
def test_the_shift_of_points_on_one_line_slides_along_it(rise, count):
    steps = np.arange(count)
    result = kg.solve("epsilon-shift", 1 + 3 * steps, rise * steps, epsilon=2)
    assert result.status == "solved"
    assert Fraction(result.exact["slope"]) == Fraction(rise, 3)
    assert sympy.sympify(result.exact["distance"]) == 12 / sympy.sqrt(9 + rise**2)
    assert "one optimum of many" in result.message


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("lesson", "settings"),
    [
        ("max-margin", {"form": "unit"}),
        ("max-margin", {"through_origin": True}),
        ("soft-margin", {"slack": "squared", "C": 0.5}),
        ("kernel-svm", {"kernel": SQUARE, "held_out": True}),
        ("lift", {"map": "quadratic"}),
        ("first-classifier", {}),
        ("svr", {"method": "flattest", "epsilon": 1.5}),
    ],
)
def test_the_other_forms_agree_with_their_floats(lesson, settings, seed):
    x, y = classes(seed, 7, 2, gap=4)
    x[:, 0] -= 3 * (lesson != "lift")
    data = (x[:, 0], x[:, 0] + x[:, 1]) if lesson == "svr" else (x, y)
    result = kg.solve(lesson, *data, **settings)
    assert result.status == "solved"
    assert_agrees_with_the_floats(result)


def test_four_points_on_the_margins_get_three_support_vectors_in_any_lesson():
    x, y = [[0, 0], [0, 3], [2, 1], [2, 2], [4, 0]], [-1, -1, 1, 1, 1]
    for lesson, settings in (
        ("max-margin", {}),
        ("soft-margin", {"C": 10}),
        ("kernel-svm", {"kernel": "linear", "C": None}),
    ):
        result = kg.solve(lesson, x, y, **settings)
        assert result.exact["alpha"] == ["1/3", "1/6", "1/2", "0", "0"]
        assert "one optimum of many: points 1, 2, 3 and 4" in result.message
        assert "hold" not in result.message


def test_the_simple_optimum_is_the_one_with_the_fewest_points():
    result = kg.solve("max-margin", [[0, 0], [0, 1], [0, 2], [2, 1]], [-1, -1, -1, 1])
    assert result.exact["alpha"] == ["0", "1/2", "0", "1/2"]


def test_under_the_rbf_only_repeated_points_share_their_alpha():
    grid = [[x, y] for x in range(4) for y in range(4)]
    labels = [1 if x < 2 else -1 for x, _ in grid]
    wide = kg.solve("kernel-svm", grid, labels, gamma=0.01, C=None)
    assert wide.status == "solved" and not np.ptp(wide.alpha_range, axis=1).any()
    twice = kg.solve("kernel-svm", [[0, 0], [0, 0], [1, 0]], [1, 1, -1], C=None)
    assert_allclose(twice.alpha_range[:2], [[0, twice.alpha[2]]] * 2)
    assert twice.alpha[1] == 0


def test_ranges_that_rounding_would_spoil_are_left_out_and_alpha_still_gives_w():
    # An α of 10⁻⁴ makes w, beside points on one spot whose α are near 10⁶.
    X = np.array([[100, 0], [-100, -100], [100, 0], [0, -100], [100, 0]])
    y = np.array([1, -1, 1, -1, -1])
    result = kg.solve("soft-margin", X, y, C=1e6)
    assert result.status == "solved"
    assert_allclose((result.alpha * y) @ X, result.w, atol=1e-6)
    assert not hasattr(result, "alpha_range")


def test_no_tolerance_is_defined_twice():
    statements = ast.walk(ast.parse(inspect.getsource(tolerances)))
    names = [n.id for n in statements if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    assert sorted(names) == sorted(set(names))


def test_a_wrong_guess_proves_nothing():
    problem = MarginProblem(np.array([[0.0], [1], [3]]), np.array([-1, -1, 1]))
    assert exact_answer(problem, np.array([0, 0.5, 0.5])).b == -2
    assert exact_answer(problem, np.array([2 / 9, 0, 2 / 9])) is None


@pytest.mark.parametrize(
    ("count", "settings"),
    [
        (31, {"kernel": "linear"}),
        (6, {"kernel": "rbf"}),
        (6, {"kernel": "linear", "nu": 0.5}),
        # Indefinite by less than floats can tell, so only fractions see that there is no proof.
        (6, {"kernel": {"name": "formula", "formula": "x·z − (x·z)^2/10^20"}}),
    ],
)
def test_what_is_not_proved_is_left_out(count, settings):
    result = kg.solve("kernel-svm", *classes(0, count, 2, gap=3), **settings)
    assert result.status == "solved" and not hasattr(result, "exact")
    assert hasattr(result, "alpha_range") == (count <= 30)


@pytest.mark.parametrize("text", ["1/10", "1/3", "-22/7", "123456/1000", "1/99991", "3", "0"])
def test_a_float_is_the_fraction_that_was_typed(text):
    assert rational(float(Fraction(text))) == Fraction(text)


def test_a_long_decimal_is_not_rounded_to_a_near_fraction():
    assert rational(0.333333333) == Fraction(333333333, 10**9)
