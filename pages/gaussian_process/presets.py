"""Points with a gap, in which the band can open."""

import numpy as np

from scenes.presets import Preset, Random, Sample, fixed


def _gap(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-3, 1, size) + random.uniform(-1, 1, size) / size
    x = np.where(x > -0.6, x + 2, x)
    t = 1.2 * np.sin(1.3 * x + 0.6) + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


GAP = Preset("A wave with a gap", _gap, size=12, noise=0.2, seed=1, data="regression")
TWO_POINTS = fixed("Two points", [[-2, -0.8], [2, 1]])
