"""The picture of points with one coordinate: they lie on an axis, and f is a curve over it.

Heights are values of f, whose margin is at ±1. Lessons reach most of these marks through
`drawing` and `decision`, whose functions serve both the plane and the line.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Field, Label, Mark, Path, Points, Polygon, Role, Segments
from figures.text import number
from figures.view import Panel, Ticks
from geometry.arrays import Array, Integers
from geometry.graphs import Graph
from geometry.jumps import with_gaps
from geometry.window import Window
from scenes.phrases import phrase
from teaching.marks.jumps import JUMP, jumps_across_0

AXIS_NAMES = ("$x$", "$f(x)$")
CURVE = Role("curve", "$f(x)$", "third", pinnable=True)
MARGIN = replace(roles.MARGIN, title="margin")
SIDES = Role("sides", "predicted class", "accent-band")
STEMS = Role("stems", "", "thin")
_AXIS = replace(roles.GUIDE, look="line")
_SLOPE = replace(roles.NORMAL, title="slope $w$", look="third")
_TALLY = Role("copies", "", "points")

_COARSE_NODES, _FINE_NODES = 160, 480
# Beyond this many, cuts and tallies go without their numbers.
_MOST_NAMED = 8
# Among more points than this, one class buries the other.
_CROWD = 60
# More stems would merge into an area.
MOST_STEMS = 60
# f can stay at ±1 along a whole stretch, which rounding must not put inside the margin.
_JUST_UNDER_1 = 1 - 1e-6
# Renderers clip what is outside the picture, but cannot draw to any height.
_FARTHEST = 200
# Heights, in units of f.
_STRIP, _HULL, _TALLY_HEIGHT, _ARROW, _CUT, _NAME = 0.14, 0.3, 0.45, -1.35, 1.6, 2.2


def at_height(x: Array, height: Array | Integers | float = 0.0) -> Array:
    """(m, 2) places, from (m,) or (m, 1) places on the axis."""
    return np.column_stack(np.broadcast_arrays(np.ravel(x), height)).astype(float)


def ticks(unit: float = 1.0) -> Ticks:
    return [(step * unit, number(step * unit, 3)) for step in range(-2, 3)]


def axis(window: Window) -> list[Mark]:
    # The board pans and zooms without waiting for an answer.
    return [Path(_AXIS, at_height(np.array(window.enlarged(9)[:2])), boldness=0.6)]


def tallies(points: Array, labels: Integers) -> list[Mark]:
    """Where points hide each other: how many there are of class +1 above, and of −1 below."""
    spots, spot_of, totals = np.unique(points[:, 0], return_inverse=True, return_counts=True)
    counts = {y: np.bincount(spot_of[labels == y], minlength=len(spots)) for y in (1, -1)}
    shared = totals > 1
    if shared.sum() > _MOST_NAMED or len(points) > _CROWD:
        return _rug(spots, counts)
    marks: list[Mark] = []
    for label, own in counts.items():
        for spot in np.flatnonzero(own * shared):
            at = at_height(spots[spot], label * _TALLY_HEIGHT)
            marks.append(Points(_TALLY, at, sizes=np.array([0.7]), of=label))
            marks.append(Label(_TALLY, at[0], f"$×{own[spot]}$", of=label))
    return marks


def _rug(spots: Array, counts: dict[int, Integers]) -> list[Mark]:
    """A stroke at each x of a class, as long as the number of its points there."""
    most = max(own.max() for own in counts.values())
    marks: list[Mark] = []
    for label, own in counts.items():
        x, lengths = spots[own > 0], _TALLY_HEIGHT * own[own > 0] / max(most, 2)
        ends = [at_height(x, label * (_STRIP + height)) for height in (0, lengths)]
        marks.append(Segments(replace(_TALLY, look="thin"), np.stack(ends, axis=1), of=label))
    return marks


def graph_of(
    window: Window,
    f: Callable[[Array], Array],
    quick: bool,
    support: Array | None = None,
    may_jump: bool = False,
) -> Graph:
    """`f` takes (m, 1) places. A few `support` points become vertices, so no bump is missed."""
    x = np.linspace(window.left, window.right, _COARSE_NODES if quick else _FINE_NODES)
    if support is not None and len(support) <= len(x):
        x = np.union1d(x, support[(window.left < support) & (support < window.right)])
    graph = Graph.of(f, x, (-1, 0, 1))
    if not may_jump:
        return graph
    places, values = with_gaps(f, graph.x[:, None])
    return Graph(places[:, 0], values)


def straight_graph(window: Window, w: Array, b: float) -> Graph:
    x = np.array([window.left, window.right])
    return Graph(x, w[0] * x + b)


def decision_marks(graph: Graph, margins: bool = True, labelled: bool = True) -> list[Mark]:
    """The whole picture of a solution: f, its cuts, the classes that it gives, and its margin."""
    places = graph.cuts()
    marks = [*cuts(places), *cuts(jumps_across_0(graph), JUMP), *curve(graph)]
    for label, stretches in graph.sides().items():
        marks += [_box(SIDES, ends, -_STRIP, _STRIP, label) for ends in stretches]
    if labelled:
        marks += cut_names(places, float(np.ptp(graph.x)))
    if margins:
        band, levels = replace(MARGIN, look="band", pinnable=False), replace(MARGIN, pinnable=False)
        marks += [Path(levels, at_height(graph.x[[0, -1]], y), of=y, boldness=0.7) for y in (1, -1)]
        marks += margin_ends(graph)
        inside = graph.stretches(-_JUST_UNDER_1, _JUST_UNDER_1)
        marks += [margin_box(ends, band) for ends in inside]
    return marks


def curve(graph: Graph, role: Role = CURVE, boldness: float = 1) -> list[Mark]:
    x, f = graph.cut_at(-_FARTHEST, _FARTHEST)
    at = at_height(x, np.clip(f, -_FARTHEST, _FARTHEST))
    pieces = (
        piece[np.isfinite(piece[:, 1])] for piece in np.split(at, np.flatnonzero(np.isnan(f)))
    )
    return [Path(role, piece, boldness=boldness) for piece in pieces if len(piece) > 1]


def cuts(places: Array, role: Role = roles.BOUNDARY) -> list[Mark]:
    """An upright stroke through each point of a boundary."""
    return [Path(role, np.array([[x, -1], [x, _CUT]])) for x in places.tolist()]


def cut_names(places: Array, extent: float, role: Role = roles.BOUNDARY) -> list[Mark]:
    """Each x, with the digits that a picture of this `extent` can show."""
    if len(places) > _MOST_NAMED:
        return []
    marks: list[Mark] = []
    for x in places.tolist():
        digits = 3 + int(np.ceil(np.log10(max(1, abs(x) / extent))))
        text = phrase("$x$ = #", number(x if abs(x) > 1e-7 * extent else 0, digits))
        marks.append(Label(replace(role, pinnable=False), np.array([x, _CUT]), text))
    return marks


def margin_ends(graph: Graph, role: Role = MARGIN, coloured: bool = True) -> list[Mark]:
    """A stroke from the curve to the axis wherever f passes +1 or −1."""
    return [
        Path(role, np.array([[x, 0], [x, y]]), of=y if coloured else None)
        for y in (1, -1)
        for x in graph.crossings(y * _JUST_UNDER_1).tolist()
    ]


def width_arrow(window: Window, w: Array, b: float) -> list[Mark]:
    """Under the margin of a straight f, with its name under the part that is in view."""
    ends = np.sort((np.array([-1, 1]) - b) / w[0])
    seen = np.clip(ends, window.left, window.right)
    if seen[0] == seen[1]:
        return []
    text = phrase("width #", number(2 / abs(w[0]), 3))
    return [
        Path(roles.WIDTH, at_height(ends, _ARROW), arrow=True, both_ends=True),
        Label(roles.WIDTH, np.array([seen.mean(), _ARROW]), text),
    ]


def slope_name(window: Window, w: Array, b: float, reach: float = 1.0) -> list[Mark]:
    """High on the straight curve f/reach, where that is still in view."""
    inner = window.enlarged(0.85)
    x = np.clip((_NAME * reach - b) / w[0], inner.left, inner.right)
    at = np.array([x, (w[0] * x + b) / reach])
    return [Label(_SLOPE, at, phrase("slope $w$ = #", number(w[0], 3)))]


def stems(points: Array, f: Array, role: Role = STEMS) -> list[Mark]:
    """From each of these points to the curve, whose heights there are `f`."""
    tops = at_height(points, f)
    ends = np.stack([at_height(points), tops], axis=1)
    return [Segments(role, ends), Points(role, tops)] if 0 < len(points) <= MOST_STEMS else []


def slacks(points: Array, labels: Integers, f: Array) -> list[Mark]:
    """From the curve to each point's own level, ±1. The stroke is exactly ξ high."""
    ends = np.stack([at_height(points, f), at_height(points, labels)], axis=1)
    return [Segments(roles.SLACK, ends)] if len(points) else []


def interval(ends: Array, role: Role, label: int | None = None) -> Mark:
    """A hull, as a bar on the axis. That of class −1 hangs under it, so that an overlap shows."""
    return _box(role, ends, 0, (label or 1) * _HULL, label)


def margin_box(ends: Array, role: Role) -> Mark:
    """The stretch between two places of the axis, as high as a margin."""
    return _box(role, ends, -1, 1)


def arc(window: Window, start: float, end: float, side: int) -> Array:
    """A link between two places of the axis, over it or under it. It stops short of the `end`."""
    turn = np.linspace(0, np.pi, 25)
    along = (1 - np.cos(turn)) / 2
    rise = 1.6 * np.sqrt(min(1, abs(end - start) / window.size[0]))
    return at_height(start + (end - start) * along, side * (rise * np.sin(turn) + 0.2 * along))


def with_margin_at(panel: Panel, reach: float) -> Panel:
    """The picture of f/reach, as that of an f whose margin is at ±reach."""
    marks = [m if isinstance(m, Field) else replace(m, at=m.at * [1, reach]) for m in panel.marks]
    left, right, bottom, top = panel.window
    window = Window(left, right, bottom * reach, top * reach)
    return replace(panel, marks=marks, window=window, ticks=(None, ticks(reach)))


def _box(role: Role, ends: Array, bottom: float, top: float, of: int | None = None) -> Polygon:
    return Polygon(role, Window(ends[0], ends[-1], bottom, top).corners, of=of)
