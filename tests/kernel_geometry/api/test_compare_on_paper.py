"""Verdicts against paper and pencil, scikit-learn and brute force."""

from fractions import Fraction

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.svm import SVC, SVR

import kernel_geometry as kg
from solvers.exact.gram import ExactGram, TooManyDigits, exact_points

# On paper: w = (2/5, 4/5), b = −11/5 and α = (2/5, 0, 2/5).
HARD = kg.solve("max-margin", [[1, 1], [0, 0], [2, 3]], [-1, -1, 1])
# Four points on the margins of x₁ = 1, so α is not unique.
SQUARE = kg.solve("max-margin", [[0, 0], [0, 1], [2, 0], [2, 1]], [-1, -1, 1, 1])
# c = (2, 1), and d = (0, 1) lies a third of the way up an edge.
HULLS = kg.solve("closest-points", [[0, 0], [0, 3], [2, 1], [4, 0]], [-1, -1, 1, 1])
ROWS = [[0, 0], [1, 2], [2, 2], [3, 5]]
# On paper: the flattest tube of ε = 1 is t = x + 1.
TUBE = kg.solve("svr", ROWS, method="flattest", epsilon=1)
SHIFT = kg.solve("epsilon-shift", [[0, 0], [2, 2]], epsilon=2)


def rows(comparison):
    return {name: found.tolist() for name, found in comparison.violations.items()}


@pytest.mark.parametrize(
    "answer",
    [
        {"w": ["2/5", "4/5"], "b": "-11/5"},
        {"w": "(2/5, 4/5)", "b": -2.2},
        {"w": [Fraction(2, 5), 0.8], "b": "-√121/5"},
        {"alpha": "2/5 0 2/5"},
        {"w": "0,4; 0,8", "alpha": [0.4, 0, 0.4]},
        {"equation": "x2 = 11/4 - x1/2"},
        {"equation": "22 - 4x - 8y = 0"},
        {"equation": "f(x) = 0.4 x1 + 0.8 x2 - 2.2"},
        {"w": "2/5, 4/5", "b": "-11/5", "alpha": "2/5, 0, 2/5", "equation": "2x1 + 4x2 = 11"},
    ],
)
def test_the_optimum_is_exact_however_it_is_written(answer):
    found = HARD.compare(**answer)
    assert (found.optimal, found.exact, found.slips, rows(found)) == (True, True, {}, {})
    assert [*found.numbers["w"], found.numbers["b"]] == pytest.approx([0.4, 0.8, -2.2])


@pytest.mark.parametrize("b", ["-2.2000000000001", -2.201])
def test_a_rounded_answer_is_right_only_to_the_tolerance(b):
    found = HARD.compare(w="2/5, 4/5", b=b)
    assert (found.optimal, found.exact) == (True, False)
    assert found.message.startswith("Optimal, within 1%.")
    assert "within 5%" in HARD.compare(w="2/5, 4/5", b=-2.23).message


@pytest.mark.parametrize(
    ("w", "b", "slips", "said"),
    [
        ("2, 4", "-11", ["scale"], "Divide w and b by 5."),
        ("1/5, 2/5", "-11/10", ["scale"], "Multiply w and b by 2."),
        ("1/√5, 2/√5", "-11/(2√5)", ["scale"], "You have ‖w‖ = 1"),
        ("1/√5, 2/√5", "-11/(2√5)", ["scale"], "Divide w and b by √5/2."),
        ("-2/5, -4/5", "11/5", ["classes-swapped"], "with the other sign"),
        ("-2, -4", "11", ["classes-swapped", "scale"], "Multiply w and b by −1."),
    ],
)
def test_the_right_line_at_another_scale_is_called_that(w, b, slips, said):
    found = HARD.compare(w=w, b=b)
    assert (found.optimal, list(found.slips)) == (False, slips)
    assert found.message.startswith("The right line") and said in found.message


def test_each_point_gets_the_numbers_of_a_count_by_hand():
    numbers = kg.solve("soft-margin", HARD.points, HARD.labels, C=2).compare(w="3/5, 4/5", b=-2)
    assert numbers.objective == pytest.approx(1 / 2 + 2 * 0.4)
    for name in ("functional_margin", "geometric_margin"):
        assert numbers.numbers[name] == pytest.approx([0.6, 2, 1.6])
    assert numbers.numbers["slack"] == pytest.approx([0.4, 0, 0])


def test_parts_that_contradict_each_other_are_told_apart():
    found = HARD.compare(w="2/5, 4/5", b="-11/5", alpha="0, 1/5, 1/5")
    assert not found.optimal and "contradiction" in found.slips
    assert "Your w and b are right. The rest is about your α." in found.message
    assert "contradiction" in HARD.compare(w="2/5, 4/5", b="-11/5", equation="x2 = 2").slips
    assert "contradiction" not in HARD.compare(w="0, 1", b=-2, equation="4 = 2 x2").slips
    assert "contradiction" not in HARD.compare(w="1, 2", alpha="1, 0, 1").slips


@pytest.mark.parametrize("alpha", ["1/2, 0, 1/2, 0", "0, 1/2, 0, 1/2", "1/6, 1/3, 1/6, 1/3"])
def test_any_optimal_alpha_is_right(alpha):
    assert SQUARE.compare(alpha=alpha).exact
    assert not SQUARE.compare(alpha="1/2, 0, 0, 1/2").optimal


@pytest.mark.parametrize(("b", "right"), [("-1", 1), ("0", 1), ("1/2", 1), ("3/5", 0), ("-1.1", 0)])
def test_any_optimal_b_is_right(b, right):
    # Both α are at C, so w = 1/2, and any b from −1 to 1/2 keeps both points in the margin.
    free = kg.solve("soft-margin", [[0], [1]], [-1, 1], C=0.5)
    assert free.compare(w="1/2", b=b).exact == right


@pytest.mark.parametrize("seed", range(6))
def test_a_line_gets_the_scale_with_the_best_objective(seed):
    random = np.random.default_rng(seed)
    points, labels = random.integers(0, 6, (9, 2)), np.resize([1, -1], 9)
    points[labels > 0] += 2
    (u, v), b = random.integers(1, 5, 2) * random.choice([1, -1]), random.integers(-20, 20)
    result = kg.solve("soft-margin", points, labels, C=0.5)
    scales = np.linspace(-2, 2, 400_001)[:, None]
    slack = np.maximum(0, 1 - scales * labels * (points @ [u, v] + b)).sum(axis=1)
    least = (scales[:, 0] ** 2 * (u * u + v * v) / 2 + slack / 2).min()
    found = result.compare(equation=f"{u} x1 + ({v}) x2 + ({b}) = 0")
    if least == 4.5:  # That of f = 0.
        assert np.isnan(found.objective) and "At no scale" in found.message
    else:
        assert least - 1e-3 <= found.objective <= least + 1e-12

    model = SVC(kernel="linear", C=0.5, tol=1e-9).fit(points, labels)
    (u, v), b = -3 * model.coef_[0], -3 * model.intercept_[0]
    assert result.compare(equation=f"{u:.8f} x1 + ({v:.8f}) x2 + ({b:.8f}) = 0").optimal


def test_a_threshold_and_a_lift():
    apart = kg.solve("max-margin", [1, 2, 4], [-1, -1, 1])
    assert apart.compare(equation="x = 3").exact and apart.compare(w=1, b=-3).exact
    assert rows(apart.compare(equation="x = 3/2")) == {"y f(x) > 0": [1]}
    # f(x) = x²/2 − 1 is ±1 at these points.
    lifted = kg.solve("lift", [-2, 0, 2], [1, -1, 1])
    assert lifted.compare(w="0, 1/2", b=-1, alpha="1/16, 1/8, 1/16").exact
    assert list(lifted.compare(w="0, 1", b=-2).slips) == ["scale"]


@pytest.mark.parametrize(
    ("answer", "slips"),
    [
        ({"weights": "2/3, 1/3, 1, 0"}, None),
        ({"c": "2, 1", "d": [0, 1]}, None),
        ({"equation": "x1 = 1", "c": "2, 1", "d": "0, 1"}, None),
        ({"w": "3, 0", "b": -3}, None),
        ({"weights": "1, 0, 1, 0"}, []),
        ({"weights": "1, 1, 1, 0"}, ["d-sum"]),
        ({"c": "0, 1", "d": "2, 1"}, ["classes-swapped"]),
        ({"c": "2, 2", "d": "0, 2"}, ["c-outside"]),
        ({"equation": "x1 = 1/2"}, ["offset"]),
        ({"equation": "x2 = 5 x1 - 4"}, []),
    ],
)
def test_closest_points(answer, slips):
    found = HULLS.compare(**answer)
    assert (found.optimal, found.exact) == (slips is None,) * 2
    assert (list(found.slips), found.optimum) == (slips or [], 2)


def test_reduced_hulls_keep_their_cap_and_take_either_line():
    points = [[0, 0], [-1, 0], [-2, 0], [4, 0], [8, 0], [9, 0]]
    reduced = kg.solve("closest-points", points, [-1, -1, -1, 1, 1, 1], mu=0.75)
    assert reduced.compare(weights="3/4, 1/4, 0, 3/4, 1/4, 0").exact
    assert rows(reduced.compare(weights="1, 0, 0, 3/4, 1/4, 0")) == {"u ≤ μ": [0]}
    # c = 5 and d = −1/4, while the band's edges lie at 8 and −1.
    lines = "x1 = 19/8", "x1 = 7/2", "x1 = 3"
    assert [reduced.compare(equation=line).exact for line in lines] == [True, True, False]


def test_a_tube_on_paper():
    for answer in ({"equation": "t = x + 1"}, {"slope": 1, "intercept": 1}, {"w": 1, "b": "1"}):
        assert TUBE.compare(**answer).exact
    assert TUBE.compare(beta="-1/3, 0, 0, 1/3", equation="2y - 2x = 2").exact
    assert list(TUBE.compare(beta="1/3, 0, 0, -1/3").slips) == ["beta-sign"]
    high = TUBE.compare(equation="x + 2")
    assert high.slips == {"b": "The slope is right, but b is off by 1."}
    assert rows(high)["|t − f(x)| ≤ ε"] == [0, 2]
    assert high.numbers["error"].tolist() == [-2, -1, -2, 0]
    assert high.numbers["slack"].tolist() == [1, 0, 1, 0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_scikit_learns_tube_is_optimal_and_another_is_not(kernel, seed):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 4, (15, 1))
    t = np.sin(x[:, 0]) + x[:, 0] / 2 + random.normal(0, 0.3, 15)
    settings = {"method": "soft"} if kernel == "linear" else {"kernel": "rbf", "gamma": 1}
    lesson = "svr" if kernel == "linear" else "kernel-svr"
    result = kg.solve(lesson, np.c_[x, t], C=2, epsilon=0.2, **settings)
    for epsilon in (0.2, 0.6):
        model, beta = SVR(kernel=kernel, gamma=1, C=2, epsilon=epsilon, tol=1e-9), np.zeros(15)
        model.fit(x, t)
        beta[model.support_] = model.dual_coef_[0]
        found = result.compare(beta=beta, b=model.intercept_)
        assert found.optimal == (epsilon == 0.2)
        assert found.numbers["fitted"] == pytest.approx(model.predict(x), abs=1e-5)
        assert found.optimum == pytest.approx(result.primal, rel=1e-5)


def test_the_shift():
    # Up runs from (0, 2) to (2, 4) and Down from (0, −2) to (2, 0): c = (0, 2) and d = (2, 0).
    assert SHIFT.compare(equation="t = x").exact
    assert SHIFT.compare(weights="1, 0, 0, 1", c="0, 2", d="2, 0").exact
    assert list(SHIFT.compare(slope=1, intercept="1/2").slips) == ["b"]
    assert SHIFT.compare(weights="0, 1, 0, 1").objective == 4


@pytest.mark.parametrize(
    ("result", "answer", "remedy"),
    [
        (HARD, {"w": "1/0, 1", "b": 0}, "In w"),
        (HARD, {"w": "10^40, 1", "b": 0}, "size"),
        (HARD, {"w": ["1 2", 1], "b": 0}, "more than one number"),
        (HARD, {"equation": "x2 = x1^2"}, "not linear"),
        (HARD, {"equation": "1 = 2"}, "no boundary"),
        (HARD, {"equation": 3}, "is a text"),
        (HARD, {"b": 3}, "Give w too"),
        (HARD, {"c": [1, 1], "d": [0, 0]}, "two hulls"),
        (HULLS, {"c": [1, 1]}, "Give d too"),
        (TUBE, {"equation": "x = 3"}, "function of x"),
        (TUBE, {"w": 1, "slope": 1}, "another name"),
        (TUBE, {"model": SVR()}, "A model can be checked in"),
        (SHIFT, {"weights": [1, 0]}, "of Up, and then of Down"),
    ],
)
def test_what_cannot_be_read_names_its_remedy(result, answer, remedy):
    with pytest.raises(kg.InputError, match=remedy):
        result.compare(**answer)


def test_the_mean_of_a_gaussian_process():
    # K + I = [[2, 2], [2, 5]], and α = (1/6, 1/3) solves it for t = (1, 2).
    process = kg.solve("gaussian-process", [[1, 1], [2, 2]], kernel="linear", noise_variance=1)
    assert process.compare(alpha="1/6, 1/3").exact
    assert rows(process.compare(alpha="1/2, 0")) == {"t − f(x) = s²α": [1]}
    curved = kg.solve("gaussian-process", ROWS, gamma=1, noise_variance=0.5)
    model = KernelRidge(alpha=0.5, kernel="rbf", gamma=1).fit(curved.points[:, :1], [0, 2, 2, 5])
    found = curved.compare(alpha=model.dual_coef_)
    assert (found.optimal, found.exact, found.gap) == (True, False, pytest.approx(0, abs=1e-9))


def test_a_right_w_is_not_blamed_for_the_b_of_a_wrong_alpha():
    result = kg.solve("max-margin", [[1, 1], [2, 3], [0, 0]], [-1, 1, -1])
    comparison = result.compare(w="2/5, 4/5", alpha="2/5, 1/5, 0")
    assert not comparison.optimal
    assert set(comparison.slips) == {"alpha-sum", "contradiction"}


def test_a_kernel_that_divides_is_checked_in_floats_where_its_fractions_would_be_vast():
    X = np.random.default_rng(0).normal(size=(12, 2))
    kernel = {"name": "formula", "formula": "1/(1 + |x - z|^2)^4"}
    result = kg.solve("kernel-svm", X[:8], [1, -1] * 4, kernel=kernel, C=0.01)
    with pytest.raises(TooManyDigits):
        ExactGram(exact_points(X), result._view.optimisation.problem.kernel).matrix()
    comparison = result.compare(alpha=result.alpha)
    assert (result.status, comparison.optimal, comparison.exact) == ("solved", True, False)
    assert "more than 7 digits" in str(result.worked_solution)


def test_on_a_steep_slope_a_line_that_ignores_the_tube_is_not_optimal():
    result = kg.solve("svr", [0, 1, 2], [0, 50, 100], epsilon=0.25)
    assert result.compare(w="199/4", b="1/4").exact
    assert not result.compare(w=50, b=0).optimal
