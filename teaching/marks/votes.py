"""Why a kernel machine answers as it does: f(z) = Σcᵢk(xᵢ, z) + b, term by term."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Polygon, Role, Segments
from figures.view import Panel, Prediction
from geometry.arrays import Array, Integers
from geometry.kernel_base import KernelOverflow
from geometry.kernels import Kernel
from geometry.window import Window
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.functions import KernelSum
from teaching import query
from teaching.marks import number_line
from teaching.optional import optional_panel
from teaching.words.sums import PrintedSum, printed_sum

LINK = Role("query", "", "link")
BAR = Role("query", "", "bar")
MOST_BARS = 8
# Under another panel, print has room for so many rows, with b and the sum.
_LOW_ROWS = 6
MOST_LINKS = 60
# Links are drawn in so many thicknesses, and one under half the thinnest is left out.
_THICKNESSES = 10
# Links stop so far short of the new point, in shares of the window, to leave its "?" readable.
_CLEARING = 0.022
REPAIR = "the repair"
_TITLE = "Votes on the new point $z$"
# As in the new point's read-out.
_DIGITS = 3
# The share of the panel's width that a letter takes in print.
_LETTER = 0.07


class _Row(NamedTuple):
    name: str
    length: float
    side: int | None = None
    voter: int | None = None


def by_kernel_sum(
    scene: Scene,
    f: KernelSum,
    ids: Integers | None = None,
    term: str = "α_i y_i k(x_i, z)",
    before_repair: Array | None = None,
    low: bool = False,
) -> Prediction | None:
    """`ids` says which of the scene's points f's are, if they are not all.

    A repair spreads the coefficients over all points. Given those from `before_repair`, only the
    support vectors vote, and one more row has what the repair adds.
    """
    if query.place(scene) is None:
        return None
    coefficients = np.zeros(len(scene.points))
    own = f.coefficients if before_repair is None else before_repair
    coefficients[slice(None) if ids is None else ids] = own
    repaired = before_repair is not None
    return by_votes(scene, f, f.kernel, coefficients, f.b, term, repaired=repaired, low=low)


def by_votes(
    scene: Scene,
    f: Callable[[Array], Array],
    kernel: Kernel,
    coefficients: Array,
    b: float,
    term: str = "α_i y_i k(x_i, z)",
    constant: str = "$b$",
    *,
    repaired: bool = False,
    low: bool = False,
) -> Prediction | None:
    """There is a coefficient for each of the scene's points. `term` is one vote, as maths.

    Bars that will stand under another panel are `low`, and so fewer.
    """
    found, z = query.by_value(scene, f), query.place(scene)
    if found is None or z is None:
        return None
    ids, inputs = np.flatnonzero(coefficients), scene.points[:, : len(z)]
    probes = inputs[:: len(inputs) // 20 + 1]
    try:
        table = coefficients[ids] * kernel(np.vstack([z, probes]), inputs)[:, ids]
    except KernelOverflow:
        return found
    # Scales go no lower than half of what is usual among the points, so that far votes fade.
    strong = float(np.median(np.abs(table[1:]).max(axis=1, initial=0))) / 2
    reach = float(np.median(np.maximum(table[1:], 0).sum(axis=1))) / 2
    order = np.argsort(-np.abs(table[0]), kind="stable")
    ids, votes = ids[order], table[0, order]
    others = [_Row(REPAIR, found.value - b - float(votes.sum()))] if repaired else []
    if constant:
        others.append(_Row(constant, b))
    rows = _rows(ids, votes, _LOW_ROWS - 1 - len(others) if low else MOST_BARS) + others
    usual = float(np.abs(f(probes) if repaired else table[1:].sum(axis=1) + b).mean())
    printed = printed_sum([row.length for row in rows], found.value, _DIGITS, usual)
    if printed is None:
        return found._replace(panels=[_without_bars()])
    hub = z if len(z) == scene.dimension else np.append(z, found.value)
    return found._replace(
        marks=_links(scene, hub, scene.points[ids[:MOST_LINKS]], votes[:MOST_LINKS], strong),
        panels=[_bars(scene, rows, found.value, printed, reach, term, low)],
    )


def _links(scene: Scene, hub: Array, voters: Array, votes: Array, strong: float) -> list[Mark]:
    if not votes.any():
        return []
    levels = np.round(_THICKNESSES * votes / max(strong, np.abs(votes).max())).astype(float)
    if scene.on_a_line:
        return _arcs(scene.window(), float(hub[0]), voters[:, 0], levels)
    size = scene.window().size
    lengths = np.linalg.norm((voters - hub) / (size if scene.stretch else size.max()), axis=1)
    shares = _CLEARING / np.maximum(lengths, _CLEARING)
    ends = np.stack([voters, hub + shares[:, None] * (voters - hub)], axis=1)
    return [
        Segments(LINK, ends[levels == level], of=_side(level), boldness=abs(level) / _THICKNESSES)
        for level in np.unique(levels[levels != 0]).tolist()
    ]


def _arcs(window: Window, hub: float, voters: Array, levels: Array) -> list[Mark]:
    """Straight links would all lie in the axis. Votes for go over it, the others under it."""
    marks: list[Mark] = []
    for x, level in zip(voters.tolist(), levels.tolist(), strict=True):
        if level:
            arc = number_line.arc(window, x, hub, _side(level))
            marks.append(Path(LINK, arc, of=_side(level), boldness=abs(level) / _THICKNESSES))
    return marks


def _side(value: float) -> int:
    """A vote that has faded to 0 keeps its sign."""
    return -1 if np.signbit(value) else 1


def _rows(ids: Integers, votes: Array, most: int) -> list[_Row]:
    """A tug of war: the votes for, and then those against. Each side's weakest share a row."""
    rows, against = [], np.signbit(votes)
    for side, members in ((1, np.flatnonzero(~against)), (-1, np.flatnonzero(against))):
        room = max(most // 2, most - (len(votes) - len(members)))
        named, rest = np.split(members, [room - 1 if len(members) > room else room])
        rows += [
            _Row(phrase("point #", ids[k] + 1), float(votes[k]), side, int(ids[k])) for k in named
        ]
        if len(rest):
            name = phrase("# more" if len(named) else "# points", f"{len(rest):,}")
            rows.append(_Row(name, float(votes[rest].sum()), side))
    return rows


@optional_panel("the votes", "votes")
def _bars(
    scene: Scene,
    rows: list[_Row],
    value: float,
    printed: PrintedSum,
    reach: float,
    term: str,
    low: bool,
) -> Panel:
    """Each bar starts where the one above it ends, so the last one ends at f."""
    stops, last = np.append(0, np.cumsum([row.length for row in rows])), -len(rows)
    left, right = min(stops.min(), value), max(stops.max(), value, reach)
    span = float(right - left) or 1.0
    letters = 1 + max(len(text.removeprefix("−")) for text in (*printed.terms, printed.total))
    # A low panel is nearly twice as wide.
    share = min(_LETTER * letters * (0.6 if low else 1), 0.8)
    room = 1.12 * span * share / (1 - share)
    window = Window(left - 0.12 * span, right + room, last - 0.7, 0.7)
    thin = replace(BAR, look="thin")
    marks: list[Mark] = [Path(thin, np.array([[0, window.bottom], [0, window.top]]))]
    for index, (row, text) in enumerate(zip(rows, printed.terms, strict=True)):
        start, end = stops[index : index + 2]
        marks += _bar(start, end, -index, row.side, text, room)
        marks.append(Path(thin, np.array([[end, -index], [end, -index - 1]])))
        if row.voter is not None:
            # The voter itself, so that under the pointer it lights up in the plane too.
            of = int(scene.labels[row.voter]) if len(scene.labels) else None
            at, ids = np.array([[end, -index]]), np.array([row.voter])
            marks.append(Points(replace(BAR, look="points"), at, ids, of=of))
    return Panel(
        "votes",
        _TITLE,
        [*marks, *_bar(0, value, last, _side(value), printed.total, room)],
        window=window,
        axis_names=(phrase("each vote is *", f"${term}$"), ""),
        ticks=(None, [*((-index, row.name) for index, row in enumerate(rows)), (last, "sum $f$")]),
        equal=False,
        weight=0.55,
    )


def _bar(
    start: float, end: float, height: int, of: int | None, length: str, room: float
) -> list[Mark]:
    """With its length written in the `room` to the right of it."""
    outline = Window(start, end, height - 0.36, height + 0.36).corners
    text = length if length == "0" or length.startswith("−") else f"+{length}"
    beside = np.array([max(start, end) + room / 2, height])
    return [Polygon(BAR, outline, of=of), Label(roles.NOTE, beside, text, True)]


def _without_bars() -> Panel:
    """It keeps the bars' place, so that the plane does not jump in a drag."""
    note = Label(roles.NOTE, np.zeros(2), "too many digits to add up here", centred=True)
    return Panel("votes", _TITLE, [note], window=Window(-1, 1, -1, 1), axes=False, weight=0.55)
