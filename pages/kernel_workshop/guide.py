"""The guided steps of the workshop."""

from dataclasses import replace

import numpy as np

from scenes.presets import MOONS, fixed
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

FEW_MOONS = replace(MOONS, size=24)
_FOUR = fixed("Four points", [[1, 0], [1, 1], [-1, 1], [0, -2]], [1, 1, -1, -1])
_LINEAR = {"name": "linear", "c": 0}
_NARROW, _WIDE = {"name": "rbf", "gamma": 2}, {"name": "rbf", "gamma": 0.2}


def _squared(start: Answered) -> Scene:
    return start.scene.with_settings(kernel={"name": "power", "degree": 2, "of": _LINEAR})


def _dimensions(before: Answered, after: Answered) -> int:
    return int(np.clip(after.view.values["rank"] - 2, 0, 3))


def _broken(start: Answered, now: Answered) -> bool:
    return now.view.values.get("verdict") == "indefinite"


def _subtracted(start: Answered) -> Scene:
    return start.scene.with_settings(
        kernel={**start.scene.settings["kernel"], "name": "difference"}
    )


def _change_of_distances(before: Answered, after: Answered) -> int:
    earlier, later = (each.view.values["squared_distances"].sum() for each in (before, after))
    return 1 + int(np.sign(round(later / earlier - 1, 6)))


def _near_the_rbf(start: Answered, now: Answered) -> bool:
    kernel, first = now.scene.settings["kernel"], start.scene.settings["kernel"]
    same_width = kernel.get("gamma") == first["gamma"]
    return same_width and bool(now.view.values.get("series_gap", np.inf) < 0.01)


def _more_terms(start: Answered) -> Scene:
    return start.scene.with_settings(kernel={**start.scene.settings["kernel"], "degree": 12})


STEPS = (
    Step(
        "The matrix holds $k(x_i, x_j) = x_i·x_j$: check an entry. From its eigenvectors alone, "
        "the four points come back as feature vectors, only turned or mirrored.",
        preset=_FOUR,
        settings={"kernel": _LINEAR},
    ),
    Step(
        "Under the linear kernel these 24 points span 2 dimensions: two eigenvalues are not 0. "
        "How many will they span under its square, $(x·z)^2$?",
        settings={"kernel": _LINEAR},
        task=Predict(
            ("Still 2", "3", "4", "More"),
            _squared,
            _dimensions,
            "A product multiplies features in pairs, and $x_1x_2$ is $x_2x_1$. "
            "That leaves $x_1^2$, $√2 x_1x_2$ and $x_2^2$.",
        ),
    ),
    Step(
        "A sum of two kernels is a kernel. Use the menus to make something that is not one, "
        "even after centring.",
        settings={"kernel": {"name": "sum", "left": _NARROW, "right": _WIDE}},
        task=Do(
            _broken,
            _subtracted,
            "The marked weights $v$ give $v^⊤Kv < 0$. No squared length is negative, "
            "so no feature map exists.",
        ),
    ),
    Step(
        "The shading is now the squared distance from $φ(x)$. Centring subtracts the mean from "
        "every feature vector. What happens to the distances?",
        settings={"kernel": {"name": "rbf", "gamma": 0.5}, "show": "distance"},
        task=Predict(
            ("They shrink", "They stay", "They grow"),
            lambda start: start.scene.with_settings(transform="centred"),
            _change_of_distances,
            "Only the origin has moved. Inner products and eigenvalues change; distances do not.",
        ),
    ),
    Step(
        "This kernel is a polynomial between two bumps. Raise its degree until it is within 0.01 "
        "of the rbf on every pair of points.",
        settings={"kernel": {"name": "rbf-series", "degree": 1, "gamma": 0.5}},
        task=Do(
            _near_the_rbf,
            _more_terms,
            "Every partial sum is a kernel, so their limit is one too. "
            "Its features are the monomials of every degree, each times a bump.",
        ),
    ),
)
