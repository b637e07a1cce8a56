"""The guided steps of the workshop."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from geometry.feature_kernels import RBFSeries
from pages.kernel_workshop.motions import shifted, turned
from pages.kernel_workshop.settings import Settings
from scenes.presets import MOONS, fixed
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

FEW_MOONS = replace(MOONS, size=24)
_FOUR = fixed("Four points", [[1, 0], [1, 1], [-1, 1], [0, -2]], [1, 1, -1, -1])
_LINEAR = {"name": "linear", "c": 0}
_NARROW, _WIDE = {"name": "rbf", "gamma": 2}, {"name": "rbf", "gamma": 0.2}
_SERIES = RBFSeries(degree=1, gamma=0.5)


def _squared(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_settings(kernel={"name": "power", "degree": 2, "of": _LINEAR})


def _dimensions(before: Answered[Settings], after: Answered[Settings]) -> int:
    return int(np.clip(after.view.values["rank"] - 2, 0, 3))


def _broken(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return "witness" in now.view.values


def _subtracted(start: Answered[Settings]) -> Scene[Settings]:
    kernel = start.scene.settings.kernel.document()
    return start.scene.with_settings(kernel=kernel | {"name": "difference"})


def _change_of_distances(before: Answered[Settings], after: Answered[Settings]) -> int:
    earlier, later = (each.view.values["squared_distances"].sum() for each in (before, after))
    return 1 + int(np.sign(round(later / earlier - 1, 6)))


def _shifted_and_turned(start: Answered[Settings]) -> Scene[Settings]:
    return replace(start.scene, points=shifted(turned(start.scene.points)))


def _shifted(start: Answered[Settings]) -> Scene[Settings]:
    return replace(start.scene, points=shifted(start.scene.points))


def _matrix_changed(before: Answered[Settings], after: Answered[Settings]) -> int:
    return int(not np.allclose(before.view.solution.products, after.view.solution.products))


def _near_the_rbf(start: Answered[Settings], now: Answered[Settings]) -> bool:
    kernel = now.scene.settings.kernel
    if not isinstance(kernel, RBFSeries) or kernel.gamma != _SERIES.gamma:
        return False
    return bool(now.view.values.get("series_gap", np.inf) < 0.01)


def _more_terms(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_settings(kernel=replace(_SERIES, degree=12).document())


_STAYS_OR_CHANGES = ("It stays", "It changes")
STEPS: Sequence[Step[Settings]] = (
    Step(
        "The table holds the kernel of each pair of points, here $x_i·x_j$. It is called the Gram "
        "matrix, $K$. Check an entry. From $K$ alone, the four points come back as "
        "feature vectors, only turned or mirrored.",
        preset=_FOUR,
        settings={"kernel": _LINEAR, "beside": "features"},
        uses=("beside",),
    ),
    Step(
        "Each positive eigenvalue of $K$ is one dimension of feature space. With the linear "
        "kernel, these 24 points have 2. How many will they have with its square, $(x·z)^2$?",
        settings={"kernel": _LINEAR},
        task=Predict(
            ("Still 2", "3", "4", "More"),
            _squared,
            _dimensions,
            "A product multiplies features in pairs, and $x_1x_2$ is $x_2x_1$. "
            "That leaves $x_1^2$, $√2 x_1x_2$ and $x_2^2$.",
            watch=("eigenvalues $λ$: positive, zero, negative",),
        ),
    ),
    Step(
        "Mercer’s theorem: a symmetric function is a kernel exactly if its Gram matrix never has "
        "a negative eigenvalue. A sum of two kernels passes. Use the menus to make a function "
        "that fails.",
        settings={"kernel": {"name": "sum", "left": _NARROW, "right": _WIDE}},
        uses=("kernel",),
        task=Do(
            _broken,
            _subtracted,
            "The marked weights $v$ give $v^⊤Kv < 0$. No squared length is negative, "
            "so no feature map exists.",
        ),
    ),
    Step(
        "This is the rbf kernel. We turn all the points together, and shift them to the right. "
        "What happens to the Gram matrix?",
        settings={"kernel": {"name": "rbf", "gamma": 0.5}, "beside": "matrix"},
        task=Predict(
            _STAYS_OR_CHANGES,
            _shifted_and_turned,
            _matrix_changed,
            "The rbf sees only distances between points. Shifts and rotations keep those.",
            watch=("mean entry of $K$",),
        ),
    ),
    Step(
        "Now the polynomial kernel, $(x·z + 1)^2$. We only shift the points. "
        "What happens to the Gram matrix?",
        settings={"kernel": {"name": "polynomial", "degree": 2, "c": 1}, "beside": "matrix"},
        task=Predict(
            _STAYS_OR_CHANGES,
            _shifted,
            _matrix_changed,
            "The product $x·z$ is measured from the origin. So with this kernel, it matters where "
            "your data has its zero.",
            watch=("mean entry of $K$",),
        ),
    ),
    Step(
        "The shading is now the squared distance from $x$, measured in feature space. Centring "
        "subtracts the mean from every feature vector. What happens to the distances?",
        uses=("transform", "show"),
        settings={"kernel": {"name": "rbf", "gamma": 0.5}, "show": "distance", "beside": "matrix"},
        task=Predict(
            ("They shrink", "They stay", "They grow"),
            lambda start: start.scene.with_settings(transform="centred"),
            _change_of_distances,
            "Only the origin has moved. Inner products and eigenvalues change; distances do not.",
            watch=("mean squared distance",),
        ),
    ),
    Step(
        "This kernel is a polynomial, multiplied by two bumps. Keep $γ$, and raise the degree "
        "until its gap to the rbf is below 0.01 for every pair of points.",
        settings={"kernel": _SERIES.document(), "beside": "profile"},
        uses=("kernel.degree",),
        task=Do(
            _near_the_rbf,
            _more_terms,
            "Every partial sum is a kernel, so their limit is one too. "
            "Its features are all products of powers of $x_1$ and $x_2$, each times a bump.",
            watch=("largest gap to the rbf",),
        ),
    ),
)
