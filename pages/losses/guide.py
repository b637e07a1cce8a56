"""The guided steps on losses."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit, logit

from geometry.arrays import Array
from geometry.lines import foot
from pages.losses.settings import NAMES, Loss, Settings
from pages.losses.view import angle_name
from scenes.presets import OVERLAPPING, SEPARABLE, Preset, Random, Sample
from scenes.scene import Scene
from solvers.results import Unsolved
from solvers.separability import separability
from teaching.steps import Answered, Do, Predict, Step

CLOSE_CLASSES = replace(OVERLAPPING, title="Close classes", size=24, noise=0.25, seed=3)
# Places for a point of class +1, far on its own side and far on the other.
_RIGHT, _WRONG = (7.0, -1.0), (-5.0, -5.0)
_COMPARED: tuple[Loss, ...] = ("hinge", "logistic", "squared-hinge")
_HIGH_COST = 3


def _with_outlier(title: str, place: tuple[float, float]) -> Preset:
    def draw(size: int, noise: float, random: Random) -> Sample:
        points, labels = CLOSE_CLASSES.draw(size, noise, random)
        return np.vstack([points[:-1], place]), np.append(labels[:-1], 1)

    return replace(CLOSE_CLASSES, title=title, draw=draw)


FAR_AND_RIGHT = _with_outlier("An outlier on its own side", _RIGHT)
FAR_AND_WRONG = _with_outlier("An outlier on the wrong side", _WRONG)


def _moved_point_costs_much(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if now.scene.settings.loss != "hinge" or "losses" not in now.view.values:
        return False
    moved = (now.scene.points != start.scene.points).any(axis=1)
    return bool((now.view.values["losses"][moved] > _HIGH_COST).any())


def _safest(start: Answered[Settings]) -> int:
    """The point of class +1 that is farthest from the boundary."""
    return int(np.argmax(start.view.values["decision"]))


def _far_out(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_point(_safest(start), _RIGHT)


def _turn(before: Array, after: Array) -> float:
    """The angle between two normals."""
    return abs(float(np.angle(complex(*after) / complex(*before))))


def _moved(before: Answered[Settings], after: Answered[Settings]) -> int:
    return int(_turn(before.view.values["w"], after.view.values["w"]) > 1e-6)


def _share_pulling(before: Answered[Settings], after: Answered[Settings]) -> int:
    was, now = (np.count_nonzero(each.view.values["alpha"]) for each in (before, after))
    if now == len(after.scene.points):
        return 2
    return 1 if now > was else 0


def _three_to_one(start: Answered[Settings], now: Answered[Settings]) -> bool:
    f = now.view.values.get("query_decision")
    return f is not None and now.scene.settings.loss == "logistic" and 0.7 <= expit(abs(f)) <= 0.8


def _place_of_three_to_one(start: Answered[Settings]) -> Scene[Settings]:
    w, b = start.view.values["w"], start.view.values["b"]
    return start.scene.with_settings(query=foot(np.array([-1.5, 2]), w, b - logit(0.75)).tolist())


def _turned_most(before: Answered[Settings], after: Answered[Settings]) -> int:
    old, new = before.view.values["lines"], after.view.values["lines"]
    return int(np.argmax([_turn(old[loss]["w"], new[loss]["w"]) for loss in _COMPARED]))


def _never_stops(start: Answered[Settings], now: Answered[Settings]) -> bool:
    """A perceptron that has only run out of passes would still stop one day."""
    points, labels = now.scene.points, now.scene.labels
    verdicts = separability(np.column_stack([points, np.ones(len(points))]), labels[None])
    return not isinstance(verdicts, Unsolved) and not verdicts.separable[0]


def _among_the_others(start: Answered[Settings]) -> Scene[Settings]:
    scene = start.scene
    return scene.with_point(_safest(start), scene.points[scene.labels < 0].mean(axis=0))


STEPS: Sequence[Step[Settings]] = (
    Step(
        "What should a point cost? The curve says. It uses $y f(x)$, which is positive on the "
        "point's own side of the boundary. Drag a point to the wrong side, until it costs more "
        f"than {_HIGH_COST}.",
        task=Do(
            _moved_point_costs_much,
            lambda start: start.scene.with_point(_safest(start), (-2.4, -2.0)),
            "That cost is its loss. The 0–1 loss only counts mistakes, and gives a solver no "
            "slope to follow. The SVM uses this bent line instead: the hinge loss.",
            points="moved",
        ),
    ),
    Step(
        "Take the round point that is farthest from the boundary. Move it much farther out, on "
        "its own side. What does the boundary do?",
        task=Predict(
            ("It stays", "It moves"),
            _far_out,
            _moved,
            "A point pulls as hard as the curve is steep under it. Beyond the margin the hinge is "
            "flat. So only the ringed points pull: that is why an SVM has support vectors.",
            watch=("$w$",),
        ),
    ),
    Step(
        "This is the squared loss, as in fitting a line by least squares. The same point moves far "
        "out again, still on its own side. What does the boundary do?",
        settings={"loss": "squared"},
        task=Predict(
            ("It stays", "It moves"),
            _far_out,
            _moved,
            "This curve rises on both sides. The point pays for being too right, and the boundary "
            "turns to make that cheaper.",
            watch=("$w$",),
        ),
    ),
    Step(
        "Back to the hinge: only the ringed points pull. The logistic loss is like a hinge with a "
        "smooth corner. How many points will pull under it?",
        task=Predict(
            ("No more than now", "A few more", "All of them"),
            lambda start: start.scene.with_settings(loss="logistic"),
            _share_pulling,
            "The curve comes close to 0, but is never flat. This is logistic regression. It has "
            "no support vectors, because every point helps to place the boundary.",
            watch=("points that pull",),
        ),
    ),
    Step(
        "Logistic regression also says how sure it is. Drag the “?” to a place where the "
        "probability of its class is between 70% and 80%.",
        settings={"loss": "logistic", "query": [2.5, -1.5]},
        task=Do(
            _three_to_one,
            _place_of_three_to_one,
            "The probability is 50% on the boundary, and grows with the distance from it. The "
            "hinge loss gives a class, but no probability.",
        ),
    ),
    Step(
        "Here each loss has its own boundary, and they nearly agree. One round point now moves far "
        "to the wrong side. Which of these three boundaries turns most?",
        settings={"compare": True},
        hide=("squared", "perceptron", "query"),
        task=Predict(
            tuple(NAMES[loss].capitalize() for loss in _COMPARED),
            lambda start: start.scene.with_point(_safest(start), _WRONG),
            _turned_most,
            "On the wrong side, the hinge and the logistic loss never get steeper than 1. The "
            "squared hinge gets ever steeper, so one outlier can pull as hard as many points.",
            watch=tuple(map(angle_name, _COMPARED)),
        ),
    ),
    Step(
        "The perceptron is an older method. It visits the points in turn, and moves its line at "
        "each mistake. Here it has stopped. Drag a point so that it cannot stop.",
        preset=SEPARABLE,
        settings={"compare": True},
        hide=("squared", "squared-hinge", "logistic"),
        task=Do(
            _never_stops,
            _among_the_others,
            "The perceptron stops at the first line with no mistake, whatever its margin. If there "
            "is no such line, it never stops. A loss with a penalty always has a best answer.",
            points="moved",
        ),
    ),
)
