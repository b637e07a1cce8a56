"""The posterior at the points, the baselines beside it, and the settings that are likeliest."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from geometry.arrays import Array
from geometry.gaussian_process import Posterior
from geometry.kernels import KernelOverflow
from geometry.likelihood import MOST_SEARCHED, Evidence, most_likely_like, searched_count
from pages.gaussian_process.baselines import Baselines
from scenes.kernel_setting import kernel_of
from scenes.lesson_settings import SettingValues
from scenes.scene import Scene
from solvers.core import Status
from teaching.cache import cached
from teaching.marks.curves import Waiting, rounded

# With more points than these, the map's spectra, and any spectrum or SVR, wait for a gesture's end.
MAPPED_AT_ONCE, AT_ONCE = 60, 400


@dataclass(frozen=True, eq=False)
class Fit:
    fitted: Array
    log_likelihood: float
    misfit: float
    complexity: float
    noise: float
    baselines: Baselines | None
    hurried: bool
    """Whether the map or the baselines are left for the end of the gesture."""


Solution: TypeAlias = Fit | Status | Waiting


def solve(scene: Scene, previous: Solution | None) -> Solution:
    count = len(scene.points)
    if count == 0:
        return "incomplete"
    if count > AT_ONCE and not kernel_of(scene).always_psd:
        return Waiting(0)
    slow = MAPPED_AT_ONCE < count <= MOST_SEARCHED or (
        count > AT_ONCE and scene.settings["compare"]
    )
    return _fit(scene, hurried=slow)


def solve_further(scene: Scene, solution: Solution) -> Iterator[Solution]:
    if isinstance(solution, Waiting) or (isinstance(solution, Fit) and solution.hurried):
        yield _fit(scene, hurried=False)


def posterior_of(scene: Scene) -> Posterior:
    """The deviation needs its n × n factor, which is too large to keep in a solution."""
    signal, noise = scene.settings["signal_variance"], scene.settings["noise_variance"]
    return cached(Posterior.of)(kernel_of(scene), scene.points, signal, noise)


def deviation_at(scene: Scene, x: Array) -> Array:
    """The posterior's standard deviation of f at (m,) places."""
    posterior = posterior_of(scene)
    return posterior.deviation(x, posterior.at(x)[1])


def least_certain(scene: Scene) -> tuple[float, float]:
    """Of evenly spaced places between the points, the x with the largest deviation, and that."""
    x = np.linspace(scene.points[:, 0].min(), scene.points[:, 0].max(), 61)
    deviation = deviation_at(scene, x)
    return float(x[np.argmax(deviation)]), float(deviation.max())


def _fit(scene: Scene, hurried: bool) -> Fit | Status:
    try:
        found = posterior_of(scene)
        compared = scene.settings["compare"] and not (hurried and len(scene.points) > AT_ONCE)
        baselines = Baselines.of(scene.points, found) if compared else None
    except np.linalg.LinAlgError:
        return "failed"
    terms = found.log_likelihood, found.misfit, found.complexity
    return Fit(found.fitted, *terms, found.noise, baselines, hurried)


def most_likely_settings(scene: Scene) -> SettingValues:
    """Empty if there is nothing to explain, or if nothing better than the scene's own is found."""
    best = most_likely_like(kernel_of(scene), scene.points)
    if best is None:
        return {}
    _, kernel, signal, noise = best
    if len(scene.points) > searched_count(kernel):
        with suppress(KernelOverflow):
            _, signal, noise = Evidence.of(kernel, scene.points).best_variances()
    settings = {
        "kernel": kernel.document(),
        "signal_variance": rounded(signal, 4),
        "noise_variance": rounded(noise, 4),
    }
    return settings if _height(scene.with_settings(**settings)) > _height(scene) else {}


def _height(scene: Scene) -> float:
    try:
        return posterior_of(scene).log_likelihood
    except (KernelOverflow, np.linalg.LinAlgError):
        return -np.inf
