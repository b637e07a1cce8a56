"""The guided steps of Gaussian processes."""

from dataclasses import replace

import numpy as np

from geometry.arrays import Array
from pages.gaussian_process.model import most_likely_settings, posterior_of
from scenes.presets import LINE_WITH_OUTLIERS, Preset, Random, Sample, fixed
from scenes.scene import Scene
from teaching.cache import cached
from teaching.steps import Answered, Do, Predict, Step


def _gap(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-3, 1, size) + random.uniform(-1, 1, size) / size
    x = np.where(x > -0.6, x + 2, x)
    t = 1.2 * np.sin(1.3 * x + 0.6) + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


GAP = Preset("A wave with a gap", _gap, size=12, noise=0.2, seed=1, data="regression")
TWO_POINTS = fixed("Two points", [[-2, -0.8], [2, 1]])


def _deviation(scene: Scene, x: Array) -> Array:
    posterior = posterior_of(scene)
    return posterior.deviation(x, posterior.at(x)[1])


def _change_of_band(before: Answered, after: Answered) -> int:
    x = np.linspace(-3, 3, 25)
    growth = np.sum(_deviation(after.scene, x) - _deviation(before.scene, x))
    return 1 + int(np.sign(round(growth, 6)))


def _gap_closed(start: Answered, now: Answered) -> bool:
    if now.view.status != "solved" or now.scene.settings != start.scene.settings:
        return False
    x = np.linspace(-3, 3, 61)
    return bool(_deviation(now.scene, x).max() < _deviation(start.scene, x).max() / 2)


def _with_a_point_in_the_gap(start: Answered) -> Scene:
    x = np.linspace(-3, 3, 61)
    widest = x[[np.argmax(_deviation(start.scene, x))]]
    point = np.round([widest[0], posterior_of(start.scene).at(widest)[0][0]], 2)
    return replace(start.scene, points=np.vstack([start.scene.points, point]))


def _most_likely(start: Answered) -> Scene:
    return start.scene.with_settings(**cached(most_likely_settings)(start.scene))


def _near_the_top(start: Answered, now: Answered) -> bool:
    if now.view.status != "solved" or not np.array_equal(start.scene.points, now.scene.points):
        return False
    top = posterior_of(_most_likely(start)).log_likelihood
    return bool(now.view.values["log_marginal_likelihood"] > top - 1)


def _outlier_farther_out(start: Answered) -> Scene:
    points = start.scene.points
    index = int(np.argmax(points[:, 1] - start.view.values["fitted"]))
    return start.scene.with_point(index, points[index] + [0, 1])


def _what_followed(before: Answered, after: Answered) -> int:
    mean, svr = (
        not np.allclose(before.view.values[name], after.view.values[name], atol=1e-4)
        for name in ("fitted", "svr")
    )
    return 2 if mean == svr else int(svr)


STEPS = (
    Step(
        "The kernel says how alike $f(x)$ and $f(z)$ are, and so which curves are plausible: see "
        "the prior's samples. The posterior keeps those that pass near the points. Pull $γ$.",
        preset=TWO_POINTS,
    ),
    Step(
        "One of the points moves straight down. What happens to the width of the band?",
        preset=TWO_POINTS,
        task=Predict(
            ("It narrows", "It stays", "It widens"),
            lambda start: start.scene.with_point(1, start.scene.points[1] - [0, 1.4]),
            _change_of_band,
            "The variance depends on where you measured, never on what you found there.",
        ),
    ),
    Step(
        "Leave the settings alone, and halve the widest part of the band between the points.",
        task=Do(
            _gap_closed,
            _with_a_point_in_the_gap,
            "A measurement teaches most where the band is widest.",
        ),
    ),
    Step(
        "These settings treat every wiggle as signal. Drag the × on the map, or pull the sliders, "
        "until the log likelihood is within 1 of its top.",
        settings={"kernel": {"name": "rbf", "gamma": 30}, "noise_variance": 1e-4},
        task=Do(
            _near_the_top,
            _most_likely,
            "The likelihood charges for misfit and for complexity, so it needs no held-out points.",
        ),
    ),
    Step(
        "Kernel ridge lies on the mean, and SVR is close. If the upper outlier moves farther up, "
        "which curve follows it?",
        preset=LINE_WITH_OUTLIERS,
        settings={"compare": True, "kernel": {"name": "rbf", "gamma": 0.3}, "noise_variance": 0.1},
        hide=("samples",),
        task=Predict(
            ("Only the mean", "Only SVR", "Both"),
            _outlier_farther_out,
            _what_followed,
            "A squared error pulls harder with distance. Outside its tube, SVR's pull is constant.",
        ),
    ),
)
