"""The graph of a function of one number, and the places where it passes a level."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array

# A piece in which the graph passes a level is cut into so many, and that so many times.
_PIECES, _ROUNDS = 16, 2
# More such pieces than this are narrower than a pixel anyway.
_MOST_REFINED = 60
# Far from all points f can be 0 but for rounding, whose signs would be noise.
_ROUNDING = 1e-10


class Graph(NamedTuple):
    """Straight pieces between the vertices (x, f), from left to right. f is NaN in a gap."""

    x: Array
    f: Array

    @classmethod
    def of(cls, f: Callable[[Array], Array], x: Array, levels: Sequence[float]) -> "Graph":
        """`f` takes (m, 1) places to (m,) values. More vertices are put where it passes a level."""

        def at(places: Array) -> Array:
            values = f(places[:, None])
            return np.where(np.isfinite(values), values, np.nan)

        values = at(x)
        for _ in range(_ROUNDS):
            passing = np.flatnonzero(np.diff(np.digitize(values, sorted(levels))))
            if not 0 < len(passing) <= _MOST_REFINED:
                break
            between = np.linspace(x[passing], x[passing + 1], _PIECES + 1)[1:-1].ravel()
            x, first = np.unique(np.append(x, between), return_index=True)
            values = np.append(values, at(between))[first]
        return cls(x, values)

    def crossings(self, level: float) -> Array:
        """The x at which it passes from one side of a level to the other."""
        before, after = self.f[:-1] - level, self.f[1:] - level
        passes = ((before < 0) & (after >= 0)) | ((before >= 0) & (after < 0))
        shares = before[passes] / (before[passes] - after[passes])
        return np.asarray(self.x[:-1][passes] + shares * np.diff(self.x)[passes])

    def cut_at(self, *levels: float) -> "Graph":
        """The same graph, with a vertex wherever it passes one of these levels."""
        found = [self.crossings(level) for level in levels]
        x = np.concatenate([self.x, *found])
        f = np.append(self.f, np.repeat(levels, [len(each) for each in found]))
        order = np.argsort(x, kind="stable")
        return Graph(x[order], f[order])

    def stretches(self, low: float, high: float) -> Array:
        """(m, 2): the ends of the intervals in which low < f < high."""
        x, f = self.cut_at(low, high)
        middles = (f[:-1] + f[1:]) / 2
        within = np.r_[False, (low < middles) & (middles < high), False]
        return x[np.flatnonzero(np.diff(within))].reshape(-1, 2)

    def sides(self) -> dict[int, Array]:
        """For +1 and −1, the stretches in which f has that sign."""
        noise = _ROUNDING * min(1.0, float(np.abs(np.nan_to_num(self.f)).max()))
        return {1: self.stretches(noise, np.inf), -1: self.stretches(-np.inf, -noise)}

    def cuts(self) -> Array:
        """The x at which f changes its sign."""
        signed = sorted((*ends, y) for y, own in self.sides().items() for ends in own.tolist())
        starts, ends, signs = np.reshape(signed, (-1, 3)).T
        between = ((ends[:-1] + starts[1:]) / 2)[signs[:-1] != signs[1:]]
        return np.asarray(between[np.isfinite(np.interp(between, self.x, self.f))])
