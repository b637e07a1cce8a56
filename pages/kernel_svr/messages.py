"""What is said about the picture: above it, under it and in its caption."""

import numpy as np

from figures.text import number
from geometry.kernels import RBF, Decaying
from pages.kernel_svr.settings import Settings
from scenes.scene import Scene
from solvers.kernel_svr import KernelTube
from teaching.marks import curves
from teaching.words.withholding import why_withheld

_SUIT = "press “Suit the settings to the points” under “More settings”"
NOT_REACHED = (
    "No curve passed the solver's check, so none is drawn. These settings need too many digits or "
    "too much work. A smaller $C$ or a wider tube needs less."
)


def hint(scene: Scene[Settings]) -> str:
    """Empty for the lesson's own."""
    if isinstance(scene.settings.kernel, RBF):
        return ""
    return "Change $ε$ to widen the tube. A point that is inside it has no ring, and no vote."


def summary(scene: Scene[Settings], tube: KernelTube) -> str:
    if tube.dual.flat:
        return "Support vector regression with a kernel. Here the best fit is a level line."
    if scene.settings.feature_space:
        return (
            "Support vector regression with a kernel: the fit and its $ε$-tube. "
            "In feature space the fit is a straight line."
        )
    return "Support vector regression with a kernel: the fit and its $ε$-tube."


def withheld(scene: Scene[Settings]) -> str:
    kernel = scene.settings.kernel
    unit = float(np.ptp(scene.points[:, 1]))
    return why_withheld(
        "$β$ and $b$", scene, scene.settings.C, lambda points: kernel.magnitude(points[:, :1]), unit
    )


def remark(scene: Scene[Settings], tube: KernelTube) -> str:
    fit = tube.dual
    x, t = scene.points.T
    if tube.repair is not None:
        return curves.repair_message(tube.repair, "$HKH$")
    if not fit.g.any():
        level = "A level tube already holds every point, so there is no support vector."
        if np.ptp(t) == 0:
            return level
        return f"{level} That ends when $ε$ falls below {number(np.ptp(t) / 2, 3)}."
    if fit.flat:
        return "With this kernel, no curve does better than a level line. So $w = 0$."
    if np.mean(fit.alpha == scene.settings.C) > 0.6 and np.ptp(fit.decision) < 0.3 * np.ptp(t):
        stiff = "Most points pull as hard as the penalty $C$ allows, but the fit is nearly level."
        # Such a kernel has a curve through any points of different x.
        if isinstance(scene.settings.kernel, Decaying) and len(np.unique(x)) == len(x):
            return f"{stiff} Raise $C$, or {_SUIT}."
        return f"{stiff} Either $C$ is too small, or this kernel has no curve that fits better."
    if scene.settings.feature_space:
        return (
            "In feature space the fit is a straight line, with the slope $‖w‖$. The picture shows "
            "two directions of that space: along $w$, and the height $t$."
        )
    if fit.alpha.all():
        return "Every point has a ring here, so all of them shape the fit."
    return "Only the points with rings shape the fit. The others are in the tube."
