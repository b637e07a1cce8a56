"""The fraction that a typed number stands for."""

from fractions import Fraction
from functools import lru_cache

# Beyond this, a float is near some fraction by chance.
_LARGEST_DENOMINATOR = 10**5


@lru_cache(maxsize=4096)
def rational(value: float) -> Fraction:
    """0.1 is 1/10, and the float that "1/3" was read as is 1/3. It gives that same float back."""
    decimal = Fraction(repr(float(value)))
    simple = decimal.limit_denominator(_LARGEST_DENOMINATOR)
    is_shorter = len(str(simple)) < len(repr(float(value))) - 2
    return simple if float(simple) == value and is_shorter else decimal
