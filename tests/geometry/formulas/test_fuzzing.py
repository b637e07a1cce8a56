"""Whatever is typed is read or refused, and all that is made from one formula agrees."""

from contextlib import suppress

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from figures.printing.lettering import outline
from figures.tex import latex
from figures.text import Run, runs
from geometry.formula_kernel import Formula
from geometry.formulas import (
    FormulaError,
    equation_maths,
    is_equation,
    read_equation,
    read_features,
    read_kernel,
    read_numbers,
)
from tests.pdflatex import words_set_by_pdflatex

POINTS = np.array([[0.75, -1.25], [1.5, 0.375], [-2.25, 3.5]])
EXACT = [[sympy.Rational(each) for each in point] for point in POINTS]
PIECES = r"""x z x1 x2 z₂ x' y t 0 1 2 40 0.5 1e30 ½ pi e + - * / ^ ** ² ⁻¹ ^T ( ) [ ] { } | ‖ < >
    , ; = . % _1 √ exp log sin min abs dot \frac \cdot \mathbf \ f(x)""".split()  # noqa: SIM905
soup = st.lists(st.sampled_from([*PIECES, " "]), max_size=12).map("".join) | st.text(max_size=20)

# A way of writing, and what it means.
OPERATIONS = {
    "({}) + {}": np.add,
    "{} − ({})": np.subtract,
    "({})({})": np.multiply,
    "({})/({})": np.divide,
    "({})^({})": np.power,
    "min({}, {})": np.minimum,
    "max({}, {})": np.maximum,
    r"\frac{{{}}}{{{}}}": np.divide,
    "-({})": np.negative,
    "({})²": np.square,
    "({})^-3": lambda a: a**-3.0,
    "abs({})": np.abs,
    "√({})": np.sqrt,
    "e^({})": np.exp,
    "ln({})": np.log,
    "sin({})": np.sin,
    "tanh({})": np.tanh,
    "sign({})": np.sign,
}


def formulas(leaves):
    """Texts, each with its values, which owe nothing to the parser."""

    def applied(form, first, second):
        texts, values = zip(*[first, second][: form.count("{}")], strict=True)
        with np.errstate(all="ignore"):
            value = OPERATIONS[form](*values)
        # Rounding decides what follows from a value that is huge or nearly 0.
        return form.format(*texts), np.where(
            (abs(value) > 1e-4) & (abs(value) < 1e4), value, np.nan
        )

    numbers = {"2": 2.0, "0.1": 0.1, "7": 7.0, "π": np.pi}
    return st.recursive(
        st.sampled_from([*leaves.items(), *((k, np.float64(v)) for k, v in numbers.items())]),
        lambda parts: st.builds(applied, st.sampled_from(list(OPERATIONS)), parts, parts),
        max_leaves=12,
    )


def agree(found, expected):
    known = np.broadcast_to(np.isfinite(expected), np.shape(found))
    expected = np.broadcast_to(expected, np.shape(found))
    np.testing.assert_allclose(np.asarray(found)[known], expected[known], rtol=1e-6, atol=1e-9)


def check_typeset(maths):
    assert all(run.font != "text" for run in runs(f"${maths}$"))


@settings(max_examples=150)
@given(soup)
def test_any_text_is_read_or_refused(text):
    readers = [
        lambda: read_features(text, 1).symbolic([2]),
        lambda: read_features(text, 2)(POINTS),
        lambda: read_kernel(text).source,
        lambda: read_numbers(text),
        lambda: (is_equation(text), equation_maths(text, ("x", "t"))),
        lambda: read_equation(text, ("x1", "x2")),
    ]
    for read in readers:
        try:
            read()
        except FormulaError as error:
            assert error.place is None or 0 <= error.place <= len(text)
    with suppress(FormulaError):
        features = read_features(text, 2)
        agree(read_features(", ".join(features.maths), 2)(POINTS), features(POINTS))


x1, x2 = POINTS.T


@settings(max_examples=150)
@given(formulas({"x1": x1, "x₂": x2, "‖x‖": np.hypot(x1, x2), "(x·(2x/3))": (x1**2 + x2**2) / 1.5}))
def test_all_forms_of_a_feature_agree(formula):
    text, expected = formula
    try:
        features = read_features(text, 2)
    except FormulaError as error:
        assert any(cause in str(error) for cause in ("finite", "exponent", "levels", "limit"))
        return
    (maths,) = features.maths
    check_typeset(maths)
    agree(features(POINTS)[:, 0], expected)
    agree(read_features(maths, 2)(POINTS)[:, 0], expected)
    with np.errstate(all="ignore"):
        agree(eval(features.source, {"np": np, "X": POINTS})[:, 0], expected)
    exact = np.array([float(features.symbolic(point)[0]) for point in EXACT])
    agree(exact, np.where(np.isnan(exact), np.nan, expected))
    features.symbolic(sympy.symbols("x1 x2"))


@settings(max_examples=100)
@given(
    formulas(
        {
            "<x,z>": POINTS @ POINTS.T,
            "||x-z||": np.linalg.norm(POINTS[:, None] - POINTS, axis=2),
            "|x1 x - z/2|_1": abs((x1[:, None] * POINTS)[:, None] - POINTS / 2).sum(axis=2),
            "x1": x1[:, None],
            "z_2": x2[None],
        }
    )
)
def test_all_forms_of_a_kernel_agree(formula):
    text, expected = formula
    try:
        kernel = Formula(text)
        check_typeset(kernel.formula())
    except FormulaError as error:
        assert any(cause in str(error) for cause in ("finite", "exponent", "levels", "limit"))
        return
    agree(kernel(POINTS), expected)
    agree(Formula(kernel.formula())(POINTS), expected)
    namespace = {"np": np}
    exec(kernel.source(), namespace)
    with np.errstate(all="ignore"):
        assert namespace["k"](POINTS, POINTS[:2]).shape == (3, 2)
        agree(namespace["k"](POINTS, POINTS), expected)
    if (exact := kernel.symbolic(EXACT[0], EXACT[2])) is not None:
        agree(float(exact), np.broadcast_to(expected, (3, 3))[0, 2])


@pytest.mark.slow
def test_the_deepest_formulas_can_be_printed(tmp_path):
    texts = ["√√√(x1^(√x2^(x1^√|x2|)))", "√" * 18 + "x1"]
    texts += ["√(1 + √(x1^x2^x1^x2))", "‖x‖_1^2 / min(x1, 2^-x2)^(1/3)"]
    typeset = [read_features(text, 2).maths[0] for text in texts]
    for maths in typeset:
        check_typeset(maths)
        assert outline(Run("", "formula", maths=maths))["path"]
    assert "min" in words_set_by_pdflatex(tmp_path, latex(" ".join(f"${m}$" for m in typeset)))
