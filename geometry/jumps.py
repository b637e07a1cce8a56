"""Where a function jumps, as sign(x) and 1/x do at 0. Samples alone would join the two sides."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Mask

# Halving a step so often shrinks a continuous function's change, even that of a cube root, to
# well under a half.
_HALVINGS = 6
# Not quite the middle, which on a round grid is often the very place of a pole.
_SPLIT = 0.497
_ROUNDING = 1e-9


class Jumps(NamedTuple):
    """Of m steps. Where one is `found`, it lies between `before` and `after`, which are (m, d)."""

    found: Mask
    before: Array
    after: Array


def jumps_between(f: Callable[[Array], Array], starts: Array, ends: Array) -> Jumps:
    """`f` takes (m, d) places to (m,) values or (m, k) features. A gap in it counts as a jump."""

    def at(places: Array) -> Array:
        return f(places).reshape(len(places), -1)

    if len(starts) == 0:
        return Jumps(np.zeros(0, dtype=bool), starts, ends)
    first, last = at(starts), at(ends)
    defined = np.isfinite(first + last).all(axis=1)
    # Each feature in units of its own usual change, so that a large one hides no other's jump.
    noise = _ROUNDING * np.maximum(np.abs(first), np.abs(last))
    usual = np.median(np.abs(last - first)[defined], axis=0) if defined.any() else 0.0
    unit = usual + noise + 1e-100
    changes = []
    for _ in range(2 * _HALVINGS):
        middles = starts + _SPLIT * (ends - starts)
        middle = at(middles)
        defined &= np.isfinite(middle).all(axis=1)
        early, late = ((np.abs(middle - end) / unit).max(axis=1) for end in (first, last))
        is_early = (early > late)[:, None]
        starts, ends = np.where(is_early, starts, middles), np.where(is_early, middles, ends)
        first, last = np.where(is_early, first, middle), np.where(is_early, middle, last)
        changes.append(np.abs(last - first))
    stays = (changes[-1] > changes[_HALVINGS - 1] / 2) & (changes[-1] > noise + _ROUNDING * usual)
    return Jumps(np.asarray(~defined | stays.any(axis=1)), starts, ends)


def with_gaps(f: Callable[[Array], Array], path: Array) -> tuple[Array, Array]:
    """The places of an (n, d) path and f at them, with a place of value NaN inside each jump."""
    found, before, after = jumps_between(f, path[:-1], path[1:])
    added = np.stack([before, (before + after) / 2, after], axis=1)[found]
    rows = np.flatnonzero(found) + 1
    places = np.insert(path, np.repeat(rows, 3), added.reshape(-1, path.shape[1]), axis=0)
    values = f(places)
    values[rows + 3 * np.arange(len(rows)) + 1] = np.nan
    values[~np.isfinite(values.reshape(len(places), -1)).all(axis=1)] = np.nan
    return places, values
