"""The numbers that follow from an exact answer, and that a picture of it may name."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

import sympy
from sympy import Expr

from solvers.exact.answers import (
    ExactAnswer,
    ExactFunction,
    ExactHulls,
    ExactMargin,
    ExactShift,
    ExactTube,
    Fields,
)
from solvers.exact.gram import NotExact, Vector, dot


def main_numbers(answer: ExactAnswer) -> list[Expr]:
    """Those that the answer consists of. All others follow from them."""
    match answer:
        case ExactHulls():
            return [*answer.c, *answer.d]
        case ExactShift():
            return [answer.slope, answer.intercept]
        case _:
            return [*(answer.w or answer.g), answer.b]


def listed(fields: Fields) -> Iterator[Expr]:
    for field in fields.values():
        yield from field if isinstance(field, Sequence) else [field]


def quantities(answer: ExactAnswer, new: Vector | None = None) -> Iterator[Expr]:
    """With what the answer says about a `new` point, if there is one."""
    yield from listed(answer.fields())
    match answer:
        case ExactMargin():
            yield from _of_margin(answer, new)
        case ExactTube():
            yield from _of_tube(answer, new)
        case ExactHulls():
            yield from _of_hulls(answer, new)
        case ExactShift():
            yield from _of_shift(answer, new)


def _values(answer: ExactFunction, new: Vector | None) -> list[Expr]:
    """f at the points, and at the new one."""
    with suppress(NotExact):
        if new is not None:
            return [*answer.decision, answer.f(new)]
    return answer.decision


def _of_margin(answer: ExactMargin, new: Vector | None) -> Iterator[Expr]:
    total, values = sum(answer.alpha), [*_values(answer, new), *answer.margins]
    weights = [2 * alpha / total for alpha in answer.alpha]
    yield from [*values, *weights, total, sum(answer.slack), answer.objective]
    yield from [answer.squared_norm / 2, answer.objective - answer.squared_norm / 2]
    yield total / sum(answer.penalties)  # ν
    yield from (2 * C / total for C in set(answer.penalties) if C.is_finite)
    if not answer.norm:
        return
    inverse = 1 / answer.norm
    yield from [answer.norm, 2 * answer.norm / total]
    yield from (sign * value * inverse for value in values for sign in (1, -1))
    for image in answer.gram.images or []:
        yield from image
    if len(answer.gram.points[0]) == 1:
        yield from _cuts(answer)


def _cuts(answer: ExactMargin) -> list[Expr]:
    """Where f = 0 on a line, if f is straight or a parabola."""
    x = sympy.Symbol("x")
    with suppress(NotExact):
        f = answer.f([x])
        if f.is_polynomial(x) and (polynomial := sympy.Poly(f, x)).degree() <= 2:
            return list(sympy.roots(polynomial))
    return []


def _of_tube(answer: ExactTube, new: Vector | None) -> Iterator[Expr]:
    yield from [*_values(answer, new), *answer.errors, sum(answer.slack), answer.norm]


def _of_hulls(answer: ExactHulls, new: Vector | None) -> Iterator[Expr]:
    upper, lower = answer.edges
    pairs = list(zip(answer.scores, answer.labels, strict=True))
    slack = [max(upper - score if y > 0 else score - lower, 0) for score, y in pairs]
    scores = answer.scores if new is None else [*answer.scores, dot(answer.normal, new)]
    heights = [sign * (score - (upper + lower) / 2) for score in scores for sign in (1, -1)]
    inverse = 1 / answer.distance
    yield from (each * inverse for each in [*heights, *slack, answer.mu * sum(slack)])


def _of_shift(answer: ExactShift, new: Vector | None) -> Iterator[Expr]:
    errors = [t - f for (_, t), f in zip(answer.points, answer.fitted, strict=True)]
    yield from errors
    # The table has the slacks of the matching SVR.
    fields = answer.fields()
    drop = fields.get("matching_intercept", answer.intercept) - answer.intercept
    yield from (abs(error - drop) - fields["matching_epsilon"] for error in errors)
    if new is not None:
        yield answer.slope * new[0] + answer.intercept
