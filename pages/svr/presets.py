"""Points scattered widely enough that their hull has a shape."""

import numpy as np

from scenes.presets import Preset, Random, Sample


def _scattered(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-4.5, 4.5, size) + random.uniform(-2, 2, size) / size
    t = 0.35 * x + 0.5 + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


def _steep(size: int, noise: float, random: Random) -> Sample:
    x = np.linspace(-2.5, 2.5, size) + random.uniform(-1, 1, size) / size
    t = 0.8 * x + noise * random.normal(size=size)
    return np.column_stack([x, t]), np.empty(0, dtype=np.int64)


# Along a gentle slope the shift finds the thinnest tube at any ε, which would hide what ε′ is.
STEEP_LINE = Preset("A steep line", _steep, 10, noise=0.5, seed=6, data="regression")
SCATTERED_LINE = Preset("A scattered line", _scattered, 12, noise=0.5, seed=2, data="regression")
