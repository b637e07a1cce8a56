"""The guided steps of Gaussian processes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pages.gaussian_process.model import (
    deviation_at,
    least_certain,
    most_likely_settings,
    posterior_of,
)
from pages.gaussian_process.settings import Settings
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


def _same_model(start: Answered[Settings], now: Answered[Settings]) -> bool:
    before, after = start.scene.settings, now.scene.settings
    return (
        now.view.status == "solved"
        and after.kernel == before.kernel
        and after.noise_variance == before.noise_variance
        and after.signal_variance == before.signal_variance
    )


def _where_least_certain(start: Answered[Settings], now: Answered[Settings]) -> bool:
    z, x = now.scene.settings.query, start.scene.points[:, 0]
    if z is None or not x.min() < z < x.max() or not _same_model(start, now):
        return False
    return bool(deviation_at(now.scene, np.array([z]))[0] > 0.9 * least_certain(start.scene)[1])


def _change_of_interval(before: Answered[Settings], after: Answered[Settings]) -> int:
    x = np.linspace(-3, 3, 25)
    growth = np.sum(deviation_at(after.scene, x) - deviation_at(before.scene, x))
    return 1 + int(np.sign(round(growth, 6)))


def _gap_closed(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if not _same_model(start, now):
        return False
    x = np.linspace(start.scene.points[:, 0].min(), start.scene.points[:, 0].max(), 61)
    return bool(deviation_at(now.scene, x).max() < deviation_at(start.scene, x).max() / 2)


def _with_a_point_in_the_gap(start: Answered[Settings]) -> Scene[Settings]:
    x, _ = least_certain(start.scene)
    point = np.round([x, posterior_of(start.scene).at(np.array([x]))[0][0]], 2)
    return replace(start.scene, points=np.vstack([start.scene.points, point]))


def _most_likely(start: Answered[Settings]) -> Scene[Settings]:
    return start.scene.with_settings(**cached(most_likely_settings)(start.scene))


def _near_the_top(start: Answered[Settings], now: Answered[Settings]) -> bool:
    if now.view.status != "solved":
        return False
    # The map leaves the signal as it is, so its innermost ring lies over 1 below the very top.
    top = posterior_of(_most_likely(start)).log_likelihood
    return bool(now.view.values["log_marginal_likelihood"] > top - 1.2)


def _outlier_farther_out(start: Answered[Settings]) -> Scene[Settings]:
    points = start.scene.points
    index = int(np.argmax(points[:, 1] - start.view.values["fitted"]))
    return start.scene.with_point(index, points[index] + [0, 2.5])


def _what_followed(before: Answered[Settings], after: Answered[Settings]) -> int:
    mean_moved, svr_moved = (
        not np.allclose(before.view.values[name], after.view.values[name], atol=1e-4)
        for name in ("fitted", "svr")
    )
    if mean_moved == svr_moved:
        return 2
    return 1 if svr_moved else 0


STEPS: Sequence[Step[Settings]] = (
    Step(
        "Which curves could have made these two points? The kernel offers many random ones: the "
        "prior. Those that pass near the points are the posterior. Move $γ$ to get other curves.",
        preset=TWO_POINTS,
        settings={"prior": True},
        uses=("kernel.gamma",),
    ),
    Step(
        "The thick curve is the mean of all these curves, and about 95% of them pass through the "
        "shading at each $x$. Drag the “?” to the place between the points where they disagree "
        "most.",
        settings={"query": -1.8},
        task=Do(
            _where_least_certain,
            lambda start: start.scene.with_settings(query=round(least_certain(start.scene)[0], 2)),
            "Far from all points, the prediction is least sure. The number after ± gives its 95% "
            "interval.",
            watch=("new point",),
        ),
    ),
    Step(
        "One of the points will move straight down. What happens to the height of the shaded "
        "interval?",
        preset=TWO_POINTS,
        task=Predict(
            ("It shrinks", "It stays", "It grows"),
            lambda start: start.scene.with_point(1, start.scene.points[1] - [0, 1.4]),
            _change_of_interval,
            "The uncertainty depends on where you measured, and not on what you found there.",
            watch=("largest uncertainty",),
        ),
    ),
    Step(
        "Where would you measure next? Keep the settings. Click to add a point that cuts the "
        "largest uncertainty to less than half.",
        task=Do(
            _gap_closed,
            _with_a_point_in_the_gap,
            "A measurement teaches most where the prediction is least sure.",
            points="free",
            watch=("largest uncertainty",),
        ),
    ),
    Step(
        "Here are two other methods. Kernel ridge regression gives exactly the mean, and SVR is "
        "close to it. The upper outlier will move farther up. Which curve follows it?",
        preset=LINE_WITH_OUTLIERS,
        settings={"compare": True, "kernel": {"name": "rbf", "gamma": 0.3}, "noise_variance": 0.1},
        hide=("samples",),
        task=Predict(
            ("Only the mean", "Only SVR", "Both"),
            _outlier_farther_out,
            _what_followed,
            "The mean counts squared errors, so a far point pulls harder. In SVR, every point "
            "outside the tube pulls equally hard.",
            watch=("mean at the worst-fitted point", "SVR at the worst-fitted point"),
        ),
    ),
    Step(
        "Which settings are best? The map shows how probable the points are under each: the "
        "marginal likelihood. A stronger colour is better. Drag the × into the innermost ring.",
        settings={
            "kernel": {"name": "rbf", "gamma": 30},
            "noise_variance": 1e-4,
            "likelihood_map": True,
        },
        uses=("maximise",),
        task=Do(
            _near_the_top,
            _most_likely,
            "The likelihood falls if the curves miss the points, and also if they could fit "
            "anything. So it needs no held-out points.",
            watch=("log likelihood",),
        ),
    ),
)
