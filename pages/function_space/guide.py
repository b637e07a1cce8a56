"""The guided steps of function space."""

import numpy as np

from scenes.presets import fixed
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step

SEVEN_POINTS = fixed(
    "Seven points",
    [[-3, -0.7], [-2.2, 0.6], [-1.4, 1.4], [0.9, -1.3], [1.6, -0.9], [2.4, 0.5], [3.1, 1.1]],
)
TWO_CLASSES = fixed(
    "Two classes on a line",
    [[x, -1] for x in (-3, -2.6, -2.2, -1.7, 1.5, 1.9, 2.4, 2.9)]
    + [[x, 1] for x in (-0.9, -0.6, -0.2, 0.1, 0.4, 0.7)],
)
_FOUR_POINTS = fixed("Four points", [[-1.4, 1.2], [-0.7, -0.3], [0.8, -0.6], [1.4, 0.7]])
_TWO_POINTS = fixed("Two points", [[-1.5, 1], [1.5, -0.8]])


def _at_the_bound(start: Answered, now: Answered) -> bool:
    values = now.view.values
    return bool(values and 0 < 0.98 * values["bound"] <= abs(values["value"]))


def _one_bump(start: Answered) -> Scene:
    return start.scene.with_settings(heights=[1.0, 0.0], x=[start.scene.points[0, 0].item(), 0.0])


def _near_the_optimum(start: Answered, now: Answered) -> bool:
    values, settings = now.view.values, now.scene.settings
    same_problem = np.array_equal(now.scene.points, start.scene.points) and all(
        settings[name] == start.scene.settings[name]
        for name in ("kernel", "loss", "lambda", "weights")
    )
    near = "optimum" in values and values["objective"] <= 1.5 * values["optimum"]
    return bool(same_problem and near and settings["heights"])


def _best_heights(start: Answered) -> Scene:
    return start.scene.with_settings(heights=start.view.values["best_heights"].tolist())


def _what_grew(before: Answered, after: Answered) -> int:
    loss, norm = (
        not np.isclose(after.view.values[name], before.view.values[name], rtol=1e-6)
        for name in ("loss", "whole_norm")
    )
    return int(loss) + 2 * int(norm)


def _bumps_in_use(before: Answered, after: Answered) -> int:
    weights = after.view.values["weights"]
    return int(np.count_nonzero(weights) < len(weights))


def _has_an_orthogonal_part(start: Answered, now: Answered) -> bool:
    values, same_points = now.view.values, np.array_equal(now.scene.points, start.scene.points)
    polynomial = now.scene.settings["kernel"]["name"] == "polynomial"
    return bool(values and same_points and polynomial and values["whole_norm"] > values["norm"])


STEPS = (
    Step(
        "$f$ can never leave the dashed bounds $±‖f‖ √k(x, x)$. Pull the two grips and slide $x$ "
        "until $f(x)$ touches a bound.",
        preset=_TWO_POINTS,
        settings={"kernel": {"name": "rbf", "gamma": 0.5}, "heights": [1.3, -1.1], "x": [0.5, 0]},
        hide=("optimum",),
        task=Do(
            _at_the_bound,
            _one_bump,
            "$f(x)$ is the inner product of $f$ with the bump at $x$. "
            "It is greatest when the two arrows lie on one line.",
        ),
    ),
    Step(
        "The objective is the loss plus $λ‖f‖^2$. Pull the grips until yours is at most "
        "1.5 times the optimum. The dotted curve is the one to aim for.",
        settings={"heights": [0.0] * 7, "lambda": 0.3},
        task=Do(
            _near_the_optimum,
            _best_heights,
            "The optimum stops short of the points: the last bit of fit costs more norm "
            "than it saves loss.",
        ),
    ),
    Step(
        "This is the solver's $f$. Now add a function $h$ that is orthogonal to all seven bumps. "
        "What changes?",
        settings={"weights": "solved"},
        task=Predict(
            ("Nothing", "Only the loss", "Only the norm", "Both"),
            lambda start: start.scene.with_settings(orthogonal=True),
            _what_grew,
            "$h(x_i) = ⟨h, k(x_i, ·)⟩ = 0$, so $h$ costs norm and buys nothing. "
            "That is the representer theorem.",
        ),
    ),
    Step(
        "Under the logistic loss, every point has a bump. Which will have one under the hinge?",
        preset=TWO_CLASSES,
        settings={"weights": "solved", "loss": "logistic"},
        task=Predict(
            ("All of them", "Only some"),
            lambda start: start.scene.with_settings(loss="hinge"),
            _bumps_in_use,
            "A weight follows the slope of the loss, and beyond the margin the hinge is flat. "
            "The points that keep a bump are the support vectors.",
        ),
    ),
    Step(
        "Under $(xz + 1)^2$ the space holds only parabolas, and these four bumps span them all: "
        "there is no $h$ to add. Raise the degree until there is one.",
        preset=_FOUR_POINTS,
        settings={
            "kernel": {"name": "polynomial", "degree": 2, "c": 1},
            "weights": "solved",
            "orthogonal": True,
            "amount": 1,
        },
        hide=("bumps",),
        task=Do(
            _has_an_orthogonal_part,
            lambda start: start.scene.with_settings(
                kernel={**start.scene.settings["kernel"], "degree": 4}
            ),
            "Degree 4 gives five dimensions, one more than four bumps can span. "
            "It is the first degree at which a polynomial can be 0 at all four points.",
        ),
    ),
)
