"""Edgar Anderson's measurements of two iris species (Fisher, 1936), as scikit-learn ships them."""

from functools import cache
from importlib.metadata import distribution

import numpy as np

from geometry.arrays import Integers
from scenes.presets import Preset, Random, Sample


@cache
def flowers() -> Sample:
    """Sepal length and width of 50 setosa, labelled +1, and 50 versicolor."""
    # Importing scikit-learn would hold up the first lesson, and the whole server, for a second.
    table = distribution("scikit-learn").locate_file("sklearn/datasets/data/iris.csv")
    measurements = np.loadtxt(str(table), delimiter=",", skiprows=1)
    species = measurements[:, -1]
    return measurements[species < 2, :2], np.where(species[species < 2] == 0, 1, -1)


def pick(counts: tuple[int, int], random: Random) -> Integers:
    """The rows of so many flowers of each species."""
    members = (np.flatnonzero(flowers()[1] == label) for label in (1, -1))
    return np.concatenate([random.permutation(m)[:n] for m, n in zip(members, counts, strict=True)])


def _bunch(size: int, noise: float, random: Random) -> Sample:
    points, labels = flowers()
    rows = pick((size // 2, size // 2), random)
    return points[rows], labels[rows]


BUNCH = Preset(
    "Twelve iris flowers",
    _bunch,
    size=12,
    seed=3,
    adjustable=False,
    axis_names=("sepal length (cm)", "sepal width (cm)"),
    class_names={"1": "setosa", "-1": "versicolor"},
)
