"""The guided steps of regression with a kernel."""

from collections.abc import Sequence

import numpy as np

from figures.text import number
from geometry.kernels import RBF
from pages.kernel_svr.settings import Settings
from scenes.presets import Preset, Random, Sample
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step


def _peak(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-3, 3, size) + random.uniform(-2, 2, size) / size
    t = np.sinc(0.7 * x) + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


# Low enough that its line in feature space is not steep at equal scales.
PEAK = Preset("A peak", _peak, size=30, noise=0.13, seed=3, data="regression")


def _voted_down(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    return values.get("b") is not None and values.get("query_decision", np.inf) < values["b"]


def _query_in_the_dip(start: Answered[Settings]) -> Scene[Settings]:
    lowest = start.scene.points[np.argmin(start.view.values["fitted"]), 0]
    return start.scene.with_settings(query=float(lowest))


def _nudge_a_bystander(start: Answered[Settings]) -> Scene[Settings]:
    """The point deepest inside the tube goes halfway to the far edge."""
    points, fitted = start.scene.points, start.view.values["fitted"]
    errors = points[:, 1] - fitted
    index = int(np.argmin(np.abs(errors)))
    height = fitted[index] - np.copysign(0.6 * start.scene.settings.epsilon, errors[index])
    return start.scene.with_point(index, (points[index, 0], height))


def _curve_moved(before: Answered[Settings], after: Answered[Settings]) -> int:
    return int(
        not np.allclose(before.view.values["fitted"], after.view.values["fitted"], atol=1e-5)
    )


def _few_support_vectors(start: Answered[Settings], now: Answered[Settings]) -> bool:
    values = now.view.values
    if not isinstance(now.scene.settings.kernel, RBF) or values.get("beta") is None:
        return False
    return bool(0 < np.count_nonzero(values["beta"]) <= 6)


def _what_the_wide_tube_costs(now: Answered[Settings]) -> str:
    t, values = now.scene.points[:, 1], now.view.values
    missed = t.max() - values["fitted"][np.argmax(t)]
    return (
        "A wider tube touches fewer points. But larger errors are free: the curve passes "
        f"{number(missed, 2)} below the highest point."
    )


def _change_of_norm(before: Answered[Settings], after: Answered[Settings]) -> int:
    return 1 + int(np.sign(round(after.view.values["norm"] - before.view.values["norm"], 5)))


def _every_point_held(start: Answered[Settings], now: Answered[Settings]) -> bool:
    epsilon = start.scene.settings.epsilon
    if "fitted" not in now.view.values or now.scene.settings.epsilon > epsilon:
        return False
    errors = now.scene.points[:, 1] - now.view.values["fitted"]
    return bool(np.abs(errors).max() <= 1.001 * epsilon)


STEPS: Sequence[Step[Settings]] = (
    Step(
        "How can a tube bend? The kernel puts one bump on each support vector: up if the point "
        "is above the curve, down if below. The curve is their sum, on a level $b$. Move $γ$ to "
        "change the bumps.",
        show=("terms",),
        hide=("tube", "slack"),
        uses=("kernel.gamma",),
    ),
    Step(
        "At a new point, each bump's height is one vote. The votes and $b$ add up to the "
        "prediction. Drag the “?” to a place where the votes pull the prediction below $b$.",
        settings={"query": -0.2},
        hide=("slack",),
        task=Do(
            _voted_down,
            _query_in_the_dip,
            "A support vector below the curve votes down, and one above it votes up. Here the "
            "votes down are stronger.",
            watch=("new point", "level $b$"),
        ),
    ),
    Step(
        "A point without a ring will move up or down, but stay inside the tube. What does the "
        "curve do?",
        task=Predict(
            ("It stays where it is", "It follows a little"),
            _nudge_a_bystander,
            _curve_moved,
            "An error inside the tube is free. So this point has no bump and no vote.",
        ),
    ),
    Step(
        "Fewer support vectors make a simpler rule. Change $ε$ until the curve still bends, but "
        "has six support vectors or fewer.",
        uses=("epsilon",),
        task=Do(
            _few_support_vectors,
            lambda start: start.scene.with_settings(epsilon=0.4),
            _what_the_wide_tube_costs,
            watch=("support vectors",),
        ),
    ),
    Step(
        "Can this thin tube hold every point, with no larger $ε$? Use $γ$ and the penalty $C$ to "
        "bring the total slack to 0. Would you trust that curve between the points?",
        settings={"epsilon": 0.05},
        uses=("kernel.gamma", "C"),
        task=Do(
            _every_point_held,
            lambda start: start.scene.with_settings(kernel={"name": "rbf", "gamma": 40}, C=10),
            "To hold every point in so thin a tube, the curve must follow the noise. This is "
            "overfitting.",
            watch=("total slack",),
        ),
    ),
    Step(
        "In feature space, each point keeps its height but moves sideways. There the curve is a "
        "straight line. If $C$ becomes 100 times larger, what does that line do?",
        settings={"feature_space": True, "C": 0.05},
        hide=("copies", "reduced-hull", "closest"),
        uses=("C",),
        task=Predict(
            ("It gets flatter", "It stays", "It gets steeper"),
            lambda start: start.scene.with_settings(C=100 * start.scene.settings.C),
            _change_of_norm,
            "Slack costs more, so SVR accepts a larger slope $‖w‖$. A flat line in feature space "
            "is a gentle curve among the points.",
            watch=("slope $‖w‖$",),
        ),
    ),
    Step(
        "The $ε$-shift works in feature space too. Copy the points up and down, and join the "
        "closest points $c$ and $d$ of the reduced hulls. Drag a point: the line stays at right "
        "angles to $cd$.",
        settings={"feature_space": True},
        uses=("feature_space",),
    ),
)
