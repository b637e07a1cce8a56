"""Which points hold a solution up. An interior-point α is never exactly 0, so α cannot say."""

from collections.abc import Callable

import numpy as np

from geometry.arrays import Array, Integers
from geometry.sides import mistakes

OUTSIDE, ON_MARGIN, INSIDE, MISCLASSIFIED = (
    "outside the margin",
    "on the margin",
    "inside the margin",
    "misclassified",
)


def without_residue(alpha: Array, margins: Array) -> Array:
    """α, with exact zeros off the support. `margins` are the yᵢf(xᵢ).

    At the optimum αᵢ(yᵢf(xᵢ) − 1) ≤ 0, so of two positive factors the smaller is the true zero.
    """
    return np.where(alpha > alpha.max() * np.maximum(margins - 1, 1e-6), alpha, 0.0)


def sparse_proof(alpha: Array, margins: Array, dual: Callable[[Array], float]) -> Array:
    """α without residue, as long as it still reaches its `dual` value.

    Across a hair of a band, weights of a millionth are no residue: they set its direction.
    """
    sparse = without_residue(alpha, margins)
    if np.allclose([sparse.sum(), dual(sparse)], [alpha.sum(), dual(alpha)], rtol=1e-5, atol=0):
        return sparse
    return np.where(margins < 2, alpha, sparse)


def point_roles(margins: Array, labels: Integers) -> list[str]:
    """Where each point stands, from its yᵢf(xᵢ)."""
    excess = margins - 1
    # When w is tiny a whole class is close to its margin, and "on it" has to mean closer still.
    nearby = excess[np.abs(excess) < 1]
    tolerance = float(np.clip(1e-5 * np.abs(nearby).max(initial=0), 1e-7, 1e-5))
    roles = np.select(
        [excess > tolerance, excess >= -tolerance, ~mistakes(labels, labels * margins)],
        [OUTSIDE, ON_MARGIN, INSIDE],
        MISCLASSIFIED,
    )
    return list(roles.tolist())


def soft_roles(
    margins: Array, labels: Integers, alpha: Array, C: Array | float | None
) -> list[str]:
    """As `point_roles`, helped by α, which still tells when w is too short for f to.

    `C` is the bound on α, or None for squared slack, which has none.
    """
    roles = np.array(point_roles(margins, labels), dtype=object)
    if C is None:
        roles[(alpha > 0) & (roles == ON_MARGIN)] = INSIDE
    else:
        roles[(alpha > 1e-4 * alpha.max()) & (alpha < C * (1 - 1e-4)) & (margins > 0.5)] = ON_MARGIN
    return list(roles.tolist())
