"""The guided steps from hulls to reduced hulls."""

from dataclasses import replace

import numpy as np

from scenes.presets import OUTLIER, OVERLAPPING
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step
from teaching.trends import trend_of


def _nearly_shortest(start: Answered, now: Answered) -> bool:
    values = now.view.values
    return bool(values.get("own_distance", np.inf) <= 1.1 * values.get("distance", 0))


def _closest_pair(start: Answered) -> Scene:
    c, d = (start.view.values[name].tolist() for name in ("positive_point", "negative_point"))
    return start.scene.with_settings(own_c=c, own_d=d)


def _parted(start: Answered, now: Answered) -> bool:
    return now.view.status == "solved" and now.view.values["mu_touch"] is not None


def _below_touching(start: Answered) -> Scene:
    return start.scene.with_settings(mu=round(0.6 * start.view.values["mu_touch"], 3))


STEPS = (
    Step(
        "A convex hull holds every weighted average of a class. Drag the green grips, one in "
        "each hull, until the segment between them is as short as you can make it.",
        settings={"own_pair": True},
        hide=("closest", "bisector", "weights"),
        task=Do(
            _nearly_shortest,
            _closest_pair,
            "Every such segment crosses the band, so none is shorter than the band is wide. "
            "The shortest is exactly that long.",
        ),
    ),
    Step(
        "The solver's $c$ and $d$ are mixtures of the ringed points, with the weights shown. "
        "Those points are the support vectors, and the bisector is the best line.",
    ),
    Step(
        "One stray point makes the hulls meet. The cap $μ$ limits how much any one point may "
        "weigh. Lower it until the hulls part.",
        preset=replace(OUTLIER, seed=52),
        task=Do(
            _parted,
            _below_touching,
            "A corner that rests on one point retreats fastest. The hulls part at $μ_{touch}$.",
        ),
    ),
    Step(
        "These classes overlap, but their reduced hulls are apart. If $μ$ falls from 0.1 to "
        "0.05, what happens to their distance?",
        preset=OVERLAPPING,
        settings={"mu": 0.1},
        task=Predict(
            ("It shrinks", "It stays", "It grows"),
            lambda start: start.scene.with_settings(mu=0.05),
            trend_of("distance"),
            "A lower cap allows fewer mixtures. At $μ = 1/20$, all that is left of a class of "
            "20 points is its centroid.",
        ),
    ),
)
