"""The guided steps of the kernel SVM."""

from dataclasses import replace

import numpy as np

from scenes.presets import CIRCLES, MOONS
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

NOISY_MOONS = replace(MOONS, title="Noisy moons", size=90, noise=0.65, seed=3)


def _with_gamma(start: Answered, gamma: float) -> Scene:
    return start.scene.with_settings(kernel={"name": "rbf", "gamma": gamma})


def _all_right(start: Answered, now: Answered) -> bool:
    same_points = np.array_equal(start.scene.points, now.scene.points)
    return same_points and now.view.values.get("training_error") == 0


def _asked_in_the_other_class(start: Answered, now: Answered) -> bool:
    return bool(now.view.values.get("query_decision", 0) * start.view.values["query_decision"] < 0)


def _ask_in_the_other_class(start: Answered) -> Scene:
    values = start.view.values
    opposite = np.argmin(values["decision"] * values["query_decision"])
    return start.scene.with_settings(query=(start.scene.points[opposite] + 0.1).tolist())


def _change_of_test_error(before: Answered, after: Answered) -> int:
    return 1 + int(np.sign(after.view.values["test_error"] - before.view.values["test_error"]))


_HULLS = ("hull", "reduced-hull", "full-hull", "closest")
_PLANE = {"feature_space": "none"}
STEPS = (
    Step(
        "An SVM uses its points only through inner products: $x · z$, for points $x$ and $z$. A "
        "kernel, $k(x, z)$, gives the inner product of the two after a lift. This one, "
        "$(x · z)^2$, stands for the quadratic map. Turn the 3D picture.",
        preset=CIRCLES,
        settings={
            "kernel": {"name": "polynomial", "degree": 2, "c": 0},
            "C": None,
            "feature_space": "3d",
        },
        hide=(*_HULLS, "query"),
    ),
    Step(
        "So we need never compute the features. That is the kernel trick. The linear kernel is "
        "plain $x · z$, and gives only lines. Choose another kernel, until every point is right.",
        settings={**_PLANE, "kernel": {"name": "linear"}, "C": 10},
        hide=("query",),
        task=Do(
            _all_right,
            lambda start: _with_gamma(start, 1),
            "The solver is the same. Only the formula for inner products has changed.",
        ),
    ),
    Step(
        "The rbf (radial basis function) kernel is a bump: it fades with distance. Each support "
        "vector votes for its own class, $y$ = ±1, more strongly when it is near. "
        "The votes and $b$ add up to $f$. "
        "Drag the “?” until the other class wins.",
        settings={**_PLANE, "query": [0.1, -1.5]},
        task=Do(
            _asked_in_the_other_class,
            _ask_in_the_other_class,
            "The boundary is the curve on which the vote is a tie.",
        ),
    ),
    Step(
        "The rbf’s feature space has endlessly many dimensions. The second picture is its shadow, "
        "seen from the side. There the boundary is flat, with a margin as before. "
        "Drag the “?” across the curve, and watch it there.",
        settings={"query": [0.1, -1.5]},
        hide=_HULLS,
    ),
    Step(
        "$γ$ (“gamma”) sets how fast the rbf fades. The pale points are held out: the SVM never "
        "sees them, so they are a fair test. If $γ$ goes from 0.5 to 50, what happens to the "
        "number of mistakes on them?",
        preset=NOISY_MOONS,
        settings={**_PLANE, "kernel": {"name": "rbf", "gamma": 0.5}, "C": 10, "held_out": True},
        hide=("support", "query"),
        task=Predict(
            ("It falls", "It stays", "It rises"),
            lambda start: _with_gamma(start, 50),
            _change_of_test_error,
            "The boundary now draws islands around the training points of one class, and new "
            "points fall between the islands. This is overfitting.",
        ),
    ),
)
