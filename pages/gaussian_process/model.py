"""The posterior at the points, the baselines beside it, and the settings that are likeliest."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from geometry.arrays import Array
from geometry.gaussian_process import Posterior
from geometry.kernel_base import KernelOverflow
from geometry.likelihood import MOST_SEARCHED, Evidence, most_likely_like, searched_count
from pages.gaussian_process.baselines import Baselines
from pages.gaussian_process.settings import SEEDS, Settings
from scenes.lesson_settings import SettingValues
from scenes.scene import Scene
from solvers.results import NO_POINTS, Unsolved
from teaching.cache import cached
from teaching.lesson import Impossible
from teaching.marks.curves import Waiting, rounded

# With more points than this, the likelihood map waits for the end of a gesture.
MAPPED_AT_ONCE = 60
# With more than this, so do the baselines, and the test of a kernel that may be indefinite.
AT_ONCE = 400


@dataclass(frozen=True, eq=False)
class Fit:
    weights: Array
    """(aK + s²I)⁻¹t."""
    fitted: Array
    log_likelihood: float
    misfit: float
    complexity: float
    noise: float
    baselines: Baselines | None
    hurried: bool
    """Whether the map or the baselines are left for the end of the gesture."""


Solution: TypeAlias = Fit | Unsolved | Waiting


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    count = len(scene.points)
    if count == 0:
        return NO_POINTS
    if count > AT_ONCE and not scene.settings.kernel.always_psd:
        return Waiting(0)
    slow_map = MAPPED_AT_ONCE < count <= MOST_SEARCHED
    slow_baselines = count > AT_ONCE and scene.settings.compare
    return _fit(scene, hurried=slow_map or slow_baselines)


def solve_further(scene: Scene[Settings], solution: Solution) -> Iterator[Solution]:
    if isinstance(solution, Waiting) or (isinstance(solution, Fit) and solution.hurried):
        yield _fit(scene, hurried=False)


def posterior_of(scene: Scene[Settings]) -> Posterior:
    """The deviation needs its n × n factor, which is too large to keep in a solution."""
    signal, noise = scene.settings.signal_variance, scene.settings.noise_variance
    return cached(Posterior.of)(scene.settings.kernel, scene.points, signal, noise)


def deviation_at(scene: Scene[Settings], x: Array) -> Array:
    """The posterior's standard deviation of f at (m,) places."""
    posterior = posterior_of(scene)
    return posterior.deviation(x, posterior.at(x)[1])


def least_certain(scene: Scene[Settings]) -> tuple[float, float]:
    """The x between the points at which the deviation is largest, and that deviation."""
    x = np.linspace(scene.points[:, 0].min(), scene.points[:, 0].max(), 61)
    deviation = np.nan_to_num(deviation_at(scene, x))
    return float(x[np.argmax(deviation)]), float(deviation.max())


def _fit(scene: Scene[Settings], hurried: bool) -> Fit | Unsolved:
    try:
        posterior = posterior_of(scene)
        postponed = hurried and len(scene.points) > AT_ONCE
        baselines = None
        if scene.settings.compare and not postponed:
            baselines = Baselines.of(scene.points, posterior)
    except np.linalg.LinAlgError:
        return Unsolved("failed", "K + s²I is singular in floating point.")
    return Fit(
        weights=posterior.weights,
        fitted=posterior.fitted,
        log_likelihood=posterior.log_likelihood,
        misfit=posterior.misfit,
        complexity=posterior.complexity,
        noise=posterior.noise,
        baselines=baselines,
        hurried=hurried,
    )


def most_likely_settings(scene: Scene[Settings]) -> SettingValues:
    """Empty if there is nothing to explain, or if nothing better than the scene's own is found."""
    best = most_likely_like(scene.settings.kernel, scene.points)
    if best is None:
        return {}
    _, kernel, signal, noise = best
    if len(scene.points) > searched_count(kernel):
        with suppress(KernelOverflow):
            _, signal, noise = Evidence.of(kernel, scene.points).best_variances()
    changes = {
        "kernel": kernel.document(),
        "signal_variance": rounded(signal, 4),
        "noise_variance": rounded(noise, 4),
    }
    if _log_likelihood(scene.with_settings(**changes)) > _log_likelihood(scene):
        return changes
    return {}


def maximise_likelihood(scene: Scene[Settings]) -> SettingValues:
    if changes := most_likely_settings(scene):
        return changes
    raise Impossible("No settings were found under which these points are more likely.")


def next_seed(scene: Scene[Settings]) -> SettingValues:
    return {"seed": scene.settings.seed % SEEDS + 1}


def _log_likelihood(scene: Scene[Settings]) -> float:
    try:
        return posterior_of(scene).log_likelihood
    except (KernelOverflow, np.linalg.LinAlgError):
        return -np.inf
