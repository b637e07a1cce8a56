"""A problem sheet of the usual kinds. Every answer here was worked out on paper."""

import numpy as np
import pytest

import kernel_geometry as kg
from geometry.formulas import read_kernel
from geometry.formulas.closure import follows_from_rules

THREE = [[1, 1], [3, 1], [1, 4]], [-1, 1, 1]
SQUARE = [[0, 0], [0, 2], [2, 0], [2, 2]], [-1, -1, 1, 1]
CLOSE = [[0, 0], [2, 1], [3, 1], [5, 2]], [-1, -1, 1, 1]
TRIANGLES = [[3, 0], [3, 4], [5, 2], [0, 0], [1, 2], [0, 4]], [1, 1, 1, -1, -1, -1]
XOR = [[1, 1], [-1, -1], [1, -1], [-1, 1]], [-1, -1, 1, 1]
TARGETS = [0, 1, 2], [0, 2, 2]

# By name: the lesson, its data, its settings, and the answer.
EXERCISES = {
    "three points": (
        "max-margin",
        THREE,
        {},
        {
            "w": ["1", "2/3"],
            "b": "-8/3",
            "alpha": ["13/18", "1/2", "2/9"],
            "width": "6*sqrt(13)/13",
        },
    ),
    "four on the margins": ("max-margin", SQUARE, {}, {"w": ["1", "0"], "b": "-1"}),
    "a large C": ("soft-margin", CLOSE, {"C": 10}, {"w": ["2", "0"], "b": "-5", "objective": "2"}),
    "a small C": (
        "soft-margin",
        CLOSE,
        {"C": 0.5},
        {"w": ["1/2", "0"], "b": "-5/4", "slack": ["0", "3/4", "3/4", "0"], "objective": "7/8"},
    ),
    "closest points": (
        "closest-points",
        TRIANGLES,
        {"mu": 1},
        {"positive_point": ["3", "2"], "negative_point": ["1", "2"], "distance": "2"},
    ),
    "reduced hulls": (
        "closest-points",
        TRIANGLES,
        {"mu": 0.5},
        {"negative_point": ["1/2", "2"], "weights": ["1/2", "1/2", "0", "1/4", "1/2", "1/4"]},
    ),
    "on a line": (
        "max-margin",
        ([-1, 1, 4, 6], [-1, -1, 1, 1]),
        {},
        {"w": ["2/3"], "b": "-5/3", "alpha": ["0", "2/9", "2/9", "0"]},
    ),
    "the parabola": (
        "lift",
        ([-2, 0, 1, 3], [1, -1, -1, 1]),
        {},
        {"w": ["-1/3", "1/3"], "b": "-1", "alpha": ["1/9", "0", "1/9", "0"]},
    ),
    "a typed map": (
        "lift",
        ([[1, 0], [0, 1], [2, 0], [0, -2]], [-1, -1, 1, 1]),
        {"formula": "x1^2, x2^2"},
        {"w": ["2/3", "2/3"], "b": "-5/3"},
    ),
    "XOR": ("kernel-svm", XOR, {"formula": "(1 + x.z)^2"}, {"alpha": ["1/8"] * 4, "b": "0"}),
    # f(x) = (x² − x − 7)/5
    "five on a line": (
        "kernel-svm",
        ([-3, -1, 0, 2, 4], [1, -1, -1, -1, 1]),
        {"kernel": {"name": "polynomial", "degree": 2, "c": 1}, "C": 100},
        {"b": "-7/5", "decision": ["1", "-1", "-7/5", "-1", "1"]},
    ),
    "a tube": (
        "svr",
        TARGETS,
        {"method": "soft", "epsilon": 0.75, "C": 1},
        {"slope": "1/2", "intercept": "3/4", "beta": ["-1/2", "1/2", "0"]},
    ),
    "a shift": (
        "epsilon-shift",
        TARGETS,
        {"epsilon": 1, "mu": 1},
        {"slope": "1", "intercept": "1/2", "distance": "sqrt(2)/2"},
    ),
}


@pytest.mark.parametrize("name", EXERCISES)
def test_an_exercise_gets_the_answer_on_paper_and_a_worked_solution(name):
    lesson, data, settings, on_paper = EXERCISES[name]
    result = kg.solve(lesson, *data, **settings)
    assert {field: result.exact[field] for field in on_paper} == on_paper
    assert "the guess was right" in str(result.worked_solution)


def test_four_points_on_the_margins_can_share_their_multipliers():
    assert np.allclose(kg.solve("max-margin", *SQUARE).alpha_range, [[0, 0.5]] * 4)


def test_only_the_two_support_vectors_matter_and_both_are_missed_when_left_out():
    points = [[2, 2], [0, 0], [3, 3], [5, 5], [6, 4]]
    result = kg.solve("max-margin", points, [-1, -1, 1, 1, 1], leave_one_out=True)
    assert (list(result.essential), result.leave_one_out_error) == ([0, 2], 0.4)


@pytest.mark.parametrize(
    ("w", "b", "verdict"),
    [
        ("1, 1", "-3", "Not optimal. Both classes touch your margin"),
        ("3, 2", "-8", "The right line, at another scale."),
        ("1, 0.675", "-2.675", "Nearly optimal. It is within 5%. If you have rounded"),
        ("1, 2/3", "-8/3", "Optimal, exactly."),
    ],
)
def test_an_own_answer_is_called_what_it_is(w, b, verdict):
    result = kg.solve("max-margin", *THREE, my_w=w, my_b=b)
    assert result.my_answer["verdict"].startswith(verdict)


def test_two_decimals_are_not_taken_for_another_scale():
    assert kg.solve("max-margin", *THREE, my_w="1, 0.67", my_b="-2.67").my_answer["slips"] == []


def test_a_wrong_fit_hears_of_its_slope_and_not_of_w():
    result = kg.solve("svr", *TARGETS, method="soft", epsilon=0.75, my_equation="y = x + 1/2")
    assert "so your slope must change" in result.my_answer["verdict"]


@pytest.mark.parametrize(
    ("formula", "verdict"),
    [
        ("(1 + x·z)^2", "By the rules for building kernels, this is a kernel"),
        ("(x·z − 1)^2", "Not a kernel"),
        ("cos(x1 − z1)", "No eigenvalue is negative beyond rounding on these points."),
    ],
)
def test_the_workshop_says_whether_a_formula_is_a_kernel(formula, verdict):
    assert kg.solve("kernel-workshop", *TRIANGLES, formula=formula).message.startswith(verdict)


@pytest.mark.parametrize(
    ("formula", "is_kernel"),
    [
        *[(text, True) for text in ("3 + (z·x)^2/2", "x1 z1 + 2 x2 z2", "exp(x·z/4) x·z")],
        *[(text, True) for text in ("exp(-|x - z|^2/2)", "exp(-2|z - x|) + 1")],
        *[(text, False) for text in ("1 - x·z", "x1 z2 + x2 z1", "x·z/(-2)", "|x - z|^2")],
        *[(text, False) for text in ("exp(|x - z|^2)", "exp(-|x - z|^4)", "exp(-x·z)")],
        *[(text, False) for text in ("(20 + x·z)^0.5", "(20 + x·z)^(-1)", "x·x + z·z")],
    ],
)
def test_the_rules_agree_with_the_eigenvalues(formula, is_kernel):
    kernel, points = read_kernel(formula), np.random.default_rng(0).uniform(-1, 1, (30, 2))
    assert follows_from_rules(kernel.tree) == is_kernel
    assert (np.linalg.eigvalsh(kernel(points[:, None], points[None]))[0] > -1e-9) == is_kernel
