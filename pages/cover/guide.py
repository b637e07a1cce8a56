"""The guided steps of Cover's theorem."""

from collections.abc import Sequence
from dataclasses import replace

from pages.cover.settings import Settings
from scenes.presets import OVERLAPPING, fixed
from teaching.steps import Answered, Do, Predict, Step
from teaching.trends import trend_of

FOUR_POINTS = fixed("Four points", [[-2, -1], [2, -1], [1, 2], [-1, 1]], [1, -1, 1, -1])
SIX_POINTS = fixed(
    "Six points",
    [[-1.8, 0.6], [-0.4, 1.9], [0.3, 0.4], [1.9, 1.1], [1.2, -1.6], [-1.1, -1.3]],
    [1, 1, 1, -1, -1, -1],
)


def _three_on_a_line(start: Answered[Settings], now: Answered[Settings]) -> bool:
    """Two points in one place lower the count too, and so does a circle after a lift."""
    values, settings = now.view.values, now.scene.settings
    if values.get("tested") != 16 or settings.map != "plane" or not settings.bias:
        return False
    return bool(values["separable"] < 14 and len(now.view.solution.dependent) == 3)


def _same_labels_separated(start: Answered[Settings], now: Answered[Settings]) -> bool:
    return bool(now.view.values.get("labels_separable"))


STEPS: Sequence[Step[Settings]] = (
    Step(
        "A labelling gives each point a class. Four points have 16 labellings, and here a line "
        "separates 14. If one point moves into the triangle of the other three, what happens to "
        "that count?",
        preset=FOUR_POINTS,
        task=Predict(
            ("It falls", "It stays", "It rises"),
            lambda start: start.scene.with_point(3, (0.5, 0)),
            trend_of("separable"),
            "Two other labellings fail now, but still two. Apart from coincidences, the count "
            "depends only on the number of points, $n$, and the number of weights, $d$: here "
            "$w_1$, $w_2$ and $b$.",
            watch=("separable",),
        ),
    ),
    Step(
        "Keep four points in four different places, and make a line separate fewer than 14 "
        "labellings. It takes an exact coincidence, so first choose Snap in the View menu.",
        preset=FOUR_POINTS,
        task=Do(
            _three_on_a_line,
            lambda start: start.scene.with_point(3, (0, -1)),
            "Of three points in a row, no line cuts off the middle one. Points without such a "
            "coincidence are in general position.",
            points="moved",
        ),
    ),
    Step(
        "No line separates these labels. Leave the points as they are, and choose a feature map "
        "after which a plane does.",
        preset=FOUR_POINTS,
        uses=("map",),
        task=Do(
            _same_labels_separated,
            lambda start: start.scene.with_settings(map="product"),
            "A lift adds a weight. With the bias that makes $d = 4$, enough for every labelling of "
            "four points in general position.",
        ),
    ),
    Step(
        "A line has $d = 3$ weights, counting $b$, and separates half of the labellings of "
        "$n = 2d$ points. What happens to the count if the line must pass through the origin?",
        task=Predict(
            ("It falls", "It stays", "It rises"),
            lambda start: start.scene.with_settings(bias=False),
            trend_of("separable"),
            "The bias is a weight like any other. Without it $d = 2$, and 12 labellings are left.",
            watch=("separable",),
        ),
    ),
    Step(
        "Beyond eight points the labellings are sampled. Past $n = 2d$ the share soon vanishes, "
        "so a separator that does fit many points is very unlikely to be an accident.",
        preset=replace(OVERLAPPING, size=12),
        settings={"map": "paraboloid"},
    ),
)
