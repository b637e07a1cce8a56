"""Formulas as people write them, against what they mean."""

import pickle

import numpy as np
import pytest
import sympy
from sympy import Rational, sqrt

from geometry.formulas import (
    FormulaError,
    equation_maths,
    is_equation,
    read_equation,
    read_features,
    read_kernel,
    read_numbers,
)

X, Z = np.array([2.0, -3.0]), np.array([0.5, 1.0])
DOT, DISTANCE = -2.0, np.hypot(1.5, 4)
DOTS = r"""x.z; x·z; x*z; xz; x z; X×Z; <x,z>; ⟨x, z⟩; x^T z; xᵀz; xTz; x'z; x^\top z; dot(x, z);
    x@z; k(x,z) = x·z; K(a, b) := a·b; x·x'; x^T x'; k(x, x') = <x, x'>; x·y; u·v; x_i^{T} x_j;
    k(x1, x2) = x1·x2; x1z1 + x2z2; x₁z₁+x₂z₂; x1 x1' + x_2 x'_2; $\langle x, z \rangle$; 𝐱⋅𝐳;
    xᵢ·xⱼ; \mathbf{x} \cdot \mathbf{z}"""
DISTANCES = r"|x - z|; ||x-z||; ‖x − z‖; ‖x–z‖₂; \|x-z\|_2; norm(x-z); sqrt((x-z)'(x-z)); √|x-z|²"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, DOT) for text in DOTS.split(";")),
        *((text, DISTANCE) for text in DISTANCES.split(";")),
        ("(1 + x·z)**3", -1),
        ("e^(-|x-z|)", np.exp(-DISTANCE)),
        ("e^-‖x-z‖_1", np.exp(-5.5)),
        ("EXP(-|x-z|^2/2(0.5)^2)", np.exp(-2 * DISTANCE**2)),
        (r"\exp\left(-\frac{\|x-z\|^2}{2}\right)", np.exp(-(DISTANCE**2) / 2)),
        ("max(0,5-|x-z|)", 5 - DISTANCE),
        ("0,5 x·z", -1),
        ("x1/|x| z1/|z|", 1 / np.sqrt(13 * 1.25)),
    ],
)
def test_kernels(text, value):
    assert read_kernel(text)(X, Z) == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "maths", "values"),
    [
        ("-x1^2", "−x_1^2", [-4]),
        ("1/2x1", "(1/2) x_1", [1]),
        ("x2/2x1", "x_2/(2 x_1)", [-0.75]),
        ("x2/2 x1", "(x_2/2) x_1", [-3]),
        ("x1^2x2", "x_1^2 x_2", [-12]),
        ("√2x1", r"\sqrt{2} x_1", [8**0.5]),
        (r"\sqrt{2} x_1^{2}", r"\sqrt{2} x_1^2", [32**0.5]),
        ("x₁⁻², 2^-x1", "x_1^{−2}, 2^{−x_1}", [0.25, 0.25]),
        ("2^3^2", "2^{3^2}", [512]),
        ("2e-1x1, 2e^x1", "0.2 x_1, 2 exp(x_1)", [0.4, 2 * np.e**2]),
        ("||x1|-|x2||, |1-2|x2||", "||x_1| − |x_2||, |1 − 2 |x_2||", [1, 5]),
        ("|x1||x2|", "|x_1| |x_2|", [6]),
        ("sin 2x1 cos x2", "sin(2 x_1) cos(x_2)", [np.sin(4) * np.cos(3)]),
        ("sin^2 x1, ln x1", "(sin(x_1))^2, log(x_1)", [np.sin(2) ** 2, np.log(2)]),
        ("φ(x) = (x, |x|^2)", "x_1, x_2, ‖x‖^2", [2, -3, 13]),
        ("[1, 2x, x·x]ᵀ", "1, 2 x_1, 2 x_2, x·x", [1, 4, -6, 13]),
        ("x^2 + y", "x_1^2 + x_2", [1]),
        ("0,5x1; sign(x2)pi", "0.5 x_1, sign(x_2) π", [1, -np.pi]),
    ],
)
def test_features_and_how_they_were_understood(text, maths, values):
    features = read_features(text, 2)
    assert ", ".join(features.maths) == maths
    assert features(X) == pytest.approx(values)
    assert pickle.loads(pickle.dumps(features)) in {features}


def test_on_a_line_the_points_are_numbers():
    assert read_features("x, x1^2", 1)(np.array([[3], [-1]])).tolist() == [[3, 9], [-1, 1]]
    kernel = read_kernel("min(x, z) + 4")
    assert kernel(np.array([3]), np.array([-1])) == 3
    with pytest.raises(FormulaError, match=r"min\(x1, z1\)"):
        kernel(X, Z)
    with pytest.raises(FormulaError, match=r"“x2” at character 4 .* on a line"):
        read_features("x, x2", 1)
    with pytest.raises(FormulaError, match="only one coordinate"):
        read_kernel("x2 z2").check_dimension(1)


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ("", 0, "Type a formula"),
        ("(x1 + 2", 0, "never closed"),
        ("x1 + 2)", 6, "closes no bracket"),
        ("(x1]", 3, "does not match"),
        ("x1 +", 3, "needs something after it"),
        ("x1, * x2", 4, "needs something before it"),
        ("2 + |x1", 4, "no bar to pair with"),
        ("x1 3", 3, "needs a sign"),
        ("1, e^2x1", 3, "“e\\^2x1” .* brackets around the whole exponent"),
        ("e^-0.5|x|^2", 0, "brackets around the whole exponent"),
        ("2 gamma x1", 2, "“gamma” .* not known"),
        ("x1 # 2", 3, "cannot be used"),
        ("x2 = x1", 3, "cannot stand there"),
        ("1 + x[0]", 4, "x1 and x2"),
        ("x + 1", 2, "between a vector and a number"),
        ("1, x^2", 3, "power of a vector"),
        ("log2(x1)", 0, "natural logarithm"),
        ("min(x1)", 0, "two or more"),
        ("x1, 0,5x2", 4, "decimal point"),
        ("x1 + 1/0", 5, "no finite value"),
        ("9^9^9", 0, "limit is 40"),
        ("1 + (x1^7 + 1)^7", 4, "powers of powers multiply"),
        ("x1^x1^x1^x1^x1", 0, "more than 3 exponents"),
        ("1e99999999", 0, "too many digits"),
        ("(" * 200 + "x1" + ")" * 200, 21, "20 levels"),
        ("√" * 490 + "2", 20, "20 levels"),
        ("x1" + "/x1" * 160, 0, "20 levels"),
        ("x1," * 30 + "x2", 90, "30 features"),
        ("x" * 501, 500, "limit is 500"),
        ("__import__('os')", 0, "cannot be used"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_an_error_names_its_place(text, place, cause):
    with pytest.raises(FormulaError, match=cause) as refusal:
        read_features(text, 2)
    assert refusal.value.place == place


def test_a_value_that_is_not_finite_is_a_gap_and_names_its_point():
    features, points = read_features("x2, 1/x1", 2), np.array([[1, 1], [0, -2.5]])
    np.testing.assert_array_equal(features(points), [[1, 1], [-2.5, np.nan]])
    with pytest.raises(FormulaError, match=r"Feature 2 .* point 2, at \(0, −2.5\)"):
        features.check(points)
    assert features.symbolic([0, 3]) == [3, sympy.nan]


def test_typed_decimals_are_exact_and_giants_are_left_out():
    assert read_features("0.1x, √2 x", 1).symbolic([3]) == [Rational(3, 10), 3 * sqrt(2)]
    for text in ("2^x", "exp(x log(2))", "12^0.123456789 + x", "sin(exp(exp(x)))", "x^x"):
        assert read_features(text, 1).symbolic([10**12]) == [sympy.nan]
    assert read_features("cosh(tanh((x1 + x2)^40))", 2).symbolic(sympy.symbols("a b")) == [
        sympy.nan
    ]


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("(1/2, -3/4)", "1/2 -3/4"),
        ("2/5 4/5", "2/5 4/5"),
        ("0,5; 1,5", "1/2 3/2"),
        ("0,5 1,5", "1/2 3/2"),
        ("0,5, 1,5", "1/2 3/2"),
        ("0,5", "1/2"),
        ("(0,5)", "0 5"),
        ("1,0,-1", "1 0 -1"),
        ("0.5,1", "1/2 1"),
        ("1/2,3/4", "1/2 3/4"),
        ("[1, 0]", "1 0"),
        ("1 -2", "1 -2"),
        ("1 - 2", "-1"),
        ("w = (1, −2)ᵀ", "1 -2"),
        ("50% 5e-1 0.1", "1/2 1/2 1/10"),
        ("2√5/5, 2*sqrt(5)/5", "2*sqrt(5)/5 2*sqrt(5)/5"),
    ],
)
def test_numbers(text, numbers):
    assert " ".join(map(str, read_numbers(text))) == numbers


def test_numbers_that_could_be_read_in_two_ways():
    assert (read_numbers("1,5", 2), read_numbers("1,5", 1)) == ([1, 5], [Rational(3, 2)])
    for text, cause in {"1,000": "1 or 1000", "1/2√5": "brackets", "2 √5": "or a comma"}.items():
        with pytest.raises(FormulaError, match=cause):
            read_numbers(text)


def test_equations_and_functions():
    x1, x2, x, t = sympy.symbols("x1 x2 x t")
    plane = {
        "x2 = x1 - 1/2": x2 - x1 + Rational(1, 2),
        "2x1 + 3x2 - 4 = 0": 2 * x1 + 3 * x2 - 4,
        "y = 0,5x": x2 - x1 / 2,
    }
    for text, difference in plane.items():
        assert (read_equation(text, ("x1", "x2")), is_equation(text)) == (difference, True)
    assert read_equation("y = 2x + 1", ("x", "t")) == t - 2 * x - 1
    for text in ("2x - 1", "f(x) = 2x - 1"):
        assert (read_equation(text, ("x",)), is_equation(text)) == (2 * x - 1, False)
        assert equation_maths(text, ("x",)) == "f(x) = 2 x − 1"
    for text in ("x + x1 = 0", "x1 = x2 = 0", "x1 =", "x2 > x1"):
        with pytest.raises(FormulaError, match="at character"):
            read_equation(text, ("x1", "x2"))
