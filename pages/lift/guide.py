"""The guided steps of the lift."""

from dataclasses import replace

import numpy as np

from scenes.presets import CIRCLES, XOR, Random, Sample
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

_OFF_CENTRE = np.array([2.0, 1.0])


def _moved_circles(size: int, noise: float, random: Random) -> Sample:
    points, labels = CIRCLES.draw(size, noise, random)
    return points + _OFF_CENTRE, labels


MOVED_CIRCLES = replace(CIRCLES, title="Circles, off centre", draw=_moved_circles)


def _same_points(start: Answered, now: Answered) -> bool:
    before, after = start.scene, now.scene
    return before.key() == after.key()


def _separated(start: Answered, now: Answered) -> bool:
    hard = now.scene.settings["C"] is None
    return hard and now.view.status == "solved" and _same_points(start, now)


def _lifted_and_separated(start: Answered, now: Answered) -> bool:
    return now.scene.settings["rise"] > 0.97 and now.view.status == "solved"


def _separated_by_the_bump(start: Answered, now: Answered) -> bool:
    return now.scene.settings["map"] == "bump" and _separated(start, now)


def _moved_off_centre(start: Answered) -> Scene:
    return replace(start.scene, points=start.scene.points + _OFF_CENTRE)


STEPS = (
    Step(
        "No line separates these rings: lying flat, one hull is inside the other. "
        "Press ▶, and each point rises to the height $‖x‖^2$.",
        settings={"rise": 0},
        hide=("plane", "boundary", "margin", "field", "support"),
        task=Do(
            _lifted_and_separated,
            lambda start: start.scene.with_settings(rise=1.0),
            "The outer ring rose farther, and now there is room for a plane between the hulls.",
        ),
    ),
    Step(
        "This is the widest slab between the lifted classes, seen from the side. Turn the view "
        "to look straight down, and its cut through the bowl is the circle on the left.",
        camera=(0.6, -2.0, 0.08),
    ),
    Step(
        "On the bowl, the hulls of XOR still meet. Find a map under which a hard margin exists.",
        preset=XOR,
        task=Do(
            _separated,
            lambda start: start.scene.with_settings(map="product"),
            "The feature $x_1 x_2$ is positive on one class and negative on the other.",
        ),
    ),
    Step(
        "The quadratic map, whose kernel is $(x·z)^2$, separates these rings. "
        "Will it still, if they are all moved away from the origin?",
        settings={"map": "quadratic"},
        task=Predict(
            ("Yes", "No"),
            _moved_off_centre,
            lambda before, after: int(after.view.status != "solved"),
            "It has no linear features, so its conics are all centred on the origin. "
            "The kernel $(x·z + 1)^2$ adds them.",
        ),
    ),
    Step(
        "A bump lifts only the points near its centre. Drag the green grip until a plane "
        "can cut one class off.",
        preset=MOVED_CIRCLES,
        settings={"map": "bump"},
        task=Do(
            _separated_by_the_bump,
            lambda start: start.scene.with_settings(centre=_OFF_CENTRE.tolist()),
            "One bump in the right place is enough here. The rbf kernel puts one on every point.",
        ),
    ),
)
