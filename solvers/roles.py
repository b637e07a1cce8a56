"""Where each point stands against the margin of a classifier."""

import numpy as np

from geometry.arrays import Array, Integers
from geometry.sides import mistakes
from solvers import tolerances

OUTSIDE = "outside the margin"
ON_MARGIN = "on the margin"
INSIDE = "inside the margin"
MISCLASSIFIED = "misclassified"


def point_roles(margins: Array, labels: Integers) -> list[str]:
    """Where each point stands, from its yᵢf(xᵢ)."""
    excess = margins - 1
    # When w is tiny a whole class is close to its margin, and "on it" has to mean closer still.
    nearby = float(np.abs(excess[np.abs(excess) < 1]).max(initial=0))
    tolerance = max(tolerances.ON_MARGIN * nearby, tolerances.ALWAYS_ON_MARGIN)
    roles = np.full(len(margins), MISCLASSIFIED, dtype=object)
    roles[~mistakes(labels, labels * margins)] = INSIDE
    roles[excess >= -tolerance] = ON_MARGIN
    roles[excess > tolerance] = OUTSIDE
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
        room = tolerances.CLEARLY_FREE
        free = (alpha > room * alpha.max()) & (alpha < C * (1 - room))
        roles[free & (margins > 0.5)] = ON_MARGIN
    return list(roles.tolist())
