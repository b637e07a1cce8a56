"""Small whole-number scenes, as a lecturer would work them on paper, against exact fractions."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog

from figures.text import plain
from pages import all_lessons
from teaching.answer import answer
from tests.fractions_oracle import exact, optimum

pytestmark = pytest.mark.slow

LESSONS = all_lessons()
SCENES = 100
ROLES = ["outside the margin", "on the margin", "inside the margin", "misclassified"]


def shown(lesson, points, labels=(), **settings):
    scene = LESSONS[lesson].scene(**settings)
    scene = replace(scene, points=np.array(points, float), labels=np.array(labels, np.int64))
    return answer(LESSONS[lesson], scene)


def scenes(seed):
    """3 to 7 points of a 5 × 5 grid, repeats allowed. Half are cut by a line, to be separable."""
    random = np.random.default_rng(seed)
    for index in range(SCENES):
        x = random.integers(0, 5, (random.integers(3, 8), 2)) - random.integers(0, 3)
        order = np.argsort(x @ random.normal(size=2)) if index % 2 else np.arange(len(x))
        yield x[order], np.where(np.arange(len(x)) < random.integers(1, len(x)), 1, -1), random


def assert_close(got, expected):
    np.testing.assert_allclose(got, np.array(expected, dtype=float), rtol=1e-9, atol=1e-9)


def assert_weights(got, expected):
    assert_close(got, expected)
    assert list(got > 0) == [weight > 1e-12 for weight in expected]


def roles(margins, y):
    """A point on the boundary goes to class +1."""
    right = [m > 0 or (m == 0 and label > 0) for m, label in zip(margins, y, strict=True)]
    pairs = zip(margins, right, strict=True)
    return [ROLES[0 if m > 1 else 1 if m == 1 else 2 if own else 3] for m, own in pairs]


def middle(kinks, positives):
    return sum(sorted(kinks)[positives - 1 : positives + 1]) / 2


def assert_classifier(view, x, y, C, squared_slack=False, through_origin=False, w=None):
    """Returns the exact w, margins and α."""
    values, dimension = view.values, x.shape[1]
    rows = y[:, None] * np.column_stack([x, np.full(len(x), not through_origin)])
    start = [*(values["w"] if w is None else w), values["b"]]
    cap, ridge = (np.inf, 1 / (2 * exact(C).item())) if squared_slack else (C, 0)
    norm = [1] * dimension + [0]
    z, alpha = optimum(norm, 0 * rows[0], rows, 1, cap, start, values["alpha"], ridge)
    w, b = z[:-1], z[-1]
    if not (squared_slack or through_origin):
        b = middle(y - exact(x) @ w, sum(y > 0))
    margins = y * (exact(x) @ w + b)
    assert view.status == ("solved" if any(w) else "flat")
    assert_close([values["b"], *values["decision"]], [b, *(y * margins)])
    assert_weights(values["alpha"], alpha)
    assert view.table["role"] == roles(margins, y)
    if any(w):
        assert_close(values["width"], 2 / float(w @ w) ** 0.5)
    return w, margins, alpha


@pytest.mark.parametrize("through_origin", [False, True])
def test_max_margin(through_origin):
    solved = 0
    for x, y, _ in scenes(1):
        view = shown("max-margin", x, y, through_origin=through_origin)
        if view.status == "overlap":
            weights = view.table["weight $u$"]  # The table has nine decimals.
            np.testing.assert_allclose((weights * y) @ x, 0, atol=2e-8)
            assert weights.sum() == pytest.approx(1 if through_origin else 2)
            continue
        w, margins, alpha = assert_classifier(view, x, y, np.inf, through_origin=through_origin)
        assert_close(view.values["w"], w)
        unit = shown("max-margin", x, y, through_origin=through_origin, form="unit")
        assert_close(unit.values["decision"] * float(w @ w) ** 0.5, y * margins)
        assert_close((unit.values["alpha"] * y) @ x, w / sum(alpha))
        assert unit.table["role"] == roles(margins, y)
        solved += 1
    assert solved > SCENES / 5


@pytest.mark.parametrize("slack", ["linear", "squared"])
@pytest.mark.parametrize("prices", [(0.25, 0.5, 1, 2), (0.001, 0.1, 10, 1000)], ids=str)
def test_soft_margin(slack, prices):
    for x, y, random in scenes(2):
        C = float(random.choice(prices))
        view = shown("soft-margin", x, y, C=C, slack=slack)
        w, margins, _ = assert_classifier(view, x, y, C, squared_slack=slack == "squared")
        xi = np.maximum(0, 1 - margins)
        objective = w @ w / 2 + exact(C) * sum(xi if slack == "linear" else xi**2)
        assert_close([*view.values["w"], view.values["objective"]], [*w, objective])
        assert_close(view.table["slack $ξ$"], xi)


@pytest.mark.parametrize("slack", ["linear", "squared"])
def test_soft_margin_under_the_plain_norm(slack):
    """Its optimum has square roots, so its optimality conditions are checked in floats."""
    for x, y, random in scenes(3):
        C = float(random.choice([0.1, 0.25, 0.5, 1, 2, 10]))
        view = shown("soft-margin", x, y, C=C, slack=slack, norm="plain")
        w, alpha = view.values["w"], view.values["alpha"]
        assert view.status == ("solved" if w.any() else "flat")
        margins, pull = y * (x @ w + view.values["b"]), (alpha * y) @ x
        assert_close(alpha @ y, 0)
        if w.any():
            assert_close(pull, w / np.linalg.norm(w))
        assert np.linalg.norm(pull) <= 1 + 1e-9
        if slack == "squared":
            assert_weights(alpha, 2 * C * np.maximum(0, 1 - margins))
        else:
            assert_close(alpha, np.clip(alpha + 1 - margins, 0, C))
        assert view.table["role"] == roles(np.round(margins, 10), y)


def exact_hulls(x, y, mu, weights):
    """The exact weights near these, and c and d."""
    w, rank = (weights * y) @ x, int(np.ceil(1 / mu - 1e-9)) - 1
    edges = np.sort(x[y > 0] @ w)[rank], np.sort(x[y < 0] @ w)[::-1][rank]
    rows = y[:, None] * np.column_stack([x, -1 * (y > 0), -1 * (y < 0)])
    _, u = optimum([1, 1, 0, 0], [0, 0, -1, 1], rows, 0, mu, [*w, *edges], weights)
    return u, u[y > 0] @ exact(x[y > 0]), u[y < 0] @ exact(x[y < 0])


@pytest.mark.parametrize("mu", [1, 0.75, 0.5, 0.4])
def test_closest_points(mu):
    for x, y, _ in scenes(4):
        view = shown("closest-points", x, y, mu=mu)
        if mu * min(sum(y > 0), sum(y < 0)) < 1:
            assert view.status == "empty"
            continue
        values = view.values
        u, c, d = exact_hulls(x, y, mu, values["weights"])
        assert view.status == ("solved" if any(c - d) else "overlap")
        assert_weights(values["weights"], u)
        distance = float((c - d) @ (c - d)) ** 0.5
        assert_close([*values["positive_point"], *values["negative_point"]], [*c, *d])
        assert_close(values["distance"], distance)
        if distance:
            scores, rank = exact(x) @ (c - d), int(np.ceil(1 / mu)) - 1
            upper, lower = sorted(scores[y > 0])[rank], sorted(scores[y < 0])[::-1][rank]
            band = np.array([*(c - d), -(upper + lower) / 2, upper - lower]) / distance
            assert_close([*values["w"], values["b"], values["width"]], band)
            assert view.table["role"] == roles(
                y * (2 * scores - upper - lower) / (upper - lower), y
            )


def thinnest(points):
    x, t = exact(points).T
    slopes = [
        (t[i] - t[j]) / (x[i] - x[j]) for i, j in combinations(range(len(x)), 2) if x[i] != x[j]
    ]
    return min(np.ptp(t - a * x) for a in [0, *slopes]) / Fraction(2)


def assert_tube(view, points, epsilon, a, b, middle=None):
    """`middle` is the tube's own intercept, if the line does not run along its middle."""
    x, t = exact(points).T
    assert view.status == "solved"
    got = [view.values[name] for name in ("slope", "intercept", "epsilon_min")]
    assert_close([*got, *view.values["fitted"]], [a, b, thinnest(points), *(a * x + b)])
    assert (view.values["slope"] == 0) == (a == 0)
    places = ["on its edge", "outside the tube", "inside the tube"]
    excess = abs(t - a * x - (b if middle is None else middle)) - epsilon
    assert view.table["role"] == [places[int(e > 0) - int(e < 0)] for e in excess]


@pytest.mark.parametrize("method", ["flattest", "soft"])
def test_tubes(method):
    for points, _, random in scenes(5):
        epsilon = float(random.choice([0, 0.5, 1, 1.5] if method == "soft" else [1, 1.25, 1.5]))
        C = float(random.choice([0.01, 0.25, 0.5, 1, 100]))
        view = shown("svr", points, method=method, epsilon=epsilon, C=C)
        if method == "flattest" and epsilon < thinnest(points):
            assert view.status == "overlap"
            continue
        y, (x, t) = np.repeat([1, -1], len(points)), np.tile(points.T, 2)
        beta, start = view.values["beta"], [view.values["slope"], view.values["intercept"]]
        rows, cap = np.column_stack([y * x, y]), C if method == "soft" else np.inf
        guess = np.maximum(0, y * np.tile(beta, 2))
        (a, _), alpha = optimum([1, 0], [0, 0], rows, y * t - epsilon, cap, start, guess)
        b = middle(exact(t - y * epsilon) - a * exact(x), len(points))
        assert_tube(view, points, exact(epsilon), a, b)
        assert_weights(np.abs(beta), abs(np.subtract(*np.split(alpha, 2))))


@pytest.mark.parametrize("mu", [1, 0.5, 0.4])
def test_the_shift(mu):
    for points, _, random in scenes(6):
        epsilon = float(random.choice([1, 1.5, 2]))
        view = shown("svr", points, method="shift", epsilon=epsilon, mu=mu)
        if view.status == "overlap":
            assert epsilon <= thinnest(points)
            continue
        y = np.repeat([1, -1], len(points))
        both = np.vstack([points, points]) + np.outer(y, [0, epsilon])
        weights = np.concatenate([view.table["weight in $c$"], view.table["weight in $d$"]])
        u, c, d = exact_hulls(both, y, mu, weights)
        a = -(c - d)[0] / (c - d)[1]
        # The edges of the thinner tube pass through the errors that are 1/μ-th from each end.
        errors = sorted(exact(points) @ [-a, 1])
        ranks = {1: [0, 0], 0.5: [1, 2], 0.4: [2, 2]}[mu]
        low, high = (sum(side[k] for k in ranks) / 2 for side in (errors, errors[::-1]))
        b = (c + d) @ [-a, 1] / 2
        if view.values["matching_epsilon"] >= 0:
            assert_tube(view, points, (high - low) / 2, a, b, (high + low) / 2)
        else:
            assert high <= low and "role" not in view.table
        assert_close([view.values["slope"], view.values["intercept"]], [a, b])
        assert_weights(weights, u)
        assert_close(view.values["distance"], float((c - d) @ (c - d)) ** 0.5)


def least_slack(x, y):
    """min Σξ over all planes, from the vertex that SciPy finds. It is 0 or else 2/μ_touch."""
    rows = y[:, None] * np.column_stack([x, np.ones(len(x))])
    found = linprog(-np.ones(len(x)), A_eq=rows.T, b_eq=0 * rows[0], bounds=(0, 1))
    return sum(optimum(0 * rows[0], 0 * rows[0], rows, 1, 1, -found.eqlin.marginals, found.x)[1])


def test_the_touching_cap():
    for x, y, _ in scenes(9):
        touch, slack = shown("closest-points", x, y).values["mu_touch"], least_slack(x, y)
        assert touch == (pytest.approx(2 / slack, rel=1e-9) if slack else None)


def test_a_tube_through_its_kernel():
    for points, _, random in scenes(10):
        settings = {
            "epsilon": float(random.choice([0, 0.5, 1])),
            "C": float(random.choice([0.5, 1])),
        }
        view = shown("kernel-svr", points, kernel={"name": "linear"}, **settings)
        line = shown("svr", points, method="soft", **settings)
        assert_close(view.values["fitted"], line.values["fitted"])
        assert view.table["role"] == line.table["role"]


@pytest.mark.parametrize("C", [0.25, 1, None])
def test_a_lift_and_its_kernel(C):
    for x, y, _ in scenes(7):
        lifted = np.column_stack([x, x[:, 0] * x[:, 1]])
        view = shown("lift", x, y, map="product", C=C)
        if C is None and least_slack(lifted, y):
            assert view.status == "overlap"
        else:
            assert_close(view.values["w"], assert_classifier(view, lifted, y, C or np.inf)[0])
        # (x·z)² has the features x₁², x₂² and √2·x₁x₂, which is x₁x₂ twice over.
        squares = np.column_stack([x**2, lifted[:, 2], lifted[:, 2]])
        view = shown("kernel-svm", x, y, kernel={"name": "polynomial", "degree": 2, "c": 0}, C=C)
        if C is None and least_slack(squares, y):
            assert view.status == "overlap"
        else:
            assert_classifier(view, squares, y, C or np.inf, w=(view.values["alpha"] * y) @ squares)


def test_four_examples_on_paper():
    soft = shown("soft-margin", [[2, 0], [1, 1], [0, 3]], [1, -1, -1], C=1)
    assert soft.table["role"][:2] == ["on the margin"] * 2
    assert not soft.table["slack $ξ$"].any()
    hard = shown("max-margin", [[3, 0], [0, 0], [0, 2]], [1, -1, -1])
    assert hard.table["role"] == ["on the margin"] * 3
    assert hard.values["w"][1] == hard.values["alpha"][2] == 0
    points = [[-2, 0], [-2, 2], [1, 1], [3, 0], [3, 2], [0, 1], [2, -1]]
    pair = shown("closest-points", points, [1, 1, 1, -1, -1, -1, -1], mu=0.5)
    assert dict(pair.readouts)["$d$"] == "(1, 0)"
    assert (
        shown("svr", [[-3, -1], [-3, 0], [2, -1]], method="shift", epsilon=1).values["slope"] == 0
    )


@pytest.mark.parametrize(
    ("points", "labels", "settings"),
    [
        ([[0, 2], [1, 1], [1, 1], [0, 0], [-1, -2], [1, -2]], [1, 1, -1, -1, -1, -1], {"C": 1000}),
        (
            [[2, 1], [-1, 0], [1, -1], [1, -2], [1, -2], [-2, -1], [0, -2]],
            [1, 1, -1, -1, -1, -1, -1],
            {"C": 0.5, "norm": "plain"},
        ),
    ],
)
def test_a_point_on_the_line_is_not_misclassified(points, labels, settings):
    view = shown("soft-margin", points, labels, **settings)
    assert view.values["w"][0] == view.values["decision"][1] == 0
    assert view.table["role"][1] == "inside the margin"


def advised(view, before):
    return float(re.search(before + r" ([\d.]*\d)", plain(view.message))[1])


@pytest.mark.parametrize("size", [3, 6, 7, 9])
def test_the_least_cap_that_is_advised_can_be_typed(size):
    points = [[i, i % 2 + 5 * (i >= size)] for i in range(2 * size)]
    for lesson, data, settings in (
        ("closest-points", (points, np.repeat([1, -1], size)), {}),
        ("svr", (points[:size],), {"method": "shift"}),
    ):
        mu = advised(shown(lesson, *data, mu=0.01, **settings), "Raise μ to")
        assert 1 / size <= mu < 1.01 / size
        assert shown(lesson, *data, mu=mu, **settings).status == "solved"


def test_the_least_epsilon_can_be_typed_and_its_mark_gives_a_tube():
    for points, _, _ in scenes(8):
        if (least := thinnest(points)) == 0:
            continue
        view = shown("svr", points, method="flattest", epsilon=0)
        typed, ((mark, _),) = advised(view, "ε_min ="), view.scales["epsilon"].marks
        assert float(dict(view.readouts)["$ε_{min}$"]) == typed == pytest.approx(least, rel=1e-3)
        for epsilon in (typed, mark):
            assert shown("svr", points, method="flattest", epsilon=epsilon).status == "solved"
        touching = shown("svr", points, method="shift", epsilon=mark)
        assert touching.status == "overlap"
        assert {"fit", "tube"} <= {drawn.role.name for drawn in touching.panels[0].marks}
        line = points @ [-touching.values["slope"], 1] - touching.values["intercept"]
        assert_close(np.abs(line).max(), least)


def test_with_no_line_d_is_the_closest_point_and_not_the_centroid():
    view = shown(
        "soft-margin", [[0, 0], [2, 0], [5, 3], [5, -1]], [1, -1, -1, -1], C=0.01, norm="plain"
    )
    assert view.status == "flat"
    assert_weights(view.table["weight $u$"], [1, 1, 0, 0])
    assert "passes 0.5" in view.message
