"""Settings of the right size for the points' units: a start, not a tuned model."""

from dataclasses import replace
from typing import Any

import numpy as np

from geometry.arrays import spread
from geometry.kernels import Decaying
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene, Settings
from teaching.curves import rounded


def suited(scene: Scene) -> Settings:
    """ε near the noise, a kernel that reaches a few neighbours, and a C that lets f follow t."""
    points, kernel = scene.points, kernel_of(scene)
    if len(points) < 2 or not np.ptp(points[:, 1]):
        return {}
    if isinstance(kernel, Decaying):
        reach = spread(points[:, :1]) / 2
        lengths: dict[str, Any] = {
            name: rounded(reach**parameter.dimension, 1)
            for name, parameter in kernel.parameters().items()
        }
        kernel = replace(kernel, **lengths)
    t = points[np.argsort(points[:, 0], kind="stable"), 1]
    # Neighbours differ mostly by noise: for normal noise, by 1.13 of its deviation on average.
    noise = min(float(np.abs(np.diff(t)).mean()), float(np.ptp(t)) / 4)
    size = kernel.magnitude(points[:, :1]) or 1.0
    return {
        "kernel": kernel.document(),
        "epsilon": rounded(noise, 2),
        "C": rounded(float(np.ptp(t)) / size, 1),
    }
