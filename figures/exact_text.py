"""Exact numbers as short texts: −3/4, and 2√5/5."""

from sympy import Expr, S

# Longer fractions tell a reader less than decimals do.
_LONGEST = 9_999


def _parts(value: Expr) -> tuple[int, int, int] | None:
    """p, r and q of p√r/q, if it has that form."""
    factor, rest = value.as_coeff_Mul()
    if not factor.is_Rational:
        return None
    if rest == 1:
        return factor.p, 1, factor.q
    base, exponent = rest.as_base_exp()
    return (factor.p, base.p, factor.q) if base.is_Integer and exponent == S.Half else None


def is_short(value: Expr) -> bool:
    """Whether it is a fraction, perhaps with one root, whose numbers have up to four digits."""
    parts = _parts(value)
    return parts is not None and max(map(abs, parts)) <= _LONGEST


def exact_text(value: Expr) -> str:
    """On one line, without dollar signs. Raises ValueError for a sum of roots and the like."""
    if (parts := _parts(value)) is None:
        raise ValueError(f"{value} is no fraction with one root.")
    numerator, radicand, denominator = parts
    above = str(abs(numerator))
    if radicand != 1:
        above = f"{'' if above == '1' else above}√{radicand}"
    return f"{'−' if numerator < 0 else ''}{above}{'' if denominator == 1 else f'/{denominator}'}"
