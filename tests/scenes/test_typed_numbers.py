"""One number, as a person types it."""

import pytest

from scenes.errors import InputError
from scenes.tables.numbers import typed_number

TYPED = {
    "2,5": 2.5, " −2.5e-3 ": -0.0025, "1.000": 1, "0,125": 0.125, "1 000": 1000, "1,000.5": 1000.5,
    "1.000,5": 1000.5, "1/8": 0.125, "-1,5 / 3": -0.5, "1/1.000": 1, "0": 0, "0/2": 0, "5%": 0.05,
}  # fmt: skip


@pytest.mark.parametrize("text", TYPED)
def test_a_typed_number(text):
    assert typed_number(text) == TYPED[text]


@pytest.mark.parametrize("text", ["1,000", "1/1,000", "1,000/3"])
def test_two_readings_are_both_named(text):
    with pytest.raises(InputError, match=r"“1,000” may be 1000 or 1\."):
        typed_number(text)


@pytest.mark.parametrize("text", ["", "two", "nan", "1e999", "1/0", "1/", "/2", "1/2/3"])
def test_anything_else_is_no_number(text):
    with pytest.raises(InputError, match="is not a number"):
        typed_number(text)
