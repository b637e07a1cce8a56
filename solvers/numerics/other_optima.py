"""The optimal w is unique, but its multipliers and b often are not. This finds how far they can
move, and picks multipliers with few support vectors.

Any multipliers that keep their bounds, their sum and w = Σαⱼyⱼφ(xⱼ), and move only on the margins,
are optimal too. They form a polytope, so each one's range is two linear programmes.
"""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

import highspy
import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram_rows import GramRows
from solvers import tolerances
from solvers.numerics.hinge import Hinge
from solvers.numerics.polish import band_edges
from solvers.numerics.rounding import snap_to_zero
from solvers.results import UNIQUE, UNKNOWN, OtherOptima

# With more points than this on the margins, the multipliers stay as the solver left them.
MOST_ON_MARGINS = 30


class Choice(NamedTuple):
    g: Array
    """For each point, the sum of its αⱼyⱼ."""
    others: OtherOptima


class Span(Protocol):
    """The functions that a model can choose from, at its points."""

    def basis(self, rows: Integers) -> Array:
        """For m of the points, orthonormal (m, r) columns that span every f's values at them."""

    def pulls(self, rows: Integers) -> Array:
        """(n, m): how f changes at each point with the g of these, but for a constant."""


@dataclass(frozen=True)
class LinearSpan:
    """f(x) = w·x + b."""

    points: Array
    through_origin: bool = False

    def basis(self, rows: Integers) -> Array:
        own, moved = self.points[rows], self._moved(self.points[rows], rows)
        largest, extent = np.abs(own).max(axis=0), np.abs(moved).max(axis=0)
        used = extent > tolerances.ROUNDING * np.abs(self.points).max(axis=0)
        columns = moved[:, used] / extent[used]
        if not self.through_origin:
            columns = np.column_stack([columns, np.ones(len(rows))])
        # Points far from the origin have fewer digits.
        rounding = tolerances.ROUNDING * (largest[used] / extent[used]).max(initial=1)
        return _basis(columns, np.clip(rounding, tolerances.SINGULAR, tolerances.TOUCHING_FAR_OFF))

    def pulls(self, rows: Integers) -> Array:
        moved = self._moved(self.points, rows)
        return moved @ moved[rows].T

    def _moved(self, points: Array, rows: Integers) -> Array:
        return points if self.through_origin else points - self.points[rows[0]]


@dataclass(frozen=True)
class KernelSpan:
    """f(x) = Σgᵢk(xᵢ, x) + b."""

    points: Array
    gram: Array | GramRows

    def basis(self, rows: Integers) -> Array:
        block = self.gram[rows][:, rows]
        size = float(np.diag(block).max()) or 1.0
        block = block - block.mean(axis=0) - block.mean(axis=1)[:, None] + block.mean()
        values, vectors = np.linalg.eigh(block / size + 1 / len(rows))
        clear = values > tolerances.INDEPENDENT
        if (values[~clear] <= tolerances.SINGULAR_FEATURES).all():
            return vectors[:, clear]
        # An rbf's eigenvalues fade into the rounding, and yet only repeated points are dependent.
        places = np.unique(self.points[rows], axis=0, return_inverse=True)[1].ravel()
        return _basis(np.eye(places.max() + 1)[places], tolerances.SINGULAR)

    def pulls(self, rows: Integers) -> Array:
        columns = self.gram[rows].T
        return columns - columns[rows[0]]


def simplest_for_hinge(hinge: Hinge, g: Array, decision: Array, span: Span) -> Choice:
    """From one optimum of a problem in the user's units."""
    if hinge.slack == "squared":
        return Choice(g, UNIQUE)
    size = float(np.ptp(hinge.edges)) / 2
    alpha = hinge.multipliers(g)
    room = tolerances.CLEARLY_FREE
    between_bounds = (alpha > room * alpha.max()) & (alpha < hinge.C * (1 - room))
    tight = np.abs(hinge.excess(decision)) <= tolerances.ALWAYS_ON_MARGIN * size
    movable = np.flatnonzero(tight | between_bounds)
    choice = _simplest(g, hinge.rows[movable], hinge.labels[movable], hinge.C[movable], span, size)
    if between_bounds.any():
        return choice  # Such a point fixes b.
    down, up = hinge.bias_range(decision)
    if up - down <= tolerances.ROUGH_RESIDUE * size:
        return choice
    down, up = snap_to_zero(np.array([down, up]), size, tolerances.RESIDUE).tolist()
    return choice._replace(others=choice.others._replace(bias_moves=(down, up)))


def simplest_for_hulls(
    points: Array, labels: Integers, mu: float, weights: Array, normal: Array
) -> Choice:
    """For hulls that are apart along `normal`. Where their edges are parallel, c and d slide."""
    scores = points @ normal
    upper, lower = band_edges(scores, labels, mu)
    off_edge = np.abs(scores - np.where(labels > 0, upper, lower))
    # The copies of points on one line all have the same score, but for rounding.
    rounding = tolerances.LONG_ROUNDING * np.ptp(points, axis=0) @ np.abs(normal)
    rows = np.flatnonzero(off_edge <= tolerances.ALWAYS_ON_MARGIN * np.ptp(scores) + rounding)
    # As a coordinate, the label makes each class keep its own sum.
    extent = float(np.ptp(points, axis=0).max()) or 1.0
    span, size = LinearSpan(np.column_stack([points, extent * labels])), extent**2
    return _simplest(labels * weights, rows, labels[rows], np.full(len(rows), mu), span, size)


def _basis(columns: Array, tolerance: float) -> Array:
    vectors, lengths, _ = np.linalg.svd(columns, full_matrices=False)
    return vectors[:, lengths > tolerance]


def _simplest(
    g: Array, rows: Integers, signs: Integers, caps: Array, span: Span, size: float
) -> Choice:
    """`rows`, `signs` and `caps` describe the multipliers that may move. A tube's point has two.

    `size` is that of f.
    """
    points, owners = np.unique(rows, return_inverse=True)
    if len(points) > MOST_ON_MARGINS:
        return Choice(g, UNKNOWN)
    if len(points) <= 1:
        return Choice(g, UNIQUE)
    basis = span.basis(points)
    if basis.shape[1] == len(points):
        return Choice(g, UNIQUE)

    unit = float(np.abs(g).max()) or float(min(caps.max(), 1))
    to_g = np.eye(len(points))[:, owners] * signs
    found = _corners(basis.T @ to_g, basis.T @ g[points] / unit, caps / unit, to_g)
    if found is None:
        return Choice(g, UNKNOWN)
    if np.ptp(found.ranges, axis=1).max() <= tolerances.CLEARLY_FREE:
        return Choice(g, UNIQUE)

    def in_user_units(values: Array) -> Array:
        """With exact zeros and caps."""
        values = snap_to_zero(values, 1, tolerances.DOUBTFUL) * unit
        cap = (np.abs(to_g) * np.minimum(caps, np.finfo(float).max)).max(axis=1)
        at_cap = np.abs(np.abs(values) - cap) <= tolerances.DOUBTFUL * unit
        return np.where(at_cap, np.sign(values) * cap, values)

    distinct = {_rank(each / unit): each for each in map(in_user_units, found.corners)}
    corners = np.tile(g, (len(distinct), 1))
    corners[:, points] = [distinct[rank] for rank in sorted(distinct)]
    ranges = np.column_stack([g, g])
    ranges[points] = np.column_stack([in_user_units(end) for end in found.ranges.T])
    if not _give_the_same_f(span.pulls(points), g[points], corners[:, points], size):
        return Choice(g, UNKNOWN)
    return Choice(corners[0], OtherOptima(ranges, corners=tuple(corners)))


def _give_the_same_f(pulls: Array, g: Array, corners: Array, size: float) -> bool:
    """Beside one point that is very far off, the others can seem dependent when they are not.

    And in raw units at a large C, f can rest on multipliers that are rounding beside the rest.
    """
    changes = np.abs(pulls @ (corners - g).T).max(axis=1)
    rounding = tolerances.ROUNDING * np.abs(pulls) @ np.abs(corners).max(axis=0)
    return bool((changes <= tolerances.ROUGH_RESIDUE * size + rounding).all())


def _rank(g: Array) -> tuple[float, ...]:
    """Few support vectors first, then early ones, so that rounding never decides."""
    return int(np.count_nonzero(g)), *np.flatnonzero(g).tolist(), *(-g.round(6)).tolist()


class _Corners(NamedTuple):
    corners: list[Array]
    ranges: Array


def _corners(rows: Array, sums: Array, caps: Array, to_g: Array) -> _Corners | None:
    """Of the polytope rows·α = sums with 0 ≤ α ≤ caps: where each g is least and greatest.

    HiGHS is called directly, since it then starts each programme from the last one's corner.
    """
    count = len(caps)
    columns = np.arange(count, dtype=np.int32)
    solver = highspy.Highs()
    solver.silent()
    solver.setOptionValue("presolve", "off")
    for option in ("primal_feasibility_tolerance", "dual_feasibility_tolerance"):
        solver.setOptionValue(option, tolerances.DOUBTFUL)
    solver.addVars(count, np.zeros(count), caps)
    for row, total in zip(rows, sums, strict=True):
        solver.addRow(total, total, count, columns, row)

    # Costs without a rational relation leave one best corner, whichever the solver starts from.
    tie_break = np.log(np.pi + np.arange(count))
    corners, ranges = [], np.empty((len(to_g), 2))
    for point, end in [(None, 0), *np.ndindex(ranges.shape)]:
        costs = tie_break
        if point is not None:
            costs = (1 - 2 * end) * to_g[point] + tolerances.TIE_BREAK * tie_break
        solver.changeColsCost(count, columns, costs)
        solver.run()
        status = solver.getModelStatus()
        if status == highspy.HighsModelStatus.kOptimal:
            corners.append(to_g @ np.array(solver.getSolution().col_value))
            if point is not None:
                ranges[point, end] = corners[-1][point]
        elif status == highspy.HighsModelStatus.kUnbounded and point is not None:
            ranges[point, end] = np.inf if end else -np.inf
        else:
            return None
    return _Corners(corners, ranges)
