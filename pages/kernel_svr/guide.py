"""The guided steps of regression with a kernel."""

import numpy as np

from scenes.presets import Preset, Random, Sample
from scenes.scene import Scene
from teaching.steps import Answered, Do, Predict, Step


def _peak(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-3, 3, size) + random.uniform(-2, 2, size) / size
    t = np.sinc(0.7 * x) + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


# Low enough that its line in feature space is not steep at equal scales.
PEAK = Preset("A peak", _peak, size=30, noise=0.13, seed=3, data="regression")


def _solved_alike(start: Answered, now: Answered) -> bool:
    return "beta" in now.view.values and np.array_equal(start.scene.points, now.scene.points)


def _nudge_a_bystander(start: Answered) -> Scene:
    """The point deepest inside the tube goes halfway to the far edge."""
    points, fitted = start.scene.points, start.view.values["fitted"]
    errors = points[:, 1] - fitted
    index = int(np.argmin(np.abs(errors)))
    height = fitted[index] - np.copysign(0.6 * start.scene.settings["epsilon"], errors[index])
    return start.scene.with_point(index, (points[index, 0], height))


def _curve_moved(before: Answered, after: Answered) -> int:
    return int(
        not np.allclose(before.view.values["fitted"], after.view.values["fitted"], atol=1e-5)
    )


def _few_support_vectors(start: Answered, now: Answered) -> bool:
    return _solved_alike(start, now) and 0 < len(np.flatnonzero(now.view.values["beta"])) <= 6


def _change_of_norm(before: Answered, after: Answered) -> int:
    return 1 + int(np.sign(round(after.view.values["norm"] - before.view.values["norm"], 5)))


def _every_point_held(start: Answered, now: Answered) -> bool:
    epsilon = start.scene.settings["epsilon"]
    if not _solved_alike(start, now) or now.scene.settings["epsilon"] > epsilon:
        return False
    errors = now.scene.points[:, 1] - now.view.values["fitted"]
    return bool(np.abs(errors).max() <= 1.001 * epsilon)


STEPS = (
    Step(
        "The curve is a level $b$ plus one bump for each ringed point: upwards for a point above "
        "the tube's middle, downwards for one below.",
        show=("terms",),
    ),
    Step(
        "A point without a ring moves up or down, but stays inside the tube. What does the "
        "curve do?",
        task=Predict(
            ("It stays where it is", "It follows a little"),
            _nudge_a_bystander,
            _curve_moved,
            "An error within $ε$ costs nothing, so that point has $β = 0$ and no bump.",
        ),
    ),
    Step(
        "Keep the points and a bent curve, but get by with six support vectors or fewer.",
        task=Do(
            _few_support_vectors,
            lambda start: start.scene.with_settings(epsilon=0.4),
            "A wider tube touches fewer points. The price is a curve that stops short of the peak.",
        ),
    ),
    Step(
        "In feature space the fit is a line of slope $‖w‖$. If $C$ grows a hundredfold, so that "
        "errors cost more, what happens to that line?",
        task=Predict(
            ("It gets flatter", "It stays", "It gets steeper"),
            lambda start: start.scene.with_settings(C=100 * start.scene.settings["C"]),
            _change_of_norm,
            "SVR trades slope against slack. A flat line there is a smooth curve here.",
        ),
    ),
    Step(
        "Without widening the tube, make it hold every point. Would you trust that curve "
        "between the points?",
        task=Do(
            _every_point_held,
            lambda start: start.scene.with_settings(kernel={"name": "rbf", "gamma": 40}, C=10),
            "Narrow bumps and a large $C$ can reach any point, so the curve has learnt the noise.",
        ),
    ),
)
