"""Settings for a problem of one's own, given from Python without a look at the manual."""

from decimal import Decimal
from fractions import Fraction

import pytest
import sympy

import kernel_geometry as kg

# On paper: w = 2/3 and b = −5/3.
APART = [1, 4, 6], [-1, 1, 1]
BETWEEN = [1, 2, 4, 6], [1, -1, -1, 1]


@pytest.mark.parametrize("exact", [Fraction, sympy.Rational])
def test_an_answer_may_be_given_in_fractions(exact):
    result = kg.solve("max-margin", *APART, my_w=[exact(2, 3)], my_b=exact(-5, 3))
    assert result.my_answer["verdict"].startswith("Optimal, exactly.")


def test_a_decimal_keeps_its_digits():
    assert kg.solve("max-margin", *APART, my_b=Decimal("0.1")).settings["my_b"] == "0.1"


def test_a_point_to_leave_out_and_a_step_turn_their_switches_on():
    result = kg.solve("max-margin", *APART, without_point=2, worked_step=2)
    assert list(result.essential) == [0, 1]
    assert result.settings["worked_solution"]
    unticked = kg.solve(result, without_point=1, leave_one_out=False)
    assert not unticked.settings["leave_one_out"]


def test_a_bad_new_point_is_told_what_a_line_takes():
    with pytest.raises(kg.InputError, match="on a line one number"):
        kg.solve("max-margin", *APART, query="x")


def test_features_on_a_line_each_are_not_multiplied():
    with pytest.raises(kg.InputError, match="Put a comma between features"):
        kg.solve("lift", *BETWEEN, formula="x\nx^2")
    assert len(kg.solve("lift", *BETWEEN, formula="\nx,\nx^2\n + 1\n").w) == 2
