"""The marginal likelihood as a map over the noise and one more setting, which a drag picks."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from figures import roles
from figures.contours import level_curves
from figures.marks import Field, Label, Mark, Path, Points, Role
from figures.view import Panel
from geometry.arrays import Array
from geometry.kernels import Kernel, KernelOverflow
from geometry.likelihood import Evidence
from geometry.window import Window
from pages.gaussian_process.tuning import kernel_sliders, kernel_with, variance_scales
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from scenes.widgets import Scale
from teaching.memo import Memo
from teaching.optional import optional_marks

# The contours lie this far below the map's highest log likelihood.
_DROPS = (1, 3, 10, 30)
# Odd, so that every second node still spans the window.
_NODES = 43
# Up to this many points, the spectra are found while a point is dragged.
MAPPED_AT_ONCE = 60
_MAP = Role("likelihood", "", "heat")
_CONTOURS = Role("contours", "1, 3, 10, 30 below the top", "guide")
_HERE = Role("settings", "these settings", "cross")

_columns: Memo[list[Evidence | None]] = Memo()


class _Axis(NamedTuple):
    path: tuple[str, ...]
    label: str
    value: float
    scale: Scale

    @property
    def decades(self) -> tuple[float, float]:
        """The slider's range, widened by whole decades to a value typed beyond it."""
        low, high, here = np.log10([self.scale.low, self.scale.high, self.value])
        beyond = np.ceil(np.maximum([low - here, here - high], 0) - 1e-3)
        return float(low - beyond[0]), float(high + beyond[1])


def likelihood_map(scene: Scene, quick: bool, patient: bool) -> tuple[Panel, bool]:
    """The panel, and whether it is complete. Only a patient call does slow work."""
    across, up = _axes(scene)
    window = Window(*across.decades, *up.decades)
    here = np.log10([across.value, up.value])
    marks: list[Mark] = [Points(_HERE, here[None])]
    heights = _heights(scene, across, window, quick, patient)
    if heights is not None and np.isfinite(heights).any():
        drop = np.minimum(np.nanmax(heights) - heights, 1e6)
        marks.append(Field(_MAP, window, 0.6 / (1 + drop / 5)))
        marks += _contours(window, drop)
    elif heights is None:
        marks.append(Label(roles.NOTE, window.centre, "…", centred=True))
    panel = Panel(
        "likelihood",
        "Marginal likelihood",
        marks,
        window=window,
        axis_names=(across.label, up.label),
        equal=False,
        log=(True, True),
        picks=(".".join(across.path), ".".join(up.path)),
        below=True,
    )
    return panel, heights is not None


@optional_marks("the contours")
def _contours(window: Window, drop: Array) -> list[Mark]:
    """Of the logarithm, which is nearer to linear between the nodes."""
    levels = [level_curves(window, np.log1p(drop), level) for level in np.log1p(_DROPS)]
    return [Path(_CONTOURS, curve) for curves in levels for curve in curves]


def _axes(scene: Scene) -> tuple[_Axis, _Axis]:
    """Across runs the kernel's own scale or, if it has none, the signal."""
    scales = variance_scales(scene)
    signal, noise = (
        _Axis((name,), label, scene.settings[name], scales[name])
        for name, label in (("signal_variance", "signal $a$"), ("noise_variance", "noise $s^2$"))
    )
    own = (
        _Axis(s.path, s.label, s.value, s.scale) for s in kernel_sliders(scene) if s.log and s.value
    )
    return next(own, signal), noise


def _heights(
    scene: Scene, across: _Axis, window: Window, quick: bool, patient: bool
) -> Array | None:
    """(rows, columns) log likelihoods, or None if they would keep the answer waiting."""
    values = np.logspace(window.left, window.right, _NODES)
    if across.path == ("signal_variance",):
        signals, kernels = values, (kernel_of(scene),) * _NODES
    else:
        signals = np.full(_NODES, scene.settings["signal_variance"])
        kernels = tuple(kernel_with(scene, {across.path: value}) for value in values.tolist())
    columns = _columns.peek((scene.key(), kernels))
    if columns is None:
        if len(scene.points) > MAPPED_AT_ONCE and not patient:
            return None
        if quick:
            signals, kernels = signals[::2], kernels[::2]
        columns = _columns.get((scene.key(), kernels), lambda: _evidence(kernels, scene.points))
    noises = np.logspace(window.bottom, window.top, _NODES)
    return np.column_stack(
        [
            column.log_likelihood(np.asarray(signal), noises) if column else noises * np.nan
            for column, signal in zip(columns, signals, strict=True)
        ]
    )


def _evidence(kernels: tuple[Kernel, ...], points: Array) -> list[Evidence | None]:
    found: dict[Kernel, Evidence] = {}
    for kernel in set(kernels):
        with suppress(KernelOverflow):
            found[kernel] = Evidence.of(kernel, points)
    return [found.get(kernel) for kernel in kernels]
