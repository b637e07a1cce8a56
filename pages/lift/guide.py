"""The guided steps of the lift."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pages.lift.settings import Settings
from scenes.presets import BETWEEN_ON_A_LINE, CIRCLES, XOR, Random, Sample
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

_OFF_CENTRE = np.array([2.0, 1.0])


def _moved_circles(size: int, noise: float, random: Random) -> Sample:
    points, labels = CIRCLES.draw(size, noise, random)
    return points + _OFF_CENTRE, labels


MOVED_CIRCLES = replace(CIRCLES, title="Circles, off centre", draw=_moved_circles)


def _separated(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return now.scene.settings.C is None and now.view.status == "solved"


def _separated_by_the_same_map(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return now.scene.settings.map == start.scene.settings.map and _separated(start, now)


def _lifted_and_separated(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return now.scene.settings.rise > 0.97 and _separated_by_the_same_map(start, now)


def _why_xor_is_separated(now: Answered[Settings]) -> str:
    if now.scene.settings.map == "bump":
        return (
            "The bump makes the plane’s cut a curve that fits here. "
            "The product map does it too, with nothing to place: try it."
        )
    return (
        "The feature $x_1 x_2$ is positive on one class and negative on the other. "
        "Turn the box until you see the plane from its edge."
    )


def _moved_off_centre(start: Answered[Settings]) -> Scene[Settings]:
    return replace(start.scene, points=start.scene.points + _OFF_CENTRE)


def _with_a_third_change_of_class(start: Answered[Settings]) -> Scene[Settings]:
    points, labels = start.scene.points, start.scene.labels
    return replace(start.scene, points=np.vstack([points, [[3.6]]]), labels=np.append(labels, -1))


def _asked_inside(start: Answered[Settings], now: Answered[Settings]) -> bool:
    product = now.view.values.get("query_decision", 0) * start.view.values["query_decision"]
    return bool(product < 0) and _separated_by_the_same_map(start, now)


_LATER = ("query",)
STEPS: Sequence[Step[Settings]] = (
    Step(
        "These points lie on a line, and one class is in the middle. No single cut separates "
        "them. So give each point a second coordinate, a height: $x^2$. Press ▶.",
        preset=BETWEEN_ON_A_LINE,
        settings={"rise": 0},
        hide=("boundary", "margin", "support", "curve", "sides", *_LATER),
        uses=("rise",),
        task=Do(
            _lifted_and_separated,
            lambda start: start.scene.with_settings(rise=1.0),
            "The points now lie on a parabola, and the outer ones rose farther. A straight line "
            "fits between the classes.",
        ),
    ),
    Step(
        "The SVM’s line cuts the parabola twice. The cuts drop back to the axis as the boundary. "
        "If we add an orange point at the far right, will a line still fit?",
        preset=BETWEEN_ON_A_LINE,
        hide=_LATER,
        task=Predict(
            ("Yes", "No"),
            _with_a_third_change_of_class,
            lambda before, after: int(after.view.status != "solved"),
            "Along the axis the class now changes three times, but a line cuts a parabola at most "
            "twice. The lift decides which boundaries are possible.",
        ),
    ),
    Step(
        "The same works in the plane. No line separates these rings, so give each point a third "
        "coordinate: $x_1^2 + x_2^2$, its squared distance from the middle. Press ▶.",
        settings={"rise": 0},
        camera=(0.7, -2.0, 0.55),
        hide=("plane", "boundary", "margin", "support", *_LATER),
        uses=("rise",),
        task=Do(
            _lifted_and_separated,
            lambda start: start.scene.with_settings(rise=1.0),
            "The outer ring rose farther. Now a flat plane fits between the classes.",
        ),
    ),
    Step(
        "Each coordinate is called a feature, and the rule that computes them is a feature map. "
        "The SVM puts a flat plane between the lifted points. It cuts the bowl in a circle. "
        "Drag the “?” into the circle, and watch it in 3D.",
        settings={"query": [1.0, 1.95]},
        task=Do(
            _asked_inside,
            lambda start: start.scene.with_settings(query=[0.2, 0.1]),
            "It slid down the bowl and through the plane. The 3D picture is feature space: "
            "the boundary is flat there, and curved here.",
            watch=("new point",),
        ),
    ),
    Step(
        "In this pattern, called XOR, opposite corners belong together. The bowl does not help: "
        "both classes rise equally. Find a feature map that separates them.",
        preset=XOR,
        hide=_LATER,
        uses=("map",),
        task=Do(
            _separated,
            lambda start: start.scene.with_settings(map="product"),
            _why_xor_is_separated,
        ),
    ),
    Step(
        "The quadratic map has three features: $x_1^2$, $√2 x_1 x_2$ and $x_2^2$. It separates "
        "these rings. Will it still, if we move all the points to one side?",
        settings={"map": "quadratic"},
        hide=_LATER,
        task=Predict(
            ("Yes", "No"),
            _moved_off_centre,
            lambda before, after: int(after.view.status != "solved"),
            "Its curves are all centred on (0, 0). The bowl can separate these moved rings, but "
            "not XOR. To have the curves of both maps, we need five features.",
        ),
    ),
    Step(
        "You can type a feature map yourself, with commas between its features. These three "
        "cannot separate the moved rings. Add the bowl’s other two: x1 and x2.",
        preset=MOVED_CIRCLES,
        settings={"map": "formula", "formula": "x1^2, x1 x2, x2^2"},
        hide=_LATER,
        uses=("formula",),
        task=Do(
            _separated_by_the_same_map,
            lambda start: start.scene.with_settings(formula="x1^2, x1 x2, x2^2, x1, x2"),
            "The SVM works with any number of features. Past three we see only a shadow of feature "
            "space, but the boundary is still flat there.",
        ),
    ),
    Step(
        "A bump lifts only the points near its centre. Drag the green grip until a plane "
        "can cut one class off.",
        preset=MOVED_CIRCLES,
        settings={"map": "bump"},
        hide=_LATER,
        task=Do(
            _separated_by_the_same_map,
            lambda start: start.scene.with_settings(centre=_OFF_CENTRE.tolist()),
            "But we had to fit the bump to these points ourselves. Could we have a bump at every "
            "place at once? The next lesson does that.",
        ),
    ),
)
