"""The guided steps from hulls to reduced hulls."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pages.closest_points.settings import Settings
from pages.closest_points.view import DISTANCE
from scenes.presets import OUTLIER, OVERLAPPING
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step
from teaching.trends import trend_of


def _nearly_shortest(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    return bool(values.get("own_distance", np.inf) <= 1.1 * values.get("distance", 0))


def _closest_pair(start: Answered[Settings]) -> Scene[Settings]:
    c, d = (start.view.values[name].tolist() for name in ("positive_point", "negative_point"))
    return start.scene.with_settings(own_c=c, own_d=d)


def _nearly_widest(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    return bool(values.get("strip_width", 0) >= 0.98 * values.get("distance", np.inf) > 0)


def _at_a_right_angle(start: Answered[Settings]) -> Scene[Settings]:
    across, up = start.view.values["positive_point"] - start.view.values["negative_point"]
    return start.scene.with_settings(strip=round(np.degrees(np.arctan2(across, -up)) % 180, 2))


def _apart(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return now.view.status == "solved" and now.view.values["mu_touch"] is not None


def _below_touching(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_settings(mu=round(0.6 * start.view.values["mu_touch"], 3))


_ALONE = {"primal": False}
STEPS: Sequence[Step[Settings]] = (
    Step(
        "Stretch a rubber band around a class. The shape inside is its convex hull. Where are the "
        "two hulls closest? Drag the green grips until the segment between them is shortest.",
        settings={**_ALONE, "own_pair": True},
        hide=("closest", "bisector", "weights", "query"),
        task=Do(
            _nearly_shortest,
            _closest_pair,
            "The ends of the shortest segment are the closest points. We call them $c$ and $d$.",
        ),
    ),
    Step(
        "Two margin lines hold an empty strip between them. Any empty strip must fit between the "
        "closest points, $c$ and $d$, so it cannot be wider than their distance. "
        "Change the angle of the green strip until it is as wide as it can be.",
        settings={**_ALONE, "strip": 90},
        hide=("bisector", "weights", "query"),
        uses=("strip",),
        task=Do(
            _nearly_widest,
            _at_a_right_angle,
            "At a right angle to the segment, the strip is as wide as the segment is long. "
            "No strip can beat that.",
        ),
    ),
    Step(
        "So the maximum-margin boundary cuts the segment in half, at a right angle. "
        "Seeking the margin is the primal problem. Seeking the closest points, $c$ and $d$, is "
        "its dual. Drag a point: do they still agree?",
        hide=("weights", "query"),
    ),
    Step(
        "Any place in a hull is a weighted average of its class’s points. The numbers are the "
        "weights that make $c$ and $d$: the pushes $α$ of the last lesson, scaled to add up to 1 "
        "in each class. A point with all the weight is $c$ or $d$ itself.",
        settings=_ALONE,
        hide=("query",),
    ),
    Step(
        "One stray point makes the hulls overlap. What if no point may have much weight? "
        "The cap $μ$ is the most that one point may have. Lower it until there is a gap "
        "between the hulls.",
        preset=replace(OUTLIER, seed=52),
        settings=_ALONE,
        hide=("query",),
        uses=("mu",),
        task=Do(
            _apart,
            _below_touching,
            "These are reduced hulls. The stray point must now share the weight with other points "
            "of its class, so its hull no longer reaches it.",
        ),
    ),
    Step(
        "These classes overlap, but their reduced hulls are apart. If $μ$ falls from 0.1 to "
        "0.05, what happens to the distance between them?",
        preset=OVERLAPPING,
        settings={**_ALONE, "mu": 0.1},
        hide=("query",),
        task=Predict(
            ("It shrinks", "It stays", "It grows"),
            lambda start: start.scene.with_settings(mu=0.05),
            trend_of("distance"),
            "At $μ = 1/20$, each of a class’s 20 points must have the same weight. "
            "All that is left of its hull is their plain average, the centroid.",
            watch=(DISTANCE,),
        ),
    ),
)
