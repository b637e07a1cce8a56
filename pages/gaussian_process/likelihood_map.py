"""The marginal likelihood as a map over the noise and one more setting, which a drag picks."""

from contextlib import suppress

import numpy as np

from figures import roles
from figures.contours import level_curves
from figures.marks import Field, Label, Mark, Path, Points, Role
from figures.view import Panel
from geometry.arrays import Array
from geometry.kernel_base import KernelOverflow
from geometry.kernel_rules import with_parameter
from geometry.kernels import Kernel
from geometry.likelihood import Evidence
from geometry.window import Window
from pages.gaussian_process.settings import Settings
from scenes.scene import Scene
from scenes.widgets import Scale, SettingPath
from teaching.cache import cached
from teaching.marks import curves
from teaching.optional import optional_marks

# The contours lie this far below the map's highest log likelihood.
_DROPS = (1, 3, 10, 30)
# Odd, so that every second node still spans the window.
_NODES = 43
_SIGNAL = (Settings.signal_variance.name,)
_MAP = Role("likelihood", "", "heat")
_CONTOURS = Role("contours", "1, 3, 10 and 30 below the top", "guide")
_HERE = Role("settings", "these settings", "cross")


def likelihood_map(scene: Scene[Settings], scales: dict[str, Scale], hurried: bool) -> Panel:
    """The horizontal axis is the kernel's own scale or, if it has none, the signal."""
    path: SettingPath
    if sliders := curves.width_sliders(scene):
        path, label, value = sliders[0].path, sliders[0].label, sliders[0].value
    else:
        path, label, value = _SIGNAL, "signal $a$", scene.settings.signal_variance
    picks = ".".join(path), Settings.noise_variance.name
    here = np.array([value, scene.settings.noise_variance])
    across, up = (scales[name] for name in picks)
    window = Window(*np.log10([across.low, across.high, up.low, up.high]).tolist())
    return Panel(
        "likelihood",
        "Marginal likelihood",
        [Points(_HERE, np.log10(here)[None]), *_field(scene, path, window, hurried)],
        window=window,
        axis_names=(label, "noise $s^2$"),
        equal=False,
        log=(True, True),
        picks=picks,
    )


@optional_marks("the likelihood map")
def _field(scene: Scene[Settings], path: SettingPath, window: Window, hurried: bool) -> list[Mark]:
    kernel = scene.settings.kernel
    values = np.logspace(window.left, window.right, _NODES)
    if path == _SIGNAL:
        signals, kernels = values, (kernel,) * _NODES
    else:
        signals = np.full(_NODES, scene.settings.signal_variance)
        kernels = tuple(with_parameter(kernel, path[1:], value) for value in values.tolist())
    columns = _evidence.known(kernels, scene.points)
    if columns is None:
        if hurried:
            return [Label(roles.NOTE, window.centre, "…", centred=True)]
        if scene.quick:
            signals, kernels = signals[::2], kernels[::2]
        columns = _evidence(kernels, scene.points)
    noises = np.logspace(window.bottom, window.top, _NODES)
    heights = np.column_stack(
        [
            column.log_likelihood(np.asarray(signal), noises) if column else noises * np.nan
            for column, signal in zip(columns, signals, strict=True)
        ]
    )
    if not np.isfinite(heights).any():
        return []
    drop = np.minimum(np.nanmax(heights) - heights, 1e6)
    return [Field(_MAP, window, 0.6 / (1 + drop / 5)), *_contours(window, drop)]


@optional_marks("the contours")
def _contours(window: Window, drop: Array) -> list[Mark]:
    """Of the logarithm, which is nearer to linear between the nodes."""
    levels = [level_curves(window, np.log1p(drop), level) for level in np.log1p(_DROPS)]
    return [Path(_CONTOURS, curve) for level in levels for curve in level]


@cached
def _evidence(kernels: tuple[Kernel, ...], points: Array) -> list[Evidence | None]:
    by_kernel: dict[Kernel, Evidence] = {}
    for kernel in set(kernels):
        with suppress(KernelOverflow):
            by_kernel[kernel] = Evidence.of(kernel, points)
    return [by_kernel.get(kernel) for kernel in kernels]
