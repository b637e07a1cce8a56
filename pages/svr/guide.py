"""The guided steps of regression."""

import numpy as np

from pages.svr.shift_view import COPIES, HULLS
from scenes.presets import LINE_WITH_OUTLIERS, Preset, Random, Sample
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step


def _scattered(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-4.5, 4.5, size) + random.uniform(-2, 2, size) / size
    t = 0.35 * x + 0.5 + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


def _steep(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-2.5, 2.5, size) + random.uniform(-1, 1, size) / size
    t = 0.8 * x + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


# Along a gentle slope the shift finds the thinnest tube at any ε, which would hide what ε′ is.
STEEP_LINE = Preset("A steep line", _steep, 10, noise=0.5, seed=6, data="regression")
SCATTERED_LINE = Preset("A scattered line", _scattered, 12, noise=0.5, seed=2, data="regression")


def _same_points(start: Answered, now: Answered) -> bool:
    return now.view.status == "solved" and np.array_equal(start.scene.points, now.scene.points)


def _just_apart(start: Answered, now: Answered) -> bool:
    if now.view.status != "solved" or now.scene.settings["method"] != "shift":
        return False
    return bool(
        1 <= now.scene.settings["epsilon"] / max(now.view.values["epsilon_min"], 1e-300) <= 1.2
    )


def _change_of_slope(before: Answered, after: Answered) -> int:
    steeper = abs(after.view.values["slope"]) - abs(before.view.values["slope"])
    return 1 + int(np.sign(round(steeper, 5)))


def _same_line_as_the_shift(start: Answered, now: Answered) -> bool:
    if not _same_points(start, now) or now.scene.settings["method"] != "flattest":
        return False
    # Judged by ε, since one notch of its slider turns the line by several per cent.
    wanted = start.view.values["matching_epsilon"]
    return bool(np.isclose(now.scene.settings["epsilon"], wanted, rtol=0.04))


def _line_at_no_wider_a_tube(start: Answered, now: Answered) -> bool:
    no_wider = now.scene.settings["epsilon"] <= start.scene.settings["epsilon"]
    return _same_points(start, now) and no_wider


def _outlier_farther_out(start: Answered) -> Scene:
    points = start.scene.points
    index = int(np.argmax(points[:, 1] - start.view.values["fitted"]))
    return start.scene.with_point(index, points[index] + [0, 1.2])


STEPS = (
    Step(
        "Each point has a copy $ε$ above it and one $ε$ below. A line is within $ε$ of every "
        "point exactly when it has Up on one side and Down on the other.",
        settings={"stage": COPIES},
    ),
    Step(
        "At this $ε$ the hulls of Up and Down overlap. Raise $ε$ until they only just part.",
        settings={"stage": HULLS, "epsilon": 0.3},
        task=Do(
            _just_apart,
            lambda start: start.scene.with_settings(
                epsilon=round(1.1 * start.view.values["epsilon_min"], 2)
            ),
            "They touch at $ε_{min}$, the half-height of the thinnest tube that holds every point.",
        ),
    ),
    Step(
        "This line bisects the hulls' closest points. Standard SVR asks instead for the flattest "
        "line within $ε$ of every point. At the same $ε$, how does that line compare?",
        preset=STEEP_LINE,
        task=Predict(
            ("It is flatter", "It is the same line", "It is steeper"),
            lambda start: start.scene.with_settings(method="flattest"),
            _change_of_slope,
            "The bisector keeps clear of both hulls. The flattest line turns until it meets them.",
        ),
    ),
    Step(
        "Yet the two methods find the same lines, at different $ε$. Note this slope. Choose the "
        "flattest tube, and find the $ε$ at which it has the same. The inner tube is a clue.",
        preset=STEEP_LINE,
        show=("matching-tube",),
        task=Do(
            _same_line_as_the_shift,
            lambda start: start.scene.with_settings(**start.view.solution.matching),
            "Take the gap between the hulls out of the tube, and what is left is $ε′$.",
        ),
    ),
    Step(
        "Two outliers make the hulls overlap. Get a line back, but keep $ε$ and the points.",
        preset=LINE_WITH_OUTLIERS,
        settings={"epsilon": 1.0},
        task=Do(
            _line_at_no_wider_a_tube,
            lambda start: start.scene.with_settings(mu=0.18),
            "The soft tube lets the outliers out, and the cap $μ$ keeps them from stretching a "
            "hull. These are two views of one method: soft SVR.",
        ),
    ),
    Step(
        "Here is the soft tube, beside least squares. If the upper outlier moves farther up, "
        "what happens to the tube's slope?",
        preset=LINE_WITH_OUTLIERS,
        settings={"method": "soft", "epsilon": 0.4},
        show=("least-squares",),
        task=Predict(
            ("It gets flatter", "It stays", "It gets steeper"),
            _outlier_farther_out,
            _change_of_slope,
            "Outside the tube a point pulls with $|β| = C$ at any distance. Least squares moved.",
        ),
    ),
)
