"""The guided steps of Cover's theorem."""

from dataclasses import replace

from scenes.presets import OVERLAPPING, fixed
from teaching.steps import Answered, Do, Predict, Step
from teaching.trends import trend_of

FOUR_POINTS = fixed("Four points", [[-2, -1], [2, -1], [1, 2], [-1, 1]], [1, -1, 1, -1])
SIX_POINTS = fixed(
    "Six points",
    [[-1.8, 0.6], [-0.4, 1.9], [0.3, 0.4], [1.9, 1.1], [1.2, -1.6], [-1.1, -1.3]],
    [1, 1, 1, -1, -1, -1],
)


def _three_on_a_line(start: Answered, now: Answered) -> bool:
    """Two points in one place lower the count too, and so does a circle after a lift."""
    values, settings = now.view.values, now.scene.settings
    if values.get("tested") != 16 or settings["map"] != "plane" or not settings["bias"]:
        return False
    return bool(values["separable"] < 14 and len(now.view.solution.dependent) == 3)


def _same_labels_separated(start: Answered, now: Answered) -> bool:
    unchanged = start.scene.key() == now.scene.key()
    return unchanged and bool(now.view.values.get("labels_separable"))


STEPS = (
    Step(
        "A line separates 14 of the 16 labellings of these four points. If one point moves into "
        "the triangle of the other three, what happens to that count?",
        preset=FOUR_POINTS,
        task=Predict(
            ("It falls", "It stays", "It rises"),
            lambda start: start.scene.with_point(3, (0.5, 0)),
            trend_of("separable"),
            "Two other labellings fail now, but still two. In general position the count depends "
            "only on the numbers of points, $n$, and of weights, $d$.",
        ),
    ),
    Step(
        "Keep four points in four different places, and make a line separate fewer than the "
        "formula's 14 labellings. It takes an exact coincidence, so press Snap first.",
        preset=FOUR_POINTS,
        task=Do(
            _three_on_a_line,
            lambda start: start.scene.with_point(3, (0, -1)),
            "No line can cut the middle one of three collinear points from the other two. "
            "Coincidences only ever lower the count.",
        ),
    ),
    Step(
        "No line separates these labels. Leave the points as they are, and choose a map after "
        "which a plane does.",
        preset=FOUR_POINTS,
        task=Do(
            _same_labels_separated,
            lambda start: start.scene.with_settings(map="product"),
            "A lift adds a weight, and $d = 4$ weights separate every labelling of four points "
            "in general position.",
        ),
    ),
    Step(
        "A line has $d = 3$ weights, counting $b$, and separates half of the labellings of "
        "$n = 2d$ points. What happens to the count if the line must pass through the origin?",
        task=Predict(
            ("It falls", "It stays", "It rises"),
            lambda start: start.scene.with_settings(bias=False),
            trend_of("separable"),
            "The bias is a weight like any other. Without it $d = 2$, and $C(6, 2) = 12$.",
        ),
    ),
    Step(
        "Beyond eight points the labellings are sampled. Past $n = 2d$ the share soon vanishes, "
        "so a separator that does fit many points is no accident.",
        preset=replace(OVERLAPPING, size=12),
        settings={"map": "paraboloid"},
    ),
)
