"""The plane of a tube, and the marks that the ε-shift does not share."""

from dataclasses import replace

import numpy as np

from figures.marks import Label, Mark, Path, Role
from figures.text import number
from figures.view import Panel
from geometry.arrays import Array, round_up
from geometry.window import Window
from pages.epsilon_shift import lines
from pages.svr.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.tubes import Tube
from teaching.marks import drawing

# Shown unasked when ε is too small, so it is a layer of its own.
NEEDED_TUBE = replace(lines.THINNEST, name="needed-tube")
SLOPE_STEPS = Role("slope-steps", "change in $x$ and in $f$", "accent")


def window_of(scene: Scene[Settings], thinnest: Tube) -> Window:
    """A tube far wider than the points may leave the picture."""
    equal = _equal_scales(scene)
    width, height = np.ptp(scene.points, axis=0)
    extent = max(width, height) if equal else height
    reach = max(thinnest.epsilon, scene.settings.epsilon)
    if extent > 0:
        reach = min(reach, 3 * extent)
    return lines.window_with_copies(scene, reach, equal)


def plane(scene: Scene[Settings], marks: list[Mark], window: Window) -> Panel:
    equal = _equal_scales(scene)
    return drawing.plane(scene, marks, window=window, regression=True, angles_matter=equal)


def _equal_scales(scene: Scene[Settings]) -> bool:
    """A tube keeps the shift's equal scales, to compare the two, unless they squash the points."""
    width, height = np.ptp(scene.points, axis=0)
    squashed = height > 3 * width > 0 or width > 20 * height > 0
    return not (squashed or scene.stretch)


def slope_steps(points: Array, fit: Tube) -> list[Mark]:
    """A round step along x in the middle of the points, and how far the line rises over it."""
    run = round_up(float(np.ptp(points[:, 0])) / 3.3 or 1.0, 1)
    x = points[:, 0].mean() - run / 2
    rise = fit.slope * run
    start = np.array([x, fit.slope * x + fit.intercept])
    corners = start + np.array([[0, 0], [run, 0], [run, rise]])
    return [
        Path(SLOPE_STEPS, corners),
        Label(SLOPE_STEPS, corners[:2].mean(axis=0), phrase("$x$ is off by #", number(run))),
        Label(
            SLOPE_STEPS, corners[1:].mean(axis=0), phrase("$f$ is off by #", number(abs(rise), 2))
        ),
    ]
