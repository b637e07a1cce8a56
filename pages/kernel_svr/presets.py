"""A curve low enough that its line in feature space is not steep at equal scales."""

import numpy as np

from scenes.presets import Preset, Random, Sample


def _peak(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-3, 3, size) + random.uniform(-2, 2, size) / size
    t = np.sinc(0.7 * x) + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


PEAK = Preset("A peak", _peak, size=30, noise=0.13, seed=3, data="regression")
