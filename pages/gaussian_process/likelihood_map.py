"""The marginal likelihood as a map over the noise and one more setting, which a drag picks."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from figures import roles
from figures.contours import tracer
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
from teaching.optional import optional_marks, optional_panel

# The contours lie this far below the map's highest log likelihood.
_DROPS = (1, 3, 10, 30)
# Odd, so that every second node still spans the window.
_NODES = 43
_SIGNAL = (Settings.signal_variance.name,)
_MAP = Role("likelihood", "", "heat")
_CONTOURS = Role("contours", "1, 3, 10 and 30 below the top", "guide")
_HERE = Role("settings", "these settings", "cross")


class _Axes(NamedTuple):
    """The horizontal one is the kernel's own scale or, if it has none, the signal."""

    path: SettingPath
    label: str
    value: float | None
    window: Window

    @classmethod
    def of(cls, scene: Scene[Settings], scales: dict[str, Scale]) -> "_Axes":
        path: SettingPath
        if sliders := curves.width_sliders(scene):
            path, label, value = sliders[0].path, sliders[0].label, sliders[0].value
        else:
            path, label, value = _SIGNAL, "signal $a$", scene.settings.signal_variance
        across, up = scales[".".join(path)], scales[Settings.noise_variance.name]
        window = Window(*np.log10([across.low, across.high, up.low, up.high]).tolist())
        return cls(path, label, value, window)

    def columns(self, settings: Settings) -> tuple[Array, tuple[Kernel, ...]]:
        """The signal and the kernel of each column of the map."""
        kernel, values = settings.kernel, np.logspace(self.window.left, self.window.right, _NODES)
        if self.path == _SIGNAL:
            return values, (kernel,) * _NODES
        kernels = tuple(with_parameter(kernel, self.path[1:], value) for value in values.tolist())
        return np.full(_NODES, settings.signal_variance), kernels


def is_mapped(scene: Scene[Settings], scales: dict[str, Scale]) -> bool:
    """Whether the slow part of the map has been done."""
    _, kernels = _Axes.of(scene, scales).columns(scene.settings)
    return _evidence.known(kernels, scene.points) is not None


@optional_panel("the likelihood map", "likelihood")
def likelihood_map(scene: Scene[Settings], scales: dict[str, Scale], hurried: bool) -> Panel:
    axes = _Axes.of(scene, scales)
    here = np.array([axes.value, scene.settings.noise_variance])
    return Panel(
        "likelihood",
        "Marginal likelihood",
        [Points(_HERE, np.log10(here)[None]), *_field(scene, axes, hurried)],
        window=axes.window,
        axis_names=(axes.label, "noise $s^2$"),
        equal=False,
        log=(True, True),
        picks=(".".join(axes.path), Settings.noise_variance.name),
    )


@optional_marks("the likelihood map")
def _field(scene: Scene[Settings], axes: _Axes, hurried: bool) -> list[Mark]:
    window, (signals, kernels) = axes.window, axes.columns(scene.settings)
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
    x, y = window.axes(drop.shape[1])[0], window.axes(len(drop))[1]
    curves_at = tracer(x, y, np.log1p(drop))
    return [Path(_CONTOURS, curve) for level in np.log1p(_DROPS) for curve in curves_at(level)]


@cached
def _evidence(kernels: tuple[Kernel, ...], points: Array) -> list[Evidence | None]:
    by_kernel: dict[Kernel, Evidence] = {}
    for kernel in set(kernels):
        with suppress(KernelOverflow):
            by_kernel[kernel] = Evidence.of(kernel, points)
    return [by_kernel.get(kernel) for kernel in kernels]
