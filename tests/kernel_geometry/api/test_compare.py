from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_blobs, make_moons
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC, LinearSVC, NuSVC

import kernel_geometry as kg

X, Y = make_moons(50, noise=0.25, random_state=3)
X, Y = X + [1, 2], 2 * Y - 1
SOFT = kg.solve("soft-margin", X, Y, C=2)
# On paper: w = (1, 0), b = −2, α = (½, ½, 0) and the optimum is ½.
HARD = kg.solve("max-margin", [[1, 0], [3, 0], [5, 1]], [-1, 1, 1])
AGES_AND_SALARIES = [[43, 40000], [31, 20000], [56, 60000], [46, 70000], [55, 80000]]
RAW = kg.solve(
    "kernel-svm", AGES_AND_SALARIES, [1, -1, -1, -1, 1], kernel="polynomial", degree=3, C=1
)


def rows(comparison):
    return {name: found.tolist() for name, found in comparison.violations.items()}


def test_answers_that_can_be_checked_on_paper():
    assert HARD.compare(w=[1, 0], b=-2).optimal
    assert HARD.compare(alpha=[0.5, 0.5, 0]).optimum == pytest.approx(0.5)
    shifted = HARD.compare(w=[1, 0], b=-2.5)
    assert (shifted.optimal, bool(shifted), list(shifted.slips)) == (False, False, ["b"])
    assert rows(shifted) == {"y f(x) ≥ 1": [1], "α > 0 ⇒ y f(x) = 1": [0]}
    tilted = HARD.compare(w=[1, 1], b=-2)
    assert (tilted.optimal, tilted.slips, rows(tilted)) == (False, {}, {})
    assert (tilted.objective, tilted.gap) == pytest.approx((1, 0.5))
    # α = (1, 1, 0) gives w = (2, 0), and a dual value of 2 − 2.
    assert HARD.compare(alpha=[1, 1, 0]).objective == pytest.approx(0)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize(
    ("settings", "model"),
    [
        ({"kernel": "linear", "C": 0.5}, SVC(kernel="linear", C=0.5)),
        ({"gamma": 2, "C": 10}, SVC(gamma=2, C=10)),
        ({"kernel": "polynomial", "degree": 3}, SVC(kernel="poly", gamma=1, coef0=1)),
        ({"positive_weight": 3}, SVC(gamma=1, class_weight={1: 3})),
        ({"nu": 0.4}, NuSVC(gamma=1, nu=0.4)),
    ],
)
def test_scikit_learn_is_optimal_on_the_same_problem(settings, model, seed):
    points, labels = make_moons(40, noise=0.3, random_state=seed)
    result = kg.solve("kernel-svm", points, labels, **settings)
    found = result.compare(model=model.fit(points, labels))
    assert (found.optimal, found.violations, found.slips) == (True, {}, {})
    own = result.compare(alpha=result.alpha, tolerance=1e-6)
    assert (own.optimal, own.optimum) == (True, pytest.approx(result.primal))


def test_a_model_fitted_on_a_frame_or_for_a_hard_margin_is_read():
    points, labels = make_blobs(30, centers=2, random_state=6)
    frame, names = pd.DataFrame(points, columns=["a", "b"]), np.where(labels, "cat", "dog")
    result = kg.solve("max-margin", frame, names)
    assert result.compare(model=SVC(kernel="linear", C=1e6).fit(frame, names)).optimal
    soft = result.compare(model=SVC(kernel="linear", C=0.001).fit(frame, names))
    assert list(soft.slips) == ["model-C"]


@pytest.mark.parametrize(
    ("answer", "slips"),
    [
        ({"w": SOFT.w, "b": -SOFT.b}, ["b-sign"]),
        ({"alpha": SOFT.alpha, "b": -SOFT.b}, ["b-sign"]),
        ({"w": -SOFT.w, "b": -SOFT.b}, ["classes-swapped"]),
        ({"w": SOFT.w / 3, "b": SOFT.b / 3}, ["scale"]),
        ({"w": SOFT.w * 2, "b": -SOFT.b * 2}, ["b-sign", "scale"]),
        ({"w": SOFT.w, "b": 0}, ["b"]),
        ({"alpha": SOFT.alpha / 2}, ["scale"]),
        ({"alpha": SOFT.alpha * Y}, ["alpha-times-y"]),
        ({"alpha": -SOFT.alpha * Y}, ["alpha-times-y"]),
        ({"alpha": -SOFT.alpha}, ["alpha-negative"]),
        ({"model": SVC(kernel="precomputed", C=2).fit((X @ X.T + 1) ** 2, Y)}, []),
        (
            {"model": SVC(kernel=lambda a, b: (a[:, None] * b).sum(2) ** 2, C=2).fit(X, Y)},
            ["model-kernel"],
        ),
        ({"model": NuSVC(kernel="linear", nu=0.8).fit(X, Y)}, ["model-nu"]),
        ({"alpha": SOFT.alpha * (Y > 0)}, ["alpha-sum"]),
        ({"alpha": kg.solve(SOFT, C=5).alpha}, ["alpha-above-C"]),
        ({"alpha": SOFT.alpha - 0.1}, ["alpha-negative"]),
        ({"alpha": np.zeros(50)}, ["alpha-zero"]),
        ({"w": [0, 0], "b": 0}, []),
        ({"w": SOFT.w + [0.5, 0], "b": SOFT.b}, []),
        ({"model": SVC(kernel="linear", C=0.2).fit(X, Y)}, ["model-C"]),
        ({"model": SVC(C=2).fit(X, Y)}, ["model-kernel"]),
        ({"model": SVC(kernel="linear", C=2, tol=1).fit(X, Y)}, ["model-tol"]),
        ({"model": SVC(kernel="linear", C=2, max_iter=3).fit(X, Y)}, ["model-tol"]),
        ({"model": SVC(kernel="linear", C=2).fit(X, Y, 1 + 4 * (X[:, 0] > 1))}, ["model-weights"]),
        ({"model": SVC(kernel="linear", C=2).fit(X, Y, np.full(50, 0.1))}, ["model-weights"]),
        ({"model": LinearSVC(C=2).fit(X, Y)}, ["model-loss"]),
        ({"model": LogisticRegression().fit(X, Y)}, ["model-loss"]),
    ],
)
def test_each_slip_is_named_and_no_other(answer, slips):
    found = SOFT.compare(**answer)
    assert (found.optimal, list(found.slips)) == (False, slips)
    assert all(sentence in found.message for sentence in found.slips.values())
    assert found.plotly().data


@pytest.mark.parametrize("C", [0.001, 0.1])
@pytest.mark.parametrize("seed", range(3))
def test_a_model_is_judged_by_its_own_function_though_its_alphas_are_optimal(C, seed):
    points, labels = make_moons(40, noise=0.3, random_state=seed)
    result, model = kg.solve("kernel-svm", points, labels, gamma=20, C=C), SVC(C=C)
    found = result.compare(model=model.fit(points, labels))
    assert (found.optimal, list(found.slips)) == (False, ["model-kernel"])
    differing = np.sum(model.predict(points) != result.predict(points))
    assert differing and f"another class to {differing} of the 40" in found.message
    assert 'It has gamma="scale", and this one is kernel="rbf", gamma=20.' in found.message


def test_a_polynomial_model_is_told_of_its_own_arguments():
    result = kg.solve("kernel-svm", X, Y, kernel="polynomial", degree=3)
    message = result.compare(model=SVC(kernel="poly").fit(X, Y)).message
    assert 'It has gamma="scale", coef0=0,' in message and "rbf" not in message
    assert 'kernel="poly", degree=3, gamma=1, coef0=1' in message


def test_an_alpha_that_cannot_give_f_is_withheld_with_the_remedy():
    with pytest.raises(AttributeError, match=r"alpha is withheld.*Standardise"):
        _ = RAW.alpha


@pytest.mark.parametrize(
    ("lesson", "settings"),
    [
        ("max-margin", {}),
        ("soft-margin", {"C": 1000, "positive_weight": 3}),
        ("soft-margin", {"nu": 0.5}),
        ("kernel-svm", {"kernel": "polynomial", "degree": 3, "C": 1}),
        ("kernel-svm", {"gamma": 0.01, "C": 1000}),
    ],
)
@pytest.mark.slow
def test_our_own_answer_is_optimal_in_any_units(lesson, settings):
    random, compared = np.random.default_rng(0), 0
    for units, origin in product([1, 1e-3, [10, 1e4]], [0, 50]):
        for _ in range(4):
            points = random.integers(0, 5, (5, 2)) * units + origin
            result = kg.solve(lesson, points, [1, 1, -1, -1, -1], **settings)
            if result.status == "solved" and not hasattr(result, "withheld"):
                assert result.compare(alpha=result.alpha, b=result.b).optimal, points
                compared += 1
    assert compared >= 5


def test_the_points_and_the_objective_are_those_of_a_count_by_hand():
    w, b = SOFT.w + [0.5, 0], SOFT.b
    found, margins = SOFT.compare(w=w, b=b), Y * (X @ w + b)
    assert found.objective == pytest.approx(w @ w / 2 + 2 * np.maximum(0, 1 - margins).sum())
    inside = np.flatnonzero((SOFT.alpha == 0) & (margins < 0.99))
    assert rows(found)["α = 0 ⇒ y f(x) ≥ 1"] == inside.tolist() != []
    loose = kg.solve(SOFT, C=5).alpha
    assert rows(SOFT.compare(alpha=loose))["α ≤ C"] == np.flatnonzero(loose > 2.02).tolist()


@pytest.mark.parametrize("nu", [0.52, 0.6, 0.72, 0.8])
def test_any_margin_that_nu_leaves_free_is_optimal(nu):
    result = kg.solve(SOFT, nu=nu)
    assert result.compare(model=NuSVC(kernel="linear", nu=nu, tol=1e-9).fit(X, Y)).optimal
    assert list(result.compare(w=3 * result.w, b=3 * result.b).slips) == ["scale"]
    assert kg.solve(result, C=5).C == 5


def test_the_origin_is_no_trouble_far_off_and_binds_where_it_is_asked_to():
    far = kg.solve("soft-margin", X + 1e6, Y, C=1000)
    assert far.compare(alpha=far.alpha, b=far.b).optimal
    assert far.compare(w=far.w, b=far.b + 1).slips == {"b": "w is right, but b is off by 1."}
    fixed = kg.solve(HARD, HARD.points - [1.5, 0], HARD.labels, through_origin=True)
    assert fixed.compare(w=[2, 0]).optimal
    model = SVC(kernel="linear", C=1e6).fit(fixed.points, fixed.labels)
    assert list(fixed.compare(model=model).slips) == ["b"]


def test_a_nearly_optimal_objective_does_not_pass_a_wrong_line():
    weak = kg.solve(SOFT, C=1e-5)
    found = weak.compare(w=weak.w[::-1], b=weak.b)
    assert found.gap < 0.01 * found.optimum
    assert not found.optimal


def test_both_boundaries_are_drawn_where_they_are():
    figure = SOFT.compare(w=[1, 1], b=-3).plotly("plane")
    for layer, w, b in (("your-boundary", [1, 1], -3), ("boundary", SOFT.w, SOFT.b)):
        at = np.vstack([np.c_[t.x, t.y] for t in figure.select_traces({"legendgroup": layer})])
        assert at @ w + b == pytest.approx(0, abs=1e-9)
    assert not list(SOFT.plotly().select_traces({"legendgroup": "your-boundary"}))


@pytest.mark.parametrize(
    ("result", "answer", "remedy"),
    [
        (SOFT, {}, "one answer at a time"),
        (SOFT, {"w": [1, 1]}, "Give b"),
        (SOFT, {"w": [1, 1, 1], "b": 0}, "3 entries, and needs 2"),
        (SOFT, {"w": [1, np.nan], "b": 0}, "NaN"),
        (SOFT, {"w": [[1, 2], [1]], "b": 0}, "real numbers"),
        (SOFT, {"model": SVC().fit(X, Y), "b": 0}, "one answer at a time"),
        (SOFT, {"alpha": [1, 1]}, "zeros included"),
        (SOFT, {"model": SVC()}, "must be a fitted"),
        (SOFT, {"model": make_pipeline(SVC()).fit(X, Y)}, "SVC inside"),
        (SOFT, {"model": SVC().fit(2 * X, Y)}, "other points"),
        (SOFT, {"model": SVC().fit(X, -Y)}, "other points or labels"),
        (kg.solve("kernel-svm", X, Y), {"w": [1, 1], "b": 0}, "Give alpha"),
        (kg.solve(SOFT, slack="squared"), {"w": [1, 1], "b": 0}, "slack='linear'"),
        (kg.solve("max-margin", X, Y), {"w": [1, 1], "b": 0}, "no optimum.*overlap"),
        (kg.solve(HARD, form="any"), {"w": [1, 0], "b": -2}, "form='canonical'"),
        (RAW, {"alpha": np.ones(5)}, "no α to compare with.*Standardise"),
        (kg.solve("losses"), {"w": [1, 1], "b": 0}, "Solve one of"),
    ],
)
def test_what_cannot_be_compared_names_its_remedy(result, answer, remedy):
    with pytest.raises(kg.InputError, match=remedy):
        result.compare(**answer)


def test_a_model_that_sorts_the_labels_the_other_way_is_judged_by_its_classes():
    points = np.random.RandomState(0).randn(30, 2)
    labels = np.where(points.sum(axis=1) > 0.3, "+1", "-1")
    model = SVC(kernel="linear", tol=1e-9).fit(points, labels)
    assert kg.solve("soft-margin", points, labels).compare(model=model).optimal
