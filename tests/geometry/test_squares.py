"""The size of squared paper's squares, and the window that ends on them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geometry.squares import multiples, on_whole_squares, square_sides
from geometry.window import Window


def paper_for(points, equal=True):
    points = np.array(points, float)
    window = on_whole_squares(Window.around(points, equal=equal), points, equal)
    return window, square_sides(window.size, points, equal).tolist()


@pytest.mark.parametrize(
    ("points", "window"),
    [
        ([[0, 0], [1, 1]], (-1, 2, -1, 2)),
        ([[0, 0], [1, 0]], (-1, 2, -1, 1)),
        ([[1, 1], [2, 3], [4, 4]], (-1, 5, -1, 5)),
        ([[-4, -1], [-1, -3]], (-5, 1, -4, 1)),
        ([[101, 50], [104, 52]], (100, 105, 49, 53)),
    ],
)
def test_a_textbook_problem_gets_unit_squares_and_a_near_origin(points, window):
    assert paper_for(points) == (window, [1, 1])


def test_other_units_get_a_round_step_which_stretched_axes_choose_apart():
    assert paper_for([[0, 0], [1e6, 1e6]])[1] == [1e5, 1e5]
    assert paper_for([[0, 0], [1e-3, 1e-3]])[1] == pytest.approx([1e-4, 1e-4])
    assert paper_for([[0, 0], [8, 1000]], equal=False)[1] == [1, 100]


coordinates = st.integers(-60, 60)


@given(st.lists(st.tuples(coordinates, coordinates), max_size=6), st.integers(-9, 9), st.booleans())
def test_the_window_holds_the_points_and_a_readable_number_of_squares(points, power, equal):
    points = np.reshape(points, (-1, 2)) * 10.0**power
    window, sides = paper_for(points, equal)
    assert all(map(window.contains, points))
    for axis, side in enumerate(sides):
        assert f"{side:e}"[:4] in ("1.00", "5.00")
        assert 2 <= len(multiples(*window[2 * axis : 2 * axis + 2], side)) <= 81
