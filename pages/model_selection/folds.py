"""Into how many parts the points are dealt, and whether there are enough points for that."""

import numpy as np

from figures.text import verbatim
from scenes.scene import Scene

# One point in this many is kept for the test, so a class needs as many.
TEST_FOLDS = 4
FOLDS = 5


def too_few_points(scene: Scene) -> str:
    """Why there are too few points for a search, or else an empty string."""
    classes, sizes = np.unique(scene.labels, return_counts=True)
    if len(classes) < 2:
        return f"It takes two classes or more, of at least {TEST_FOLDS} points each."
    if sizes.min() < TEST_FOLDS:
        name = verbatim(scene.class_name(classes[sizes.argmin()]))
        return f"To hold some out, a class needs {TEST_FOLDS} points: {name} has {sizes.min()}."
    return ""
