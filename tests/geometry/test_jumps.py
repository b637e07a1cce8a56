"""Jumps against functions whose jumps are known."""

import numpy as np
import pytest

from geometry.jumps import jumps_between, with_gaps

NODES = np.linspace(-3, 3, 50)[:, None]


@pytest.mark.parametrize(
    "f, places",
    [
        (lambda x: np.sign(x - 1), [1]),
        (lambda x: 1 / x, [0]),
        (np.tan, [-np.pi / 2, np.pi / 2]),
        (lambda x: np.hstack([1e9 * x**2, 1e-6 * np.sign(x + 2)]), [-2]),
        (np.abs, []),
        (np.cbrt, []),
        (lambda x: np.tanh(300 * x), []),
        (lambda x: np.sin(x) ** 2 + np.cos(x) ** 2, []),
    ],
)
def test_jumps_are_found_where_they_are_and_nowhere_else(f, places):
    jumps = jumps_between(f, NODES[:-1], NODES[1:])
    assert jumps.before[jumps.found, 0] == pytest.approx(places, abs=1e-4)


def test_a_path_reaches_a_jump_from_both_sides_and_has_a_gap_there():
    places, values = with_gaps(lambda x: np.sign(x[:, 0] - 1), NODES)
    [gap] = np.flatnonzero(np.isnan(values))
    assert values[[gap - 1, gap + 1]].tolist() == [-1, 1]
    assert places[[gap - 1, gap + 1], 0] == pytest.approx(1, abs=1e-4)
