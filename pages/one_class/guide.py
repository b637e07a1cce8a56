"""The guided steps of the one-class SVM."""

from collections.abc import Sequence

import numpy as np

from geometry.arrays import Array
from geometry.kernels import Decaying
from pages.one_class.model import Region
from pages.one_class.settings import Settings
from scenes.presets import Preset, Random, Sample
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

_RBF = {"name": "rbf", "gamma": 0.5}
_SMALL_RADIUS = 1.5
_GAP = [0, 0]


def _one_class(points: Array) -> Sample:
    return points, np.ones(len(points), dtype=np.int64)


def _cloud(size: int, noise: float, random: Random) -> Sample:
    points = np.array([2.4, 1.6]) + 2 * noise * random.normal(size=(size, 2))
    points[-1] = 5.6, 2.8
    return _one_class(points)


def _two_groups(size: int, noise: float, random: Random) -> Sample:
    centres = np.resize([[-1.8, -0.7], [1.8, 0.7]], (size, 2))
    return _one_class(centres + 1.6 * noise * random.normal(size=(size, 2)))


def _crescent(size: int, noise: float, random: Random) -> Sample:
    angles = np.pi / 2 + 0.85 * random.normal(size=size)
    arc = 2.2 * np.column_stack([np.cos(angles), np.sin(angles)])
    return _one_class(arc + 0.8 * noise * random.normal(size=(size, 2)))


CLOUD = Preset("A cloud and a stray point", _cloud, size=30, seed=2, classes=1)
TWO_GROUPS = Preset("Two groups", _two_groups, size=50, seed=2, classes=1)
CRESCENT = Preset("A crescent", _crescent, size=60, seed=2, classes=1)


def _is_outside(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return bool(now.view.values.get("query_decision", 0) < 0)


def _nudged_inside(start: Answered[Settings]) -> Scene[Settings]:
    values = start.view.values
    deepest = int(np.argmax(values["decision"]))
    return start.scene.with_point(deepest, values["centre"] + [0.3, -0.6 * values["radius"]])


def _change_of_radius(before: Answered[Settings], after: Answered[Settings]) -> int:
    change = after.view.values["radius"] / before.view.values["radius"] - 1
    return 1 + int(np.sign(round(change, 6)))


def _stray_left_out(start: Answered[Settings], now: Answered[Settings]) -> bool:
    """Only a circle has a centre in the plane."""
    return "centre" in now.view.values and now.view.values["radius"] < _SMALL_RADIUS


def _gap_left_out(start: Answered[Settings], now: Answered[Settings]) -> bool:
    """The gap is where the “?” starts, wherever that has been dragged since."""
    if "decision" not in now.view.values:
        return False
    region: Region = now.view.solution
    return bool(region(np.array([_GAP], dtype=float))[0] < 0)


def _why_the_gap_is_out(now: Answered[Settings]) -> str:
    ball = "It is still a ball, but in feature space."
    if isinstance(now.scene.settings.kernel, Decaying):
        return (
            f"{ball} Each support vector votes for the places near it. In the gap, the votes are "
            "too weak."
        )
    return f"{ball} There, the “?” is farther from the centre than the radius $R$."


def _most_outside(before: Answered[Settings], after: Answered[Settings]) -> int:
    share = np.mean(after.view.values["decision"] < 0)
    if share == 0:
        return 0
    return 1 if share <= 0.5 else 2


STEPS: Sequence[Step[Settings]] = (
    Step(
        "These points are all normal examples of one thing. The circle is the smallest one that "
        "holds them all. Drag the “?” to a place where a new point would count as unusual.",
        settings={"query": [3.6, 0.6]},
        task=Do(
            _is_outside,
            lambda start: start.scene.with_settings(query=[6.4, 0.4]),
            "Its distance from the centre is larger than the radius $R$. Finding such points is "
            "called novelty detection. The circle is the smallest enclosing ball.",
        ),
    ),
    Step(
        "Only the ringed points touch the circle. A point near the centre now moves outwards, but "
        "stays inside. What does the circle do?",
        task=Predict(
            ("It shrinks", "It stays", "It grows"),
            _nudged_inside,
            _change_of_radius,
            "Only the ringed points hold the circle. They are its support vectors, and the centre "
            "is a weighted average of them.",
            watch=("radius $R$",),
        ),
    ),
    Step(
        "One stray point makes the circle much too large. The slider sets the share of points that "
        "may stay outside. It is called $ν$ (“nu”). Raise it until the circle’s radius is below "
        f"{_SMALL_RADIUS}.",
        uses=("nu",),
        task=Do(
            _stray_left_out,
            lambda start: start.scene.with_settings(nu=0.15),
            "A point outside pays a penalty, as in the soft margin. At most a share $ν$ of the "
            "points is outside, and at least that share are support vectors.",
            watch=("radius $R$",),
        ),
    ),
    Step(
        "Here the points form two groups, and the circle calls the empty gap normal. Choose a "
        "kernel that puts the “?” outside.",
        preset=TWO_GROUPS,
        settings={"nu": 0.1, "query": _GAP},
        uses=("kernel",),
        task=Do(
            _gap_left_out,
            lambda start: start.scene.with_settings(kernel=_RBF),
            _why_the_gap_is_out,
        ),
    ),
    Step(
        "With the rbf kernel, the boundary follows the points. If $ν$ goes from 0.1 to 0.5, how "
        "many points will be outside?",
        preset=CRESCENT,
        settings={"nu": 0.1, "kernel": _RBF},
        task=Predict(
            ("None", "Some, but at most half", "More than half"),
            lambda start: start.scene.with_settings(nu=0.5),
            _most_outside,
            "The region keeps the places where the points are dense. $ν$ has the same meaning "
            "with every kernel.",
            watch=("outside",),
        ),
    ),
    Step(
        "The second picture is feature space. Raise $ν$, and the reduced hull shrinks. Its nearest "
        "point to the origin is always the centre $c$. The one-class SVM separates the points from "
        "the origin, with a flat boundary.",
        preset=CRESCENT,
        settings={"nu": 0.3, "kernel": {"name": "rbf", "gamma": 0.2}, "feature_space": True},
        uses=("feature_space",),
    ),
)
