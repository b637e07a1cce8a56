"""Held-out points keep their class in print."""

import pytest

from figures.printing.sheet import Discs, Fill
from figures.printing.style import PrintStyle
from pages.model_selection import LESSON
from teaching.export.files import printed_sheet


@pytest.mark.parametrize("grey", [False, True])
def test_a_hollow_point_is_paper_inside_an_outline_of_its_class(grey):
    style = PrintStyle(grey=grey)
    shapes = printed_sheet(LESSON, LESSON.scene(), style).shapes
    discs = [s.colour for s in shapes if isinstance(s, Discs) and len(s.centres) == 10]
    squares = [s.colour for s in shapes if isinstance(s, Fill) and len(s.rings) == 10]
    assert discs[-2:] == [style.palette["1"], style.palette["paper"]]
    assert squares[-2:] == [style.palette["-1"], style.palette["paper"]]
