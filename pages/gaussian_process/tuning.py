"""The settings that the marginal likelihood is maximised over, and the button that does it."""

import copy
from typing import Any

import numpy as np

from geometry.arrays import Array
from geometry.gaussian_process import Posterior
from geometry.kernel_rules import kernel_from
from geometry.kernels import Kernel, KernelOverflow
from geometry.likelihood import most_likely
from scenes.kernel_setting import KernelSetting, kernel_of
from scenes.scene import Scene, Settings
from scenes.widgets import Scale, Slider
from teaching.curves import decades_around, rounded

KERNEL = KernelSetting("kernel", "Kernel", {"name": "rbf", "gamma": 1})
# The search and the map take a spectrum for each kernel they try, so only of this many points.
MOST_SEARCHED = 400


def posterior_of(scene: Scene) -> Posterior:
    signal, noise = scene.settings["signal_variance"], scene.settings["noise_variance"]
    return Posterior.of(kernel_of(scene), scene.points, signal, noise)


def kernel_sliders(scene: Scene) -> list[Slider]:
    """The kernel's continuous parameters, each with the range that suits the points."""
    return [w for w in KERNEL.widgets(scene) if isinstance(w, Slider) and not w.whole]


def variance_scales(scene: Scene) -> dict[str, Scale]:
    power = float(np.mean(scene.points[:, 1] ** 2)) if len(scene.points) else 1.0
    size = kernel_of(scene).magnitude(scene.points[:, :1]) or 1.0
    return {
        "noise_variance": decades_around(power, 5, 1),
        "signal_variance": decades_around((power or 1.0) / size, 3, 3),
    }


def kernel_with(scene: Scene, changes: dict[tuple[str, ...], float]) -> Kernel:
    """The scene's kernel, with new values at some of its sliders' paths."""
    document = copy.deepcopy(scene.settings["kernel"])
    for path, value in changes.items():
        part: dict[str, Any] = document
        for step in path[1:-1]:
            part = part[step]
        part[path[-1]] = value
    return kernel_from(document)


def most_likely_settings(scene: Scene) -> Settings:
    """Empty if there is nothing to explain, or if nothing better than the scene's own is found."""
    if len(scene.points) == 0:
        return {}
    sliders = kernel_sliders(scene)

    def kernel_at(place: Array) -> Kernel:
        pairs = zip(sliders, place.tolist(), strict=True)
        return kernel_with(scene, {slider.path: _along(slider, share) for slider, share in pairs})

    searched = _thinned(scene.points, MOST_SEARCHED // max(1, len(sliders)))
    best = most_likely(kernel_at, np.full(len(sliders), 0.5), searched)
    if best is None:
        return {}
    settings = {
        "kernel": best.kernel.document(),
        "signal_variance": rounded(best.signal, 4),
        "noise_variance": rounded(best.noise, 4),
    }
    return settings if _height(scene.with_settings(**settings)) > _height(scene) else {}


def _along(slider: Slider, share: float) -> float:
    """A value on the slider. Negative offsets are left out, since they break a kernel."""
    low, high = max(slider.scale.low, 0), slider.scale.high
    value = low * (high / low) ** share if slider.log else low + share * (high - low)
    return value and rounded(value, 4)


def _thinned(points: Array, most: int) -> Array:
    return np.random.RandomState(0).permutation(points)[:most]


def _height(scene: Scene) -> float:
    try:
        return posterior_of(scene).log_likelihood
    except (KernelOverflow, np.linalg.LinAlgError):
        return -np.inf
