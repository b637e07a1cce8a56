"""Points scattered widely enough that their hull has a shape."""

import numpy as np

from scenes.presets import Preset, Random, Sample


def _scattered(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-4.5, 4.5, size) + random.uniform(-2, 2, size) / size
    t = 0.35 * x + 0.5 + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


SCATTERED_LINE = Preset("A scattered line", _scattered, 12, noise=0.5, seed=2, data="regression")
