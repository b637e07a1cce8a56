"""min ½‖w‖² + CΣℓ(yᵢf(xᵢ)) with b free, for four losses ℓ.

The two hinges are soft margins. The other two are smooth, and are `losses.regularised_primal` with
λ = 1/(2C) and no penalty on b. In all four, αᵢ = −Cℓ′(yᵢf(xᵢ)) and w = Σαᵢyᵢxᵢ.
"""

from collections.abc import Callable

import numpy as np

from geometry.arrays import Array, Integers
from solvers.classifier import LinearClassifier, linear_classifier
from solvers.losses import LOSSES
from solvers.numerics.hinge import has_both_classes
from solvers.numerics.smooth import solve_smooth
from solvers.results import ONE_CLASS, Unsolved
from solvers.soft_margin import soft_margin

LOSS_OF_MARGIN: dict[str, Callable[[Array], Array]] = {
    "hinge": lambda m: np.maximum(0, 1 - m),
    "squared-hinge": lambda m: np.maximum(0, 1 - m) ** 2,
    "logistic": lambda m: np.logaddexp(0, -m),
    "squared": lambda m: (1 - m) ** 2,
}


def classifier(points: Array, labels: Integers, C: float, loss: str) -> LinearClassifier | Unsolved:
    """`loss` is a key of `LOSS_OF_MARGIN`. Under "squared", α is negative beyond the margin."""
    if loss == "hinge":
        return soft_margin(points, labels, C)
    if loss == "squared-hinge":
        return soft_margin(points, labels, C, slack="squared")
    if not has_both_classes(labels):
        return ONE_CLASS
    found = solve_smooth(LOSSES[loss], points, labels, C)
    return found if isinstance(found, Unsolved) else linear_classifier(found, labels)
