"""The guided steps of the hard margin."""

from dataclasses import replace

import numpy as np

from geometry.lines import foot
from scenes.presets import OUTLIER, THREE_POINTS
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step
from teaching.trends import trend_of

_SOLUTION = ("boundary", "margin", "normal", "width", "support")


def _near_the_best(start: Answered, now: Answered) -> bool:
    values = now.view.values
    return bool(values.get("own_margin", 0) >= 0.9 * values.get("width", np.inf) / 2)


def _best_line(start: Answered) -> Scene:
    w, b = start.view.values["w"], start.view.values["b"]
    first, second = foot(np.array([[-1.0, 1.5], [1.0, -1.5]]), w, b).tolist()
    return start.scene.with_settings(own_from=first, own_to=second)


def _moved_without_effect(start: Answered, now: Answered) -> bool:
    before, after = start.scene.points, now.scene.points
    if now.view.status != "solved" or before.shape != after.shape:
        return False
    same_line = all(
        np.allclose(start.view.values[name], now.view.values[name], atol=1e-4) for name in "wb"
    )
    return same_line and bool(np.linalg.norm(after - before, axis=1).max() > 0.3)


def _move_the_farthest(start: Answered) -> Scene:
    index = int(np.argmax(start.view.values["decision"]))
    w = start.view.values["w"]
    along = np.array([w[1], -w[0]]) / np.linalg.norm(w)
    return start.scene.with_point(index, start.scene.points[index] + along)


def _without_heaviest(start: Answered) -> Scene:
    keep = np.arange(len(start.scene.points)) != np.argmax(start.view.values["alpha"])
    return replace(start.scene, points=start.scene.points[keep], labels=start.scene.labels[keep])


STEPS = (
    Step(
        "Many lines separate these classes. Drag the green grips until your line keeps "
        "as far from the nearest point as it can.",
        settings={"own_line": True},
        hide=_SOLUTION,
        task=Do(
            _near_the_best,
            _best_line,
            "That is within a tenth of the best margin. The solver finds the best exactly.",
        ),
    ),
    Step(
        "This is the widest band. Move one point so that the line stays where it is.",
        task=Do(
            _moved_without_effect,
            _move_the_farthest,
            "A point outside the band has $α = 0$, and so no part in $w = Σ α_i y_i x_i$.",
        ),
    ),
    Step(
        "The ringed points are the support vectors. If the one with the largest ring is "
        "removed, what happens to the band?",
        task=Predict(
            ("It narrows", "It stays", "It widens"),
            _without_heaviest,
            trend_of("width"),
            "One constraint fewer can never hurt, and this one was holding the band in.",
        ),
    ),
    Step(
        "Three points can be solved on paper: $w = (1, 1)$ and $b = −1$, so the width is "
        "$2/‖w‖ = √2$. Hover over a point to check its $α$.",
        preset=THREE_POINTS,
        show=("distance",),
    ),
    Step(
        "One stray point is enough to leave no separating line at all. The proof is a point "
        "in both convex hulls, and hulls are the next lesson.",
        preset=replace(OUTLIER, seed=52),
    ),
)
