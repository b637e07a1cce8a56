"""The guided steps, from a line drawn by hand to the KKT conditions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from geometry.lines import foot
from pages.max_margin.settings import Settings
from scenes.presets import OUTLIER, THREE_POINTS
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step
from teaching.trends import trend_of

# Each step shows only what has been explained by then.
_FORMULA = ("normal", "query")
_SOLUTION = ("boundary", "margin", "width", "support", *_FORMULA)


def _near_the_best(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    return bool(values.get("own_margin", 0) >= 0.9 * values.get("width", np.inf) / 2)


def _best_line(start: Answered[Settings]) -> Scene[Settings]:
    w, b = start.view.values["w"], start.view.values["b"]
    first, second = foot(np.array([[-1.0, 1.5], [1.0, -1.5]]), w, b).tolist()
    return start.scene.with_settings(own_from=first, own_to=second)


def _moved_without_effect(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if now.view.status != "solved":
        return False
    before, after = start.scene.points, now.scene.points
    same_line = all(
        np.allclose(start.view.values[name], now.view.values[name], atol=1e-4)
        for name in ("w", "b")
    )
    return same_line and bool(np.linalg.norm(after - before, axis=1).max() > 0.3)


def _move_the_farthest(start: Answered[Settings]) -> Scene[Settings]:
    index = int(np.argmax(start.view.values["decision"]))
    w = start.view.values["w"]
    along = np.array([w[1], -w[0]]) / np.linalg.norm(w)
    return start.scene.with_point(index, start.scene.points[index] + along)


def _without_heaviest(start: Answered[Settings]) -> Scene[Settings]:
    keep = np.arange(len(start.scene.points)) != np.argmax(start.view.values["alpha"])
    return replace(start.scene, points=start.scene.points[keep], labels=start.scene.labels[keep])


def _asked_on_the_boundary(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return bool(abs(now.view.values.get("query_decision", np.inf)) < 0.15)


def _ask_on_the_boundary(start: Answered[Settings]) -> Scene[Settings]:
    w, b = start.view.values["w"], start.view.values["b"]
    place = foot(np.array(start.scene.settings.query), w, b)
    return start.scene.with_settings(query=place.tolist())


def _classes_closer(start: Answered[Settings]) -> Scene[Settings]:
    """Each class moves half a margin towards the boundary."""
    scene, w = start.scene, start.view.values["w"]
    return replace(scene, points=scene.points - np.outer(scene.labels, w / (w @ w)) / 2)


def _another_point_pushes(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if now.view.status != "solved":
        return False
    moved = (start.scene.points != now.scene.points).any(axis=1)
    return bool(now.view.values["alpha"][moved & (start.view.values["alpha"] == 0)].any())


def _move_into_the_margin(start: Answered[Settings]) -> Scene[Settings]:
    values = start.view.values
    index = int(np.argmax(values["decision"]))
    place = foot(start.scene.points[index], values["w"], values["b"] - 0.5)
    return start.scene.with_point(index, place)


STEPS: Sequence[Step[Settings]] = (
    Step(
        "Many lines separate these classes. Which has the largest margin? Drag the green grips "
        "until your line is as far from the nearest point as it can be.",
        settings={"own_line": True},
        hide=_SOLUTION,
        task=Do(
            _near_the_best,
            _best_line,
            "That is at least 90% of the maximum margin. An SVM finds the maximum exactly.",
        ),
    ),
    Step(
        "The line between the classes is called the boundary. This one has the maximum margin. "
        "The dashed margin lines touch the nearest points. "
        "Does every point matter? Move one so that the boundary stays where it is.",
        hide=_FORMULA,
        task=Do(
            _moved_without_effect,
            _move_the_farthest,
            "Only the ringed points hold the boundary in place. They are its support vectors.",
            points="moved",
        ),
    ),
    Step(
        "How does a computer tell the sides apart? For a point $x$ it computes $f(x) = w · x + b$, "
        "which is $w_1 x_1 + w_2 x_2 + b$. The vector $w$ points across the boundary, and the "
        "number $b$ shifts it. Drag the “?” to where $f$ is 0.",
        settings={"query": [2.6, -0.6]},
        task=Do(
            _asked_on_the_boundary,
            _ask_on_the_boundary,
            "$f$ is 0 on the boundary, +1 on one margin line and −1 on the other. "
            "The sign of $f$ gives the class.",
        ),
    ),
    Step(
        "Seen from the side, $f$ is a ramp. From one margin line to the other it always climbs by "
        "2, from −1 to +1. Its slope is $‖w‖$, the length of $w$. "
        "If the classes move closer together, what happens to $‖w‖$?",
        settings={"side_view": True},
        hide=("query",),
        task=Predict(
            ("It shrinks", "It stays", "It grows"),
            _classes_closer,
            trend_of("norm"),
            "Half the width needs twice the slope: the width is $2/‖w‖$, and the margin $1/‖w‖$. "
            "So an SVM looks for the shortest $w$ that keeps all points out of the margin.",
            watch=("width", "length $‖w‖$"),
        ),
    ),
    Step(
        "Think of each support vector as pushing on its margin line. How hard it pushes is its "
        "Lagrange multiplier, $α$. If we remove the point that pushes hardest, "
        "what happens to the margin?",
        settings={"multipliers": True},
        hide=_FORMULA,
        task=Predict(
            ("It narrows", "It stays", "It widens"),
            _without_heaviest,
            trend_of("width"),
            "The margin grows until other points stop it. They push now.",
            watch=("margin",),
        ),
    ),
    Step(
        "Can a point push from far away? Drag a point that has no ring towards the boundary, "
        "until it gets an arrow.",
        settings={"multipliers": True},
        hide=_FORMULA,
        task=Do(
            _another_point_pushes,
            _move_into_the_margin,
            "Only a point on a margin line pushes. No point is inside the margin. The pushes "
            "balance. These three rules are the KKT conditions, and only the best line meets them.",
            points="moved",
        ),
    ),
    Step(
        "How do you find $w$ and $b$ on paper? The worked solution beside the picture shows how. "
        "Try each step yourself, and then press “Next step” under it.",
        preset=THREE_POINTS,
        settings={"worked_solution": True},
        hide=("query",),
    ),
    Step(
        "One point has moved in among the other class, and now no line separates them. How can "
        "we be sure? The shaded shapes around the classes overlap. They are convex hulls, "
        "and the next lesson is about them.",
        preset=replace(OUTLIER, seed=52),
        hide=("query",),
    ),
)
