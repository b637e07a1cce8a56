"""The guided steps, which build the ε-shift a stage at a time."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pages.epsilon_shift.presets import ONE_OUTLIER
from pages.epsilon_shift.settings import CLOSEST, COPIES, HULLS, LINE, TUBE, Settings
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step
from teaching.trends import trend_of

_NO_QUERY = ("query",)


def _convex_hulls_apart(start: Answered[Settings], now: Answered[Settings]) -> bool:
    """A small cap would also give a line, but not one that is within ε of every point."""
    return bool(now.scene.settings.epsilon > now.view.values["epsilon_min"])


def _just_above_the_thinnest(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_settings(epsilon=round(1.2 * start.view.values["epsilon_min"], 2))


def _another_point_is_ringed(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if now.view.status != "solved":
        return False
    before, after = (each.view.solution.outcome.tube.beta != 0 for each in (start, now))
    moved = (start.scene.points != now.scene.points).any(axis=1)
    return bool((moved & after & ~before).any())


def _lift_a_point_out_of_the_tube(start: Answered[Settings]) -> Scene[Settings]:
    values, points = start.view.values, start.scene.points
    unringed = np.flatnonzero(start.view.solution.outcome.tube.beta == 0)
    index = int(unringed[len(unringed) // 2])
    height = values["fitted"][index] + 1.8 * values["matching_epsilon"]
    return start.scene.with_point(index, (points[index, 0], round(height, 2)))


def _fate_of_the_line(before: Answered[Settings], after: Answered[Settings]) -> int:
    if after.view.status != "solved":
        return 2
    return int(not np.allclose(before.view.values["fitted"], after.view.values["fitted"]))


def _line_at_no_larger_a_shift(start: Answered[Settings], now: Answered[Settings]) -> bool:
    no_larger = now.scene.settings.epsilon <= start.scene.settings.epsilon
    return now.view.status == "solved" and no_larger


STEPS: Sequence[Step[Settings]] = (
    Step(
        "An SVM needs two classes, and regression has none. So we make them: copy each point $ε$ "
        "up and $ε$ down. Raise $ε$ until a straight line could pass between the two kinds of "
        "copy.",
        settings={"epsilon": 0.2, "stage": COPIES},
        hide=_NO_QUERY,
        uses=("epsilon",),
        task=Do(
            _convex_hulls_apart,
            lambda start: start.scene.with_settings(epsilon=1.2),
            "The classes are called Up and Down. A line between them is within $ε$ of every "
            "point. This is the $ε$-shift.",
        ),
    ),
    Step(
        "A line separates two classes only if it separates their convex hulls. Up and Down are "
        "copies, so their hulls have the same shape. Drag a point, and watch both follow.",
        settings={"stage": HULLS},
        hide=_NO_QUERY,
    ),
    Step(
        "With a small shift, the hulls overlap. How large must $ε$ be? Raise it slowly, and watch "
        "for the moment when a gap opens between them.",
        settings={"epsilon": 0.25, "stage": HULLS},
        hide=_NO_QUERY,
        uses=("epsilon",),
        task=Do(
            _convex_hulls_apart,
            _just_above_the_thinnest,
            "The convex hulls touch at $ε_{min}$, which is marked under the slider. It is the $ε$ "
            "of the thinnest tube that holds every point.",
            watch=("$ε_{min}$",),
        ),
    ),
    Step(
        "Now work as with any two classes. Find the closest points of the hulls: $c$ in Up, and "
        "$d$ in Down. If $ε$ falls from 1.6 to 0.8, what happens to their distance?",
        settings={"stage": CLOSEST},
        hide=_NO_QUERY,
        task=Predict(
            ("It shrinks", "It stays", "It grows"),
            lambda start: start.scene.with_settings(epsilon=0.8),
            trend_of("distance"),
            "It would reach 0 at $ε_{min}$.",
            watch=("distance $‖c − d‖$",),
        ),
    ),
    Step(
        "The black line is the bisector: it cuts the segment from $c$ to $d$ in half at a right "
        "angle. It has the maximum margin between Up and Down. And it fits the points.",
        settings={"stage": LINE},
        hide=_NO_QUERY,
    ),
    Step(
        "There is room between the line and the hulls. So a tube thinner than $ε$ is enough: the "
        "green one, $ε′$. Drag a point that has no ring a little way out of this tube.",
        settings={"stage": TUBE},
        hide=_NO_QUERY,
        task=Do(
            _another_point_is_ringed,
            _lift_a_point_out_of_the_tube,
            "The tube follows it, and the point gets a ring. The ringed points are the support "
            "vectors: their copies make $c$ and $d$.",
            points="moved",
        ),
    ),
    Step(
        "An outlier is a point far from the others. One point will now jump up by 3, while $ε$ "
        "stays at 1.2. What happens to the line?",
        settings={"epsilon": 1.2, "stage": LINE},
        hide=_NO_QUERY,
        task=Predict(
            ("It stays", "It moves a little", "There is no line any more"),
            lambda start: replace(start.scene, points=ONE_OUTLIER.sample()[0]),
            _fate_of_the_line,
            "One point is enough to stretch the hulls until they overlap.",
        ),
    ),
    Step(
        "Reduced hulls limit the weight of each point to the cap $μ$. So one outlier cannot "
        "stretch them far. Keep $ε$, and lower $μ$ until the line is back.",
        preset=ONE_OUTLIER,
        settings={"epsilon": 1.2, "stage": LINE},
        hide=_NO_QUERY,
        uses=("mu",),
        task=Do(
            _line_at_no_larger_a_shift,
            lambda start: start.scene.with_settings(mu=0.3),
            "The reduced hulls are apart, and the outlier may stay far from the line. In SVR, "
            "slack does this job.",
        ),
    ),
)
