"""The guided steps of regression with a tube."""

from collections.abc import Sequence

import numpy as np

from pages.svr.settings import Settings
from scenes.presets import LINE_WITH_OUTLIERS
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

_SLOPES = ("It gets flatter", "It stays", "It gets steeper")
_SLOPE = "slope $a$"


def _predicts_two(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return abs(now.view.values.get("query_decision", 0) - 2) <= 0.1


def _query_at_two(start: Answered[Settings]) -> Scene[Settings]:
    values = start.view.values
    return start.scene.with_settings(query=round((2 - values["intercept"]) / values["slope"], 2))


def _no_slack(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    return "slack" in values and not values["slack"].any()


def _just_above_the_thinnest(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_settings(epsilon=round(1.1 * start.view.values["epsilon_min"], 2))


def _who_holds_the_line(now: Answered[Settings]) -> str:
    if not now.view.values["beta"].any():
        return "This is the $ε$-tube. It is now so wide that no point has to hold the line."
    return (
        "This is the $ε$-tube. Only points on its edge or outside it hold the line. They have "
        "rings, and are its support vectors."
    )


def _change_of_slope(before: Answered[Settings], after: Answered[Settings]) -> int:
    steeper = abs(after.view.values["slope"]) - abs(before.view.values["slope"])
    # The index in `_SLOPES`: flatter, the same, or steeper.
    return 1 + int(np.sign(round(steeper, 5)))


def _outlier_farther_out(start: Answered[Settings]) -> Scene[Settings]:
    points = start.scene.points
    index = int(np.argmax(points[:, 1] - start.view.values["fitted"]))
    return start.scene.with_point(index, points[index] + [0, 3])


STEPS: Sequence[Step[Settings]] = (
    Step(
        "What height $t$ goes with a new $x$? Predicting such a number is called regression, and "
        "the line gives the answer. Drag the “?” sideways until the answer is 2.",
        settings={"query": -1.6},
        hide=("tube", "support", "slack"),
        task=Do(
            _predicts_two,
            _query_at_two,
            "The prediction $f(x)$ is the height of the line. Next: how was this line chosen?",
        ),
    ),
    Step(
        "Small errors are free: all those inside the shaded tube. It reaches $ε$ above and below "
        "the line. A point outside it has slack, drawn in red. Widen the tube until no slack is "
        "left.",
        hide=("query",),
        uses=("epsilon",),
        task=Do(_no_slack, _just_above_the_thinnest, _who_holds_the_line, watch=("total slack",)),
    ),
    Step(
        "Many tubes hold every point. Which is safest? If a new $x$ is measured wrong, the "
        "prediction is wrong too: see the purple step. So we take the flattest. If $ε$ grows "
        "from 0.6 to 1.3, what does the line do?",
        settings={"epsilon": 0.6, "slope_steps": True},
        hide=("query",),
        task=Predict(
            _SLOPES,
            lambda start: start.scene.with_settings(epsilon=1.3),
            _change_of_slope,
            "A mistake in $x$ now changes the prediction less. A flat line is safe, as a large "
            "margin is.",
            watch=(_SLOPE,),
        ),
    ),
    Step(
        "So we want little slack, and also a flat line. Each unit of slack costs the penalty $C$. "
        "If $C$ falls from 1 to 0.005, what does the line do?",
        hide=("query",),
        task=Predict(
            _SLOPES,
            lambda start: start.scene.with_settings(C=0.005),
            _change_of_slope,
            "Slack costs little, so a flat line wins. This balance is support vector regression, "
            "or SVR.",
            watch=(_SLOPE,),
        ),
    ),
    Step(
        "The green line is least squares, the usual way to fit a line. The upper outlier will "
        "move farther up. What does the black SVR line do?",
        preset=LINE_WITH_OUTLIERS,
        hide=("query",),
        show=("least-squares",),
        task=Predict(
            _SLOPES,
            _outlier_farther_out,
            _change_of_slope,
            "Outside the tube, a point pulls equally hard from any distance. Least squares moved.",
            watch=(_SLOPE,),
        ),
    ),
    Step(
        "Where are the two classes of an SVM? Copy each point $ε$ up and $ε$ down. This line "
        "holds every point in its tube, so it passes between the copies. The next lesson finds a "
        "line from the copies alone.",
        settings={"method": "flattest", "epsilon": 1.0},
        hide=("query", "hull"),
    ),
)
