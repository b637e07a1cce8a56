import numpy as np
import pytest

from geometry.graphs import Graph

X = np.linspace(-4, 4, 161)


def graph(f):
    return Graph.of(lambda at: f(at[:, 0]), X, (-1, 0, 1))


@pytest.mark.parametrize("seed", range(20))
def test_the_cuts_of_a_polynomial_are_its_roots(seed):
    random = np.random.default_rng(seed)
    roots = np.sort(random.choice(np.arange(-3, 4), 4, replace=False) + random.uniform(0, 0.5, 4))
    steepness = 10 ** random.uniform(-6, 6)
    found = graph(lambda x: steepness * np.prod(x[:, None] - roots, axis=1))
    assert found.cuts() == pytest.approx(roots, abs=1e-6)
    assert found.sides()[-1].ravel() == pytest.approx(roots, abs=1e-5)


def test_the_margin_of_a_parabola():
    inside = graph(lambda x: x**2 - 2).stretches(-1, 1)
    assert inside.ravel() == pytest.approx([-(3**0.5), -1, 1, 3**0.5], abs=1e-7)


def test_a_margin_far_narrower_than_the_grid_is_found():
    inside = graph(lambda x: 1e5 * (x - 0.123)).stretches(-1, 1)
    assert inside.ravel() == pytest.approx([0.12299, 0.12301], abs=1e-10)


@pytest.mark.parametrize(
    "f",
    [
        lambda x: x**2,
        lambda x: 0 * x,
        lambda x: np.exp(-30 * x**2) + 1e-16 * np.sin(50 * x),
        lambda x: np.where(np.abs(x) > 1, x, np.nan),
    ],
    ids=["a touch", "zero", "rounding", "a gap"],
)
def test_what_is_no_cut(f):
    assert len(graph(f).cuts()) == 0
