"""The steps that only a kernel needs: the Gram matrix, the dual's squares, and f multiplied out."""

from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement
from typing import TypeAlias

import sympy
from sympy import Expr, Symbol

from geometry.exact_arithmetic import exact_number
from geometry.kernels import Kernel
from solvers.exact.gram import ExactGram, NotExact
from teaching.worked.guess import Guess
from teaching.worked.notation import (
    chain,
    factor,
    number,
    polynomial,
    signed_sum,
)
from teaching.worked.solving import Solving
from teaching.worked.steps import Equation, Lit, Matrix, Part, WorkedStep

Gram: TypeAlias = Mapping[tuple[int, int], Expr]
# With more terms, the kernel of each support vector is not multiplied out by itself.
_MOST_TERMS = 10


def kernel_with(gram: ExactGram, row: int, x: Sequence[Expr]) -> Expr | None:
    """k(xᵢ, x) as the user has chosen it: a linear kernel keeps its constant."""
    if gram.features is None:
        return gram.kernel.symbolic(gram.points[row], x)
    return gram.with_point(row, x)


def gram_of(gram: ExactGram, rows: Sequence[int]) -> Gram:
    """Raises NotExact."""
    entries = {(i, j): kernel_with(gram, i, gram.points[j]) for i in rows for j in rows}
    if not all(entry is not None and entry.is_Rational for entry in entries.values()):
        raise NotExact
    return entries


def kernel_equation(kernel: Kernel) -> Equation:
    return Equation(f"k(x, z) = {kernel.formula(lambda value: factor(exact_number(value)))}")


def gram_step(guess: Guess, gram: Gram) -> WorkedStep:
    rows, letter = sorted(guess.signs), guess.words.argument
    first, second = rows[0], rows[min(1, len(rows) - 1)]
    example = (
        f"k({guess.argument(first)}, {guess.argument(second)}) = {number(gram[first, second])}"
    )
    parts: list[Part] = [
        f"Work out $K_{{ij}} = k({letter}_i, {letter}_j)$ for every pair of points. For example, "
        f"${example}$. The matrix is symmetric, so half of it is enough.",
        Matrix("K", [[number(gram[i, j]) for j in rows] for i in rows]),
    ]
    return WorkedStep("The Gram matrix", parts, Lit([first, second]))


def dual_squares(guess: Guess, gram: Gram) -> str:
    """−½‖w‖² in the multipliers, to follow the dual's other terms."""
    terms = []
    for i, j in combinations_with_replacement(sorted(guess.signs), 2):
        first, second = guess.symbol(i).name, guess.symbol(j).name
        coefficient = guess.signs[i] * guess.signs[j] * gram[i, j]
        terms.append((coefficient, f"{first}^2") if i == j else (2 * coefficient, first + second))
    return rf" − \frac{{1}}{{2}}({signed_sum(terms)})"


def function_of(solving: Solving, gram: ExactGram, x: Sequence[Symbol]) -> Expr | None:
    """f, if it is a polynomial in x."""
    f = solving.b
    for row in solving.support:
        term = kernel_with(gram, row, x)
        if term is None:
            return None
        f += solving.share(row) * term
    return sympy.expand(f) if polynomial(f, x) else None


def kernel_sum(solving: Solving) -> str:
    terms = [
        (solving.share(row), f"k({solving.guess.argument(row)}, x)") for row in solving.support
    ]
    return signed_sum([*terms, (solving.b, "")])


def function_step(solving: Solving, gram: ExactGram, x: Sequence[Symbol]) -> WorkedStep:
    words = solving.words
    general = f"∑ {words.coefficient} k({words.argument}_i, x) + b"
    parts: list[Part] = [
        f"Only the points with ${words.multiplier} ≠ 0$ have a term in $f$:",
        Equation(chain("f(x)", general, kernel_sum(solving))),
    ]
    f = function_of(solving, gram, x)
    if f is None:
        parts.append("This does not multiply out to a short polynomial, so we leave it as a sum.")
    elif solving.support:
        parts.append("Multiply out each kernel, and collect the terms:")
        for row in solving.support:
            term = sympy.expand(kernel_with(gram, row, x))
            if len(term.args) <= _MOST_TERMS and (written := polynomial(term, x)):
                parts.append(Equation(f"k({solving.guess.argument(row)}, x) = {written}"))
        parts.append(Equation(f"f(x) = {polynomial(f, x)}", "So"))
    return WorkedStep("Write out $f$", parts, Lit(solving.support, ("boundary", "cut", "fit")))
