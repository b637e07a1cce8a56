"""The guided steps of function space."""

from collections.abc import Sequence

import numpy as np

from pages.function_space.settings import Settings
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
_NEIGHBOURS = fixed("Two neighbours", [[-0.3, 1.5], [0.3, -1.5], [-3.5, 0.3], [3.5, -0.3]])
_WAVE = fixed("A wave", [[x / 4, round(float(np.sin(x / 3)), 2)] for x in range(-12, 13)])
_TWO_POINTS = fixed("Two points", [[-1.5, 1], [1.5, -0.8]])


def _at_the_bound(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    return bool(values and 0 < 0.98 * values["bound"] <= abs(values["value"]))


def _one_bump(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_settings(heights=[1.0, 0.0], query=start.scene.points[0, 0].item())


def _near_the_optimum(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values, settings, opening = now.view.values, now.scene.settings, start.scene.settings
    same_problem = (
        settings.kernel == opening.kernel
        and settings.loss == opening.loss
        and settings.lambda_ == opening.lambda_
        and settings.weights == opening.weights
    )
    near = "optimum" in values and values["objective"] <= 1.5 * values["optimum"]
    return bool(same_problem and near and settings.heights)


def _best_heights(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_settings(heights=start.view.values["best_heights"].tolist())


def _what_grew(before: Answered[Settings], after: Answered[Settings]) -> int:
    def changed(name: str) -> bool:
        return not np.isclose(after.view.values[name], before.view.values[name], rtol=1e-6)

    if changed("whole_norm"):
        return 3 if changed("loss") else 2
    return 1 if changed("loss") else 0


def _bumps_in_use(before: Answered[Settings], after: Answered[Settings]) -> int:
    weights = after.view.values["weights"]
    return 0 if np.count_nonzero(weights) == len(weights) else 1


def _has_an_orthogonal_part(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    polynomial = now.scene.settings.kernel.name == "polynomial"
    return bool(values and polynomial and values["whole_norm"] > values["norm"])


def _cancelled(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    if not values or not now.scene.settings.pulled:
        return False
    heights = np.array(now.scene.settings.heights or [0], dtype=float)
    return bool(np.abs(heights[:2]).min() > 0.5 and values["norm"] < 0.5)


_RBF = {"name": "rbf", "gamma": 0.5}
STEPS: Sequence[Step[Settings]] = (
    Step(
        "Fix one input of a kernel at $x$, and a function is left: the bump $k(x, ·)$. Bumps add "
        "like vectors, and their sum $f$ has a length, its norm $‖f‖$. Drag the two middle grips "
        "until $‖f‖$ is below 0.5. Keep each more than 0.5 away from the axis.",
        preset=_NEIGHBOURS,
        settings={"kernel": _RBF, "heights": [1.0, 1.0, 0.0, 0.0]},
        hide=("optimum", "query"),
        task=Do(
            _cancelled,
            lambda start: start.scene.with_settings(heights=[0.7, -0.7, 0.0, 0.0]),
            "Near bumps are nearly the same vector, so they can cancel. Their inner product is "
            "defined as the kernel of their two centres.",
        ),
    ),
    Step(
        "With more and more bumps, their sums come as close as we like to a smooth curve. Take "
        "all sums and all such limits, and you have the kernel’s feature space. "
        "This is the Moore–Aronszajn construction.",
        preset=_WAVE,
        settings={"kernel": {"name": "rbf", "gamma": 3}, "weights": "solved", "lambda": 0.01},
        hide=("bound", "query"),
    ),
    Step(
        "The value $f(x)$ is the inner product of $f$ with the bump at $x$: its Riesz "
        "representation. So $f$ stays between the dashed bounds $±‖f‖ √k(x, x)$. "
        "Drag the grips and slide the “?” until it touches a bound.",
        preset=_TWO_POINTS,
        settings={"kernel": _RBF, "heights": [1.3, -1.1], "query": 0.5},
        hide=("optimum",),
        task=Do(
            _at_the_bound,
            _one_bump,
            "An inner product is greatest when the two arrows lie on one line.",
        ),
    ),
    Step(
        "The loss adds up the squared errors at the points. The objective is the loss plus "
        "$λ‖f‖^2$. Keep the settings, and drag the grips until yours is at most 1.5 times "
        "the optimum. The dotted curve is the one to aim for.",
        settings={"heights": [0.0] * 7, "lambda": 0.3},
        task=Do(
            _near_the_optimum,
            _best_heights,
            "The optimum stops short of the points: going closer would add more to $λ‖f‖^2$ "
            "than it takes from the loss.",
            watch=("objective, optimum",),
        ),
    ),
    Step(
        "This is the solver's $f$. Now add a function $h$ that is orthogonal to all seven bumps: "
        "its inner product with each is 0. What changes?",
        settings={"weights": "solved"},
        uses=("orthogonal",),
        task=Predict(
            ("Nothing", "Only the loss", "Only the norm", "Both"),
            lambda start: start.scene.with_settings(orthogonal=True),
            _what_grew,
            "At each point, $h(x_i) = ⟨h, k(x_i, ·)⟩ = 0$. So $h$ adds to the norm and does not "
            "help the fit. The best function has no $h$: that is the representer theorem.",
            watch=("total loss", "$‖f‖$, $‖f + h‖$"),
        ),
    ),
    Step(
        "Under the logistic loss, every point has a bump. Which will have one under the hinge?",
        preset=TWO_CLASSES,
        settings={"weights": "solved", "loss": "logistic"},
        uses=("loss",),
        task=Predict(
            ("All of them", "Only some"),
            lambda start: start.scene.with_settings(loss="hinge"),
            _bumps_in_use,
            "A weight follows the slope of the loss, and beyond the margin the hinge is flat. "
            "The points that keep a bump are the support vectors.",
            watch=("points with a bump",),
        ),
    ),
    Step(
        "Under $(xz + 1)^2$ the space holds only parabolas and lines, and these four bumps span "
        "them all: there is no $h$ to add. Raise the degree until there is one.",
        preset=_FOUR_POINTS,
        settings={
            "kernel": {"name": "polynomial", "degree": 2, "c": 1},
            "weights": "solved",
            "orthogonal": True,
            "amount": 1,
        },
        hide=("bumps",),
        uses=("kernel.degree",),
        task=Do(
            _has_an_orthogonal_part,
            lambda start: start.scene.with_settings(
                kernel={**start.scene.settings.kernel.document(), "degree": 4}
            ),
            "Degree 4 gives five dimensions, one more than four bumps can span. "
            "It is the first degree at which a polynomial can be 0 at all four points.",
        ),
    ),
)
