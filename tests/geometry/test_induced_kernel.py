"""The kernel of a typed map, against paper and against the features' own inner products."""

import numpy as np
import pytest

from geometry.formulas import read_features, read_kernel
from geometry.formulas.induced_kernel import kernel_terms, short_kernel_terms

ON_PAPER = [
    ("x₁², √2 x₁x₂, x₂²", 2, "(x·z)^2"),
    ("1, √2 x1, √2 x2, x1^2, √2 x1 x2, x2^2", 2, "(1 + x·z)^2"),
    ("x1^2, x1 x2, x2 x1, x2^2", 2, "(x·z)^2"),
    ("x1^3, √3 x1^2 x2, √3 x1 x2^2, x2^3, x/2", 2, "(1/4) x·z + (x·z)^3"),
    ("x1 + x2, x1 - x2", 2, "2 x·z"),
    ("x, |x|", 2, "x·z + ‖x‖ ‖z‖"),
    ("x1^2, x1 x2, x2^2", 2, "x_1^2 z_1^2 + (x_1 x_2) (z_1 z_2) + x_2^2 z_2^2"),
    ("x1, 2 x2", 2, "x_1 z_1 + (2 x_2) (2 z_2)"),
    ("2, 2x, x^2", 1, "(2 + x z)^2"),
    ("x, x, 0", 1, "2 x z"),
    ("cos(x), sin(x)", 1, "cos(x − z)"),
    (
        "(x1 + x2 + 1)^40, exp(x1)",
        2,
        "(x_1 + x_2 + 1)^{40} (z_1 + z_2 + 1)^{40} + exp(x_1) exp(z_1)",
    ),
]


@pytest.mark.parametrize("text, dimension, kernel", ON_PAPER)
def test_a_map_makes_the_kernel_that_paper_gives(text, dimension, kernel):
    features = read_features(text, dimension)
    assert " + ".join(short_kernel_terms(features)) == kernel
    x, z = np.random.RandomState(0).uniform(size=(2, 5, dimension))
    for written in (kernel, " + ".join(kernel_terms(features))):
        assert read_kernel(written)(x, z) == pytest.approx(np.sum(features(x) * features(z), 1))
