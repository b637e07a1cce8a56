"""Worked solutions of seeded whole-number scenes: each printed line holds, at the true optimum."""

import os
import re

import cvxpy as cp
import numpy as np
import pytest
from scipy.optimize import linprog

import kernel_geometry as kg
from teaching.worked.steps import Equation, Matrix, Table
from tests.printed_maths import holds, statements, value_of

SCENES = int(os.environ.get("WORKED_SCENES", 9))
"""Of each kind. Set more for a longer search."""
SQUARE = {"name": "polynomial", "degree": 2, "c": 1}
ROOT_2 = np.sqrt(2)


def squared_kernel(x, z):
    return (np.dot(x, z) + 1) ** 2


def identity(x):
    return x


# The lesson, its dimension, its settings, and its map or else its kernel.
MARGINS = {
    "hard": ("max-margin", 2, {}, identity),
    "on a line": ("max-margin", 1, {}, identity),
    "through the origin": ("max-margin", 2, {"through_origin": True}, identity),
    "soft": ("soft-margin", 2, {"C": 1}, identity),
    "softer": ("soft-margin", 2, {"C": 0.1}, identity),
    "soft on a line": ("soft-margin", 1, {"C": 0.5}, identity),
    "weighted": ("soft-margin", 2, {"C": 0.5, "positive_weight": 2}, identity),
    "parabola": ("lift", 1, {"map": "paraboloid", "C": None}, lambda x: np.array([x, x**2])),
    "cone": (
        "lift",
        2,
        {"map": "quadratic", "C": 1},
        lambda x: np.array([x[0] ** 2, ROOT_2 * x[0] * x[1], x[1] ** 2]),
    ),
    "typed map": (
        "lift",
        2,
        {"formula": "|x1| + x2, x2^2", "C": 2},
        lambda x: np.array([abs(x[0]) + x[1], x[1] ** 2]),
    ),
    "polynomial": ("kernel-svm", 2, {"kernel": SQUARE, "C": None}, squared_kernel),
    "polynomial on a line": ("kernel-svm", 1, {"kernel": SQUARE, "C": 0.25}, squared_kernel),
    "linear kernel": (
        "kernel-svm",
        2,
        {"kernel": {"name": "linear", "c": 1}, "C": 0.5},
        lambda x, z: np.dot(x, z) + 1,
    ),
}


def scenes(dimension):
    """On so small a grid, ties and repeated or collinear points are common."""
    for seed in range(SCENES):
        random = np.random.default_rng(seed)
        count = random.integers(2, 8)
        y = random.permutation([1, -1, *random.choice([1, -1], count - 2)])
        X = random.integers(-2, 3, (count, dimension))
        yield (X + (seed % 3) * np.outer(y, [1, 0][:dimension])).astype(float), y, random


def numbered(letter, values):
    return {f"{letter}_{row}": value for row, value in enumerate(values, 1)}


def parts_of(worked, kind):
    return [part for step in worked.steps for part in step.parts if isinstance(part, kind)]


def column(worked, heading):
    (table,) = parts_of(worked, Table)
    cells = [row[table.header.index(heading)].strip("$") for row in table.rows]
    assert all(holds(cell, {}) for cell in cells)
    return np.array([value_of(re.split(" [<>] ", cell)[0]) for cell in cells])


def assert_every_line_holds(worked, names, curves):
    """`curves` has, by a word of their lead, the functions whose zeros some equations describe."""
    for line in parts_of(worked, Equation):
        curve = next((f for word, f in curves.items() if word in line.lead), None)
        if curve:
            assert_describes(line.maths, curve, names)
        elif not re.search("minimise|subject to", line.lead):
            for statement in statements(line.maths):
                assert "_j" in statement or holds(statement, names), f"{statement}\n{worked}"
    assert_subtractions_are_as_named(worked, names)
    for sentence in parts_of(worked, str):
        for maths in re.findall(r"\$([^$]*)\$", sentence):
            if re.match(r"(\w_\{|k\(|\(c − d\)|c − d|[Cμε]).* [=≤] |[Cμε] = ", maths):
                assert "_i" in maths or holds(maths, names), f"{maths}\n{worked}"


def assert_subtractions_are_as_named(worked, names):
    """A line such as "(2) − 3 × (1)" must be that combination for any values of the unknowns."""
    unknowns = [name for name in names if re.fullmatch(r"[abw]|[wαβ]_\d+", name)]
    anything = dict(zip(unknowns, np.random.default_rng(0).normal(size=99), strict=False))
    misses = {}
    for line in parts_of(worked, Equation):
        if line.tag:
            left, right = statements(line.maths)[-1].split(" = ")[-2:]
            misses[f"E_{line.tag}"] = value_of(left, anything) - value_of(right)
        if line.lead.startswith("$"):
            recipe = re.sub(r"\((\d+)\)", r"E_{\1}", line.lead.strip("$:")).replace("×", "·")
            assert not line.tag or holds(f"E_{{{line.tag}}} = {recipe}", misses), line


def assert_describes(maths, curve, names):
    equation, *roots = statements(maths)
    left, right = equation.split(" = ")
    values = []
    for first, second in [(0.3, 1.7), (-1.1, 0.6), (2.3, -0.9), (0.7, 0.2)]:
        at = {"x": first, "x_1": first, "x_2": second, "t": second}
        x = np.array([first, second]) if "x_2" in names or "t" in names else first
        values.append([value_of(left, at) - value_of(right, at), curve(x)])
    assert np.linalg.matrix_rank(values, tol=1e-8 * np.abs(values).max()) == 1, maths
    assert all(abs(curve(value_of(root.removeprefix("x = ")))) < 1e-8 for root in roots)


def features_of(gram):
    values, vectors = np.linalg.eigh(gram)
    return vectors * np.sqrt(values.clip(0))


def minimum(objective, constraints):
    return cp.Problem(cp.Minimize(objective), constraints).solve(cp.CLARABEL)


def can_move(gram, g, lows, highs, balanced=True):
    """Whether other coefficients within these bounds give the same w."""
    rows = np.vstack([gram, np.full(len(g), float(balanced))])
    direction = np.random.default_rng(0).normal(size=len(g))
    bounds = list(zip(lows, highs, strict=True))
    ends = [linprog(s * direction, A_eq=rows, b_eq=rows @ g, bounds=bounds).fun for s in (1, -1)]
    return -sum(ends) > 1e-6


def check_margin(worked, X, y, settings, space, random):
    points = list(X[:, 0] if X.shape[1] == 1 else X)
    is_kernel, has_b = "kernel" in settings, not settings.get("through_origin")
    k = space if is_kernel else lambda x, z: np.dot(space(x), space(z))
    gram = np.array([[k(p, q) for q in points] for p in points])
    C = (settings.get("C") or np.inf) * np.where(y > 0, settings.get("positive_weight", 1), 1)
    alpha, fs = column(worked, "$α$"), column(worked, "$f$")
    g = alpha * y
    b, squared, slack = fs[0] - gram[0] @ g, g @ gram @ g, np.maximum(0, 1 - y * fs)

    # The printed table is a KKT point, and has the value that another solver finds.
    assert np.allclose(fs, gram @ g + b) and np.allclose(column(worked, "$y f$"), y * fs)
    assert abs(g.sum() if has_b else b) < 1e-9 and (alpha >= 0).all() and (alpha <= C + 1e-9).all()
    assert not alpha[y * fs > 1].any() and np.allclose(alpha[slack > 0], C[slack > 0])
    w, bias, xi = cp.Variable(len(y)), cp.Variable(), cp.Variable(len(y), nonneg=True)
    soft = np.isfinite(C).all()
    outside = cp.multiply(y, features_of(gram) @ w + bias * has_b) >= 1 - xi * soft
    best = minimum(cp.sum_squares(w) / 2 + (C @ xi if soft else 0), [outside])
    assert squared / 2 + (C @ slack if soft else 0) == pytest.approx(best, rel=1e-5, abs=1e-6)
    assert not soft or np.allclose(column(worked, "$ξ$"), slack)

    def f(x):
        return g @ [k(p, x) for p in points] + b

    x, z = random.normal(size=(2, 2)) if X.shape[1] == 2 else random.normal(size=2)
    names = {"f": f, "k": k, "b": b, "x": x, "z": z, "C": settings.get("C")}
    names |= numbered("P", points) | numbered("α", alpha) | {"W": alpha.sum() - squared / 2}
    names |= numbered("x", x) if X.shape[1] == 2 else {}
    names["w"] = np.sqrt(squared) if is_kernel else g @ np.array([space(p) for p in points])
    if not is_kernel:
        names |= numbered("w", np.atleast_1d(names["w"])) | {"φ": space}
    assert_every_line_holds(worked, names, {"The boundary": f})
    for matrix in parts_of(worked, Matrix):
        assert np.allclose([list(map(value_of, row)) for row in matrix.rows], gram)

    text = str(worked)
    ends = np.sort([y * np.where(slack > 0, C, 0), y * np.where(y * fs > 1, 0, C)], axis=0)
    assert ("α are not unique" in text) == can_move(gram, g, *ends, has_b), text
    costs = [C @ np.maximum(0, 1 - y * (fs + move)) for move in (0, 1e-4)] if soft else [0, 1]
    assert ("b is not unique" in text) == (abs(costs[1] - costs[0]) < 1e-10), text


def worked_or_none(result):
    """A solved scene may lack one only for its long fractions."""
    worked = result.worked_solution
    if not worked.steps:
        assert result.status in ("overlap", "empty") or "digits" in str(worked), str(worked)
    return worked if worked.steps else None


@pytest.mark.parametrize("kind", MARGINS)
def test_a_margin(kind):
    lesson, dimension, settings, space = MARGINS[kind]
    count = 0
    for X, y, random in scenes(dimension):
        if worked := worked_or_none(kg.solve(lesson, X, y, **settings)):
            check_margin(worked, X, y, settings, space, random)
            count += 1
    assert count >= SCENES / 4


@pytest.mark.parametrize(
    ("lesson", "settings", "X", "y", "said"),
    [
        ("max-margin", {}, [[0, 0], [0, 3], [2, 1], [2, 2], [4, 0]], [-1, -1, 1, 1, 1], "Try α"),
        ("max-margin", {}, [[1, 1], [3, 2]], [-1, 1], "perpendicular bisector"),
        ("max-margin", {}, [[0, 0], [0, 0], [2, 0], [2, 0]], [-1, -1, 1, 1], "α are not unique"),
        ("soft-margin", {"C": 0.1}, [[0, 0], [1, 1]], [-1, 1], "b is not unique"),
        ("soft-margin", {"C": 1}, [[0, 0], [1, 0], [2, 0]], [1, -1, 1], "there is no boundary"),
        ("soft-margin", {"C": 1}, [[0, 0], [0, 0]], [1, -1], "there is no boundary"),
    ],
)
def test_a_special_case_is_named(lesson, settings, X, y, said):
    X, y = np.array(X, float), np.array(y)
    worked = kg.solve(lesson, X, y, **settings).worked_solution
    assert said in str(worked)
    check_margin(worked, X, y, settings, identity, np.random.default_rng(0))


@pytest.mark.parametrize(
    ("lesson", "settings"),
    [
        ("svr", {"method": "flattest", "epsilon": 1.5}),
        ("svr", {"method": "soft", "epsilon": 1, "C": 0.5}),
        ("svr", {"method": "soft", "epsilon": 0, "C": 1}),
        ("kernel-svr", {"kernel": SQUARE, "epsilon": 0.5, "C": 1}),
    ],
)
def test_a_tube(lesson, settings):
    k = squared_kernel if "kernel" in settings else np.dot
    epsilon, C, count = settings["epsilon"], settings.get("C", np.inf), 0
    for X, _, random in scenes(2):
        worked = worked_or_none(kg.solve(lesson, X, **settings)) if np.ptp(X[:, 0]) else None
        if not worked:
            continue
        count += 1
        xs, t = X.T
        gram = np.array([[k(p, q) for q in xs] for p in xs])
        beta, fs, errors = (column(worked, name) for name in ("$β$", "$f$", "$t − f$"))
        b, squared = fs[0] - gram[0] @ beta, beta @ gram @ beta
        slack = np.maximum(0, abs(errors) - epsilon - 1e-12)
        assert np.allclose(fs, gram @ beta + b) and np.allclose(errors, t - fs)
        assert abs(beta.sum()) < 1e-9 and (beta * errors >= 0).all() and (abs(beta) <= C).all()
        assert not beta[abs(errors) < epsilon].any() and (abs(beta[slack > 0]) == C).all()
        w, bias, xi = cp.Variable(len(t)), cp.Variable(), cp.Variable(len(t), nonneg=True)
        cost = C if np.isfinite(C) else 0
        inside = cp.abs(t - features_of(gram) @ w - bias) <= epsilon + xi * bool(cost)
        best = minimum(cp.sum_squares(w) / 2 + cost * cp.sum(xi), [inside])
        assert squared / 2 + cost * slack.sum() == pytest.approx(best, rel=1e-5, abs=1e-6)

        names = {"k": k, "b": b, "a": beta @ xs, "w": np.sqrt(abs(squared)), "C": C, "ε": epsilon}
        names |= numbered("P", X) | numbered("x", xs) | numbered("β", beta)
        names |= {"x": random.normal(), "z": random.normal()}
        names["f"] = lambda x, beta=beta, xs=xs, b=b: beta @ [k(p, x) for p in xs] + b
        names["W"] = t @ beta - epsilon * abs(beta).sum() - squared / 2
        assert_every_line_holds(worked, names, {})
    assert count >= SCENES / 4


def check_hulls(worked, points, y, mu, names):
    """Returns c − d and the function whose zeros are the bisector."""
    # What a line introduces is taken from it, and must then agree with every other line.
    for line in parts_of(worked, Equation):
        for statement in statements(line.maths):
            if found := re.fullmatch(r"([ABEFcdms]) = (?:.* = )?([^a-zA-Z]|\\\w+)+", statement):
                names.setdefault(found[1], value_of(statement.split(" = ")[-1]))
    c, d = names["c"], names["d"]
    u = cp.Variable(len(y), nonneg=True)
    mixes = [u <= mu, cp.sum(u[y > 0]) == 1, cp.sum(u[y < 0]) == 1]
    best = minimum(cp.sum_squares(cp.multiply(u, y) @ points), mixes)
    assert (c - d) @ (c - d) == pytest.approx(best, rel=1e-5, abs=1e-7)
    for label, at in ((1, c), (-1, d)):
        own = points[y == label]
        rows = np.vstack([own.T, np.ones(len(own))])
        assert linprog(0 * own[:, 0], A_eq=rows, b_eq=[*at, 1], bounds=(0, mu)).success
    for table in parts_of(worked, Table):
        if table.rows[0][0] == "score":
            for name, score in zip(table.header[1:], table.rows[0][1:], strict=True):
                assert holds(f"(c − d) · {name} = {score}".replace("$", ""), names)
    assert 0 <= names.get("s", 0) <= 1
    return lambda x: (c - d) @ (x - (c + d) / 2)


@pytest.mark.parametrize("mu", [1, 0.5, 0.4])
def test_closest_points(mu):
    count = 0
    for X, y, _ in scenes(2):
        X, y = (X, y) if mu == 1 else (np.vstack([X, X[:, ::-1], X + 1])[:12], np.tile(y, 3)[:12])
        result = kg.solve("closest-points", X, y, mu=mu)
        if worked := worked_or_none(result):
            names = numbered("P", X) | {"μ": mu, "x_2": None}
            bisector = check_hulls(worked, X, y, mu, names)
            curves = {"bisector": bisector, "Boundary": lambda x, r=result: r.w @ x + r.b}
            assert_every_line_holds(worked, names, curves)
            count += 1
    assert count >= SCENES / 4


@pytest.mark.parametrize(("epsilon", "mu"), [(2, 1), (1.5, 0.5)])
def test_a_shift(epsilon, mu):
    count = 0
    for X, _, _ in scenes(2):
        if not np.ptp(X[:, 0]):
            continue
        result = kg.solve("epsilon-shift", X, epsilon=epsilon, mu=mu)
        if worked := worked_or_none(result):
            up, down = X + np.array([0, epsilon]), X - np.array([0, epsilon])
            names = numbered("P", X) | numbered("U", up) | numbered("D", down)
            names |= {"μ": mu, "ε": epsilon, "t": None}
            labels = np.repeat([1, -1], len(X))
            bisector = check_hulls(worked, np.vstack([up, down]), labels, mu, names)
            assert bisector(np.array([1, result.slope + result.intercept])) == pytest.approx(
                0, abs=1e-5
            )
            curves = dict.fromkeys(["bisector", "Solve for", "The line"], bisector)
            assert_every_line_holds(worked, names, curves)
            count += 1
    assert count >= SCENES / 4
