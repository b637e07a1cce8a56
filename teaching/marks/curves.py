"""What the lessons that fit a curve t = f(x) with a kernel have in common."""

import math
from typing import NamedTuple

import numpy as np

from figures.text import number
from figures.view import Panel, View
from geometry.arrays import Array
from geometry.window import Window
from scenes.kernel_setting import KernelSetting
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.settings import POSITIVE
from scenes.widgets import Scale, Slider
from teaching.marks import drawing

COARSE_PLACES, FINE_PLACES = 180, 480
KERNEL = KernelSetting("kernel", "Kernel", {"name": "rbf", "gamma": 1})


class Waiting(NamedTuple):
    """What stands in for a solution that takes too long to follow a gesture."""

    progress: float


def places(window: Window, points: Array, quick: bool) -> Array:
    """Where to evaluate a curve. The points' own x are included, so that no peak is missed."""
    even = np.linspace(window.left, window.right, COARSE_PLACES if quick else FINE_PLACES)
    x = points[:, 0] if len(points) <= FINE_PLACES else points[:0, 0]
    return np.union1d(even, x[(window.left < x) & (x < window.right)])


def curve(window: Window, x: Array, f: Array) -> Array:
    """(m, 2) vertices. A polynomial can pass what a renderer can draw, so it is cut far outside."""
    far = window.enlarged(200)
    return np.column_stack([x, np.clip(f, far.bottom, far.top)])


def bare_plane(scene: Scene, window: Window) -> Panel:
    return drawing.plane(scene, window=window, regression=True, angles_matter=False)


def decades_around(size: float, below: int, above: int) -> Scale:
    """A logarithmic slider's ends. They move by two decades at a time, and so seldom."""
    decade = 2 * round(math.log10(size) / 2) if size > 0 else 0
    lowest, highest = (round(math.log10(bound)) for bound in POSITIVE)
    decade = min(max(decade, lowest + below + 1), highest - above - 1)
    return Scale(10.0 ** (decade - below), 10.0 ** (decade + above))


def reaching(scale: Scale, value: float) -> Scale:
    """A logarithmic slider's ends, widened by whole decades to a value that a button chose."""
    ratios = np.log10([scale.low / value, value / scale.high])
    below, above = np.ceil(np.maximum(ratios, 0) - 1e-3).tolist()
    return Scale(scale.low / 10**below, scale.high * 10**above)


def width_sliders(scene: Scene) -> list[Slider]:
    return [slider for slider in KERNEL.sliders(scene) if slider.log]


def kernel_scales(scene: Scene) -> dict[str, Scale]:
    return {".".join(s.path): reaching(s.scale, s.value or 1) for s in width_sliders(scene)}


def rounded(value: float, digits: int) -> float:
    """A positive setting that a button has computed, short enough to read and within bounds."""
    return min(max(float(f"{value:.{digits}g}"), POSITIVE[0]), POSITIVE[1])


def repair_message(eigenvalues: Array, matrix: str) -> str:
    return phrase(
        f"This is not a valid kernel on these points: {matrix} has negative eigenvalues "
        "(# of them, down to #). They were set to 0, and the picture uses that repaired matrix.",
        int(np.sum(eigenvalues < 0)),
        number(eigenvalues.min(), 2),
    )


def waiting(scene: Scene, window: Window, solution: Waiting) -> View:
    message = f"Solving for {len(scene.points):,} points…"
    return View(
        "solved",
        [bare_plane(scene, window)],
        message=message,
        summary="The points, before a curve is fitted to them.",
        progress=solution.progress,
    )


def blank(key: str) -> Panel:
    """While a solution is awaited, it keeps the plane in its place under the pointer."""
    return Panel(key, "", [], window=Window(0, 1, 0, 1), axes=False)
