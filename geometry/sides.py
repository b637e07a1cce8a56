"""From values of f to classes. A point on the boundary, where f = 0, goes to class +1."""

import numpy as np

from geometry.arrays import Array, Integers, Mask

# Against the usual size of f. Small whole-number examples often put a point on the boundary.
_ROUNDING = 1e-9
_PROBES = 20


def probes(rows: Array) -> Array:
    """A few of a scene's points, or of their values, which show the usual size of f."""
    return rows[:: len(rows) // _PROBES + 1]


def without_rounding(f: Array, at_probes: Array | None = None) -> Array:
    """With exact zeros on the boundary. `at_probes` is needed if f is of other points."""
    # The margin lines are at ±1, however large f is at one far point.
    usual = min(1.0, np.abs(probes(f) if at_probes is None else at_probes).max(initial=0))
    return np.where(np.abs(f) <= _ROUNDING * usual, 0.0, f)


def classes_of(f: Array) -> Integers:
    return np.where(f >= 0, 1, -1)


def mistakes(labels: Integers, f: Array) -> Mask:
    """Of the scene's points, those to which f gives the other class."""
    return classes_of(without_rounding(f)) != labels
