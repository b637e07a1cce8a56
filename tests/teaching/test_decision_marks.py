"""The marks of a function over the plane."""

import numpy as np

from figures.marks import Label
from geometry.window import Window
from teaching.marks.decision import decision_marks


def test_rounding_does_not_move_a_label_between_two_places_of_one_height():
    def place(shift):
        def parabola(at):
            return at[:, 1] - at[:, 0] ** 2 + shift

        marks = decision_marks(Window(-3.1, 2.9, -1.3, 1.9), parabola, False, margins=False)
        [label] = [mark for mark in marks if isinstance(mark, Label)]
        return label.at

    places = np.array([place(shift) for shift in np.arange(40) * 1e-14])
    assert np.ptp(places, axis=0).max() < 1e-9
