"""Exact optima of small quadratic programmes, in fractions. It shares no code with the solvers.

Every problem is min ½zᵀHz + q·z + ΣCⱼ·max(0, pⱼ − aⱼ·z), with a diagonal H. A point that meets the
optimality conditions exactly is the optimum, however it was guessed.
"""

from fractions import Fraction
from itertools import product

import numpy as np

OUTSIDE, ON, INSIDE = range(3)


def exact(values):
    """Whole numbers and short decimals or ratios, as the fractions that they stand for."""
    return np.vectorize(lambda v: Fraction(float(v)).limit_denominator(10**6), [object])(values)


def solve(matrix, right, guess):
    """A solution by elimination, in which unknowns that are left open keep their guess."""
    rows, pivots = np.column_stack([matrix, right - matrix @ guess]).tolist(), []
    for column in range(len(guess)):
        at = len(pivots)
        found = next((i for i in range(at, len(rows)) if rows[i][column]), None)
        if found is not None:
            rows[at], rows[found] = rows[found], rows[at]
            rows[at] = [entry / rows[at][column] for entry in rows[at]]
            for i, row in enumerate(rows):
                if i != at and row[column]:
                    rows[i] = [a - row[column] * b for a, b in zip(row, rows[at], strict=True)]
            pivots.append(column)
    solution = guess.copy()
    solution[pivots] += [row[-1] for row in rows[: len(pivots)]]
    return None if any(row[-1] for row in rows[len(pivots) :]) else solution


def optimum(diagonal, q, rows, p, C, z, alpha, ridge=0):
    """The exact z and α near those given. Squared slack has C = ∞ and ξ = ridge·α."""
    H, q, rows = exact(np.diag(diagonal)), exact(q), exact(rows)
    p, cap = exact(np.broadcast_to(p, len(rows))), C if np.isinf(C) else exact(C).item()
    near = 1e-5 * max(alpha)
    choices = [
        [OUTSIDE, ON] if a <= near else [INSIDE, ON] if a >= C - near else [ON] for a in alpha
    ]
    for places in map(np.array, product(*choices)):
        on, weights = places == ON, exact(0 * alpha)
        weights[places == INSIDE] = cap
        corner = exact(np.eye(on.sum())) * ridge
        system = np.block([[H, -rows[on].T], [rows[on], corner]])
        guess = np.array([Fraction(v) for v in [*z, *alpha[on]]], dtype=object)
        found = solve(system, np.append(weights @ rows - q, p[on]), guess)
        if found is None:
            continue
        point, weights[on] = found[: len(z)], found[len(z) :]
        excess = rows @ point - p
        in_box = all(0 <= weight <= cap for weight in weights)
        if in_box and all(excess[places == OUTSIDE] >= 0) and all(excess[places == INSIDE] <= 0):
            return point, weights
    raise AssertionError("No exact optimum lies near this answer.")
