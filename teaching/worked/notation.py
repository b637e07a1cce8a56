"""Exact numbers, vectors and sums as maths, the way that they are written by hand."""

from collections.abc import Iterable, Mapping, Sequence

import sympy
from sympy import Expr, Symbol

from figures.text import number as decimal
from teaching.words.lists import and_list

MOST_DIGITS = 7
"""Of a numerator or a denominator. Nobody works with more on paper."""
AND = ",\u2003"
"""Between two statements on one line."""


class TooLong(Exception):
    """A number has too many digits for paper."""


def number(value: Expr | int) -> str:
    """A fraction, perhaps with square roots. Raises TooLong."""
    terms = sympy.Add.make_args(sympy.sympify(value))
    if len(terms) > 1:
        return signed_sum((term, "") for term in sorted(terms, key=lambda t: not t.is_Rational))
    factor, root = terms[0].as_coeff_Mul()
    if max(abs(factor.p), factor.q) >= 10**MOST_DIGITS:
        raise TooLong
    above = str(abs(factor.p))
    if root != 1:
        above = rf"{'' if above == '1' else above}\sqrt{{{root**2}}}"
    size = above if factor.q == 1 else rf"\frac{{{above}}}{{{factor.q}}}"
    return f"−{size}" if factor < 0 else size


def is_writable(value: Expr) -> bool:
    """Whether it is a fraction, or a fraction times one square root."""
    return bool(value.is_real and (value**2).is_Rational)


def with_decimal(value: Expr, digits: int = 3) -> str:
    """A root is also given roughly."""
    if value.is_Rational:
        return number(value)
    return f"{number(value)} ≈ {decimal(float(value), digits)}"


def bracketed(maths: str) -> str:
    return rf"\left({maths}\right)" if r"\frac" in maths else f"({maths})"


def factor(value: Expr | int) -> str:
    """A number that follows a sign."""
    return bracketed(number(value)) if value < 0 else number(value)


def base(value: Expr) -> str:
    """A number that is about to be squared."""
    if value.is_Integer:
        return factor(value)
    return rf"\left({number(value)}\right)"


def listed(entries: Sequence[str]) -> str:
    """As a vector. One entry alone is a number."""
    return entries[0] if len(entries) == 1 else bracketed(", ".join(entries))


def vector(values: Sequence[Expr]) -> str:
    return listed([number(value) for value in values])


def vector_factor(values: Sequence[Expr]) -> str:
    return factor(values[0]) if len(values) == 1 else vector(values)


def signed_sum(
    terms: Iterable[tuple[Expr | int, str]], times: str = "", zeros: bool = False
) -> str:
    """Σ coefficient × maths, with `times` between the two. A coefficient 1 is not written."""
    written = ""
    for coefficient, maths in terms:
        if coefficient == 0 and not zeros:
            continue
        size = number(abs(coefficient))
        if maths:
            size = maths if size == "1" else f"{size}{times}{maths}"
        # Nobody begins a sum with −0.
        has_minus = coefficient < 0 and (written or size != "0")
        written += f" {'−' if has_minus else '+'} {size}"
    if written.startswith(" − "):
        return f"−{written[3:]}"
    return written[3:] or "0"


def products(terms: Iterable[tuple[Expr | int, Expr]]) -> str:
    """Σ coefficient · number, not yet worked out."""
    return signed_sum(((coefficient, factor(value)) for coefficient, value in terms), " · ")


def chain(*sides: str) -> str:
    """The sides joined by "=", without any that only repeats an earlier one."""
    return " = ".join(dict.fromkeys(sides))


def indexed(letter: str, row: int) -> str:
    """Rows count from 0, and names from 1."""
    return f"{letter}_{{{row + 1}}}"


def point(row: int) -> str:
    return indexed("P", row)


def in_words(names: Iterable[str]) -> str:
    """Maths as a list in a sentence: "$a$, $b$ and $c$"."""
    return and_list(f"${name}$" for name in names)


def points_that(rows: Sequence[int], singular: str, plural: str) -> str:
    """Some points as the subject of a verb."""
    return f"{in_words(map(point, rows))} {singular if len(rows) == 1 else plural}"


def components(letter: str, count: int) -> list[Symbol]:
    """x₁ and x₂, or x alone."""
    return [Symbol(letter if count == 1 else indexed(letter, axis)) for axis in range(count)]


def unknowns_of(expression: Expr) -> list[Symbol]:
    """In the order of their numbers, and b last."""
    return sorted(expression.free_symbols, key=lambda s: (s.name == "b", len(s.name), s.name))


def linear(expression: Expr, known: Mapping[Symbol, Expr] | None = None) -> str:
    """A multiplied-out linear expression. Known values stand in the places of their unknowns."""
    known, unknowns = known or {}, unknowns_of(expression)
    terms = []
    for unknown in unknowns:
        coefficient, maths = expression.coeff(unknown), unknown.name
        if unknown in known:
            maths = f"{'' if abs(coefficient) == 1 else ' · '}{factor(known[unknown])}"
        terms.append((coefficient, maths))
    return signed_sum([*terms, (expression.as_independent(*unknowns, as_Add=True)[0], "")])


def polynomial(expression: Expr, variables: Sequence[Symbol]) -> str | None:
    """Multiplied out, the highest powers first. None if it is no polynomial."""
    if expression.has(sympy.nan) or not expression.is_polynomial(*variables):
        return None
    terms = sympy.Poly(expression, *variables).terms(order="grlex")
    if not all(is_writable(coefficient) for _, coefficient in terms):
        return None
    return signed_sum((coefficient, _monomial(variables, powers)) for powers, coefficient in terms)


def _monomial(variables: Sequence[Symbol], powers: Sequence[int]) -> str:
    pairs = zip(variables, powers, strict=True)
    return "".join(x.name + (f"^{{{power}}}" if power > 1 else "") for x, power in pairs if power)


def boundary_equation(f: Expr, variables: Sequence[Symbol]) -> str:
    """f = 0 for a polynomial, in whole numbers and with the constant on the right."""
    whole = sympy.Poly(f.as_content_primitive()[1], *variables)
    if whole.LC(order="grlex") < 0:
        whole = -whole
    constant = whole.coeff_monomial(1)
    return f"{polynomial(whole.as_expr() - constant, variables)} = {number(-constant)}"
