"""A kernel that is too narrow for the points, as the opening one is for most tables."""

import numpy as np

from geometry.kernels import Decaying
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene

_FEWEST_POINTS, _PROBES = 10, 15


def narrowness_remark(scene: Scene) -> str:
    """Empty, unless a typical point is like no other."""
    kernel, points = kernel_of(scene), scene.points
    if len(points) < _FEWEST_POINTS or not isinstance(kernel, Decaying):
        return ""
    probes = points[:: max(1, len(points) // _PROBES)]
    others = kernel(probes, points).sum(axis=1) - 1
    if np.median(others) > 0.1:
        return ""
    widen = {"gamma": "Lower $γ$", "sigma": "Raise $σ$", "c": "Raise $c$"}
    (parameter,) = kernel.parameters()
    return (
        "The kernel is so narrow that most points are like no other, so it says little about the "
        f"places between them. {widen[parameter]} to widen it."
    )
