"""The guided steps of the soft margin."""

from collections.abc import Sequence

import numpy as np

from geometry.lines import foot
from pages.soft_margin.settings import Settings
from pages.soft_margin.view import DEEPEST_PUSH
from scenes.presets import OUTLIER, Preset, Random, Sample
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step
from teaching.trends import trend, trend_of


def _along_a_border(size: int, noise: float, random: Random) -> Sample:
    x, labels = np.linspace(-4.4, 4.4, size), np.resize([1, -1], size)
    height = 0.1 * x + 0.8 * labels + 2.4 * noise * random.normal(size=size)
    return np.column_stack([x, height]), labels


# Wide and low like the picture, so that no slack covers another.
BORDER = Preset("Along a border", _along_a_border, size=22, noise=0.3, seed=0)
_RINGS = ("on-margin", "inside", "misclassified")
_NO_LABELS = {"cases": False}


def _freed_of_slack(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if now.view.status != "solved":
        return False
    moved = (start.scene.points != now.scene.points).any(axis=1)
    return bool((moved & (start.view.values["slack"] > 0) & (now.view.values["slack"] == 0)).any())


def _free_the_worst(start: Answered[Settings]) -> Scene[Settings]:
    scene, w, slack = start.scene, start.view.values["w"], start.view.values["slack"]
    worst = int(np.argmax(slack))
    step = scene.labels[worst] * (slack[worst] + 0.6) * w / (w @ w)
    return scene.with_point(worst, np.round(scene.points[worst] + step, 3))


def _brought_to_push_with_C(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if now.view.status != "solved":
        return False
    moved = (start.scene.points != now.scene.points).any(axis=1)
    return bool((moved & (start.view.values["alpha"] == 0) & (now.view.values["slack"] > 0)).any())


def _move_the_farthest_in(start: Answered[Settings]) -> Scene[Settings]:
    scene, values = start.scene, start.view.values
    index = int(np.argmax(values["decision"]))
    place = foot(scene.points[index], values["w"], values["b"] - 0.4)
    return scene.with_point(index, np.round(place, 3))


def _false_alarms(now: Answered[Settings]) -> str:
    scene = now.scene
    count = np.sum(now.view.values["decision"][scene.labels < 0] > 0)
    return (
        "No ill person is missed now. The other class pays with false alarms: the boundary gets "
        f"{count} of the {np.sum(scene.labels < 0)} healthy people wrong."
    )


def _misses_no_positive(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if now.view.status != "solved" or now.scene.settings.positive_weight <= 1:
        return False
    return bool((now.view.values["decision"][now.scene.labels > 0] > 0).all())


def _stray_moved_deeper(start: Answered[Settings]) -> Scene[Settings]:
    scene, w = start.scene, start.view.values["w"]
    stray = int(np.argmin(scene.labels * start.view.values["decision"]))
    step = -scene.labels[stray] * w / np.linalg.norm(w)
    return scene.with_point(stray, np.round(scene.points[stray] + step, 3))


def _change_of_alpha(before: Answered[Settings], after: Answered[Settings]) -> int:
    stray = int(np.argmin(before.scene.labels * before.view.values["decision"]))
    return trend(before.view.values["alpha"][stray], after.view.values["alpha"][stray])


def _hulls_are_centroids(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return now.view.status == "solved" and (now.view.values["nu"] or 0) > 1 - 1e-4


STEPS: Sequence[Step[Settings]] = (
    Step(
        "No line separates these classes. So we let points cross their margin line. A red stroke "
        "shows how far, counted in margins: that is the point’s slack, $ξ$ (“xi”). "
        "Drag a point until its slack is gone.",
        settings=_NO_LABELS,
        hide=(*_RINGS, "query"),
        task=Do(
            _freed_of_slack,
            _free_the_worst,
            "Until now we had a hard margin. This is a soft margin: a point costs nothing outside "
            "it, and more the farther it crosses. That cost is called the hinge loss.",
            points="moved",
        ),
    ),
    Step(
        "The SVM wants a large margin, and little slack. The penalty $C$ says how much slack "
        "counts. If $C$ rises from 0.3 to 10, what does the margin do?",
        settings=_NO_LABELS,
        hide=(*_RINGS, "query"),
        task=Predict(
            ("It narrows", "It stays", "It widens"),
            lambda start: start.scene.with_settings(C=10.0),
            trend_of("width"),
            "Slack now costs more, and a narrower margin has fewer points in it.",
            watch=("width",),
        ),
    ),
    Step(
        "The marked points are the support vectors: they push on the boundary. The crossed one is "
        "deep on the wrong side. If it moves deeper still, what happens to its push, $α$?",
        preset=OUTLIER,
        settings={**_NO_LABELS, "C": 1.0},
        hide=("query",),
        task=Predict(
            ("It falls", "It stays", "It grows"),
            _stray_moved_deeper,
            _change_of_alpha,
            "Every point with slack pushes with $α = C$, however deep it is.",
            watch=("total slack", DEEPEST_PUSH),
        ),
    ),
    Step(
        "So there are three cases. Outside the margin, a point does not push: $α = 0$. On its "
        "margin line, $α$ is between 0 and $C$. With slack, $α = C$. "
        "Drag an unmarked point until it pushes with $C$.",
        hide=("query",),
        task=Do(
            _brought_to_push_with_C,
            _move_the_farthest_in,
            "It has crossed its margin line, and is now a support vector.",
            points="moved",
        ),
    ),
    Step(
        "Divide a push $α$ by the total push of its class, and you get a weight $u$ in a hull, as "
        "in the last lesson. The limit $C$ becomes the cap $μ$. "
        "Lower $C$ until both reduced hulls have shrunk to single points.",
        settings={"dual": True},
        hide=("query",),
        uses=("C",),
        task=Do(
            _hulls_are_centroids,
            lambda start: start.scene.with_settings(C=0.02),
            "All points now push equally, so $c$ and $d$ are the centroids. They alone set the "
            "direction of the boundary. Its position still depends on single points.",
        ),
    ),
    Step(
        "Some mistakes matter more. Say class +1 is an illness that must not be missed. Raise its "
        "weight, which multiplies its penalty, until none of its points is on the wrong side.",
        settings=_NO_LABELS,
        hide=("on-margin", "inside", "query"),
        uses=("positive_weight",),
        task=Do(
            _misses_no_positive,
            lambda start: start.scene.with_settings(positive_weight=8.0),
            _false_alarms,
        ),
    ),
    Step(
        "A good $C$ is hard to guess. You can set a share $ν$ (“nu”) in its place. At most that "
        "share of the points has slack, and at least that share are support vectors. "
        "Move the slider of $ν$, and count the marked points.",
        settings={**_NO_LABELS, "nu": 0.4},
        hide=("query",),
        uses=("nu",),
    ),
)
