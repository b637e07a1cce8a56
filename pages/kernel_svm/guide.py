"""The guided steps of the kernel SVM."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pages.kernel_svm.settings import QUADRATIC, Settings
from pages.kernel_svm.worked_example import Pair
from scenes.presets import CIRCLES, MOONS
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

NOISY_MOONS = replace(MOONS, title="Noisy moons", size=90, noise=0.65, seed=3)


def _with_gamma(start: Answered[Settings], gamma: float) -> Scene[Settings]:
    return start.scene.with_settings(kernel={"name": "rbf", "gamma": gamma})


def _another_pair(start: Answered[Settings], now: Answered[Settings]) -> bool:
    shown = now.scene.settings.shows_worked_example
    return shown and Pair.of(now.scene) != Pair.of(start.scene)


def _all_right(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return now.view.values.get("training_error") == 0


def _asked_in_the_other_class(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return bool(now.view.values.get("query_decision", 0) * start.view.values["query_decision"] < 0)


def _ask_in_the_other_class(start: Answered[Settings]) -> Scene[Settings]:
    values = start.view.values
    opposite = np.argmin(values["decision"] * values["query_decision"])
    return start.scene.with_settings(query=(start.scene.points[opposite] + 0.1).tolist())


def _change_of_test_error(before: Answered[Settings], after: Answered[Settings]) -> int:
    return 1 + int(np.sign(after.view.values["test_error"] - before.view.values["test_error"]))


_HULLS = ("hull", "reduced-hull", "closest")
_PLANE = {"feature_space": "none"}
_QUADRATIC = {**_PLANE, "kernel": QUADRATIC.document(), "C": None}
STEPS: Sequence[Step[Settings]] = (
    Step(
        "Here is the last lesson’s quadratic lift $φ$, and two points $x$ and $z$. We can lift "
        "both, and take their inner product. Or we can just square $x · z$, with no lift at all. "
        "Drag a green diamond. Do the two ways still agree?",
        preset=CIRCLES,
        settings={**_QUADRATIC, "worked_example": True},
        hide=("field", "boundary", "margin", "support", "explicit", "query"),
        task=Do(
            _another_pair,
            lambda start: start.scene.with_settings(pair_z=[1.0, 1.0]),
            "They agree for any two points. A shortcut like $(x · z)^2$, which gives the inner "
            "product after a lift, is called a kernel: $k(x, z)$.",
            points="free",
            watch=("$φ(x) · φ(z)$", "$(x · z)^2$"),
        ),
    ),
    Step(
        "Why is that useful? $w$ is a weighted sum of the lifted support vectors. So $f$ at the "
        "“?” needs only their inner products with it: one vote each. Training needs only inner "
        "products too. The kernel finds the same curve as the lift.",
        preset=CIRCLES,
        settings={**_QUADRATIC, "query": [1.0, 2.0]},
        hide=("field", "margin"),
    ),
    Step(
        "So we need never compute the features. That is the kernel trick. The linear kernel is "
        "plain $x · z$, and gives only lines. Choose another kernel, until every point is right.",
        settings={**_PLANE, "kernel": {"name": "linear"}, "C": 10},
        hide=("query",),
        uses=("kernel",),
        task=Do(
            _all_right,
            lambda start: _with_gamma(start, 1),
            "The solver is the same. Only the formula for inner products has changed.",
            watch=("training error",),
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
            "The boundary is the curve on which the votes and $b$ add up to 0.",
            watch=("new point",),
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
        "$γ$ (“gamma”) sets how fast the rbf fades. The hollow points are held out: the SVM "
        "never sees them, so they are a fair test. If $γ$ goes from 0.5 to 50, what happens to the "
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
            watch=("test error",),
        ),
    ),
)
