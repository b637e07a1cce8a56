"""The points that `svr` and `epsilon-shift` open on."""

from dataclasses import replace

import numpy as np

from scenes.presets import Preset, Random, Sample


def _scattered(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-4.5, 4.5, size) + random.uniform(-2, 2, size) / size
    t = 0.35 * x + 0.5 + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


def _scattered_with_outlier(size: int, noise: float, random: Random) -> Sample:
    points, labels = _scattered(size, noise, random)
    points[size // 3, 1] += 3
    return points, labels


SCATTERED_LINE = Preset("A scattered line", _scattered, 12, noise=0.5, seed=2, data="regression")
ONE_OUTLIER = replace(SCATTERED_LINE, title="A line with one outlier", draw=_scattered_with_outlier)
