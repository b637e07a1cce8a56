"""The cross-validated accuracy: a heat map over C and γ, or a curve against C."""

from dataclasses import replace

import numpy as np

from figures.marks import Field, Label, Mark, Path, Points, Polygon, Role
from figures.text import number
from figures.view import Panel, Ticks
from geometry.arrays import Array
from geometry.window import Window
from pages.model_selection.grid import Grid
from pages.model_selection.model import Map
from solvers.grid_search import Cell, accuracy
from teaching.optional import optional_panel

HEAT = Role("accuracy", "", "accent-heat")
CURVE = Role("accuracy", "", "accent")
SCATTER = Role("scatter", "± 1 s.d. over the splits", "accent-band")
CHOSEN = Role("chosen", "", "line")
BEST = Role("best", "best setting", "third")
ROUGH = Role("rough", "fit cut short", "thin")
_TITLE = "Cross-validated accuracy"


def percent(share: float) -> str:
    return f"{100 * share:.0f}%"


@optional_panel("the search", "search")
def chart(grid: Grid, found: Map | None, cell: Cell, faint: bool) -> Panel:
    """With `faint`, the map is of an earlier scene."""
    draw = _heat_map if grid.fixed_kernel is None else _curve
    return draw(grid, found, cell, faint)


def _heat_map(grid: Grid, found: Map | None, cell: Cell, faint: bool) -> Panel:
    cells = _cells(grid)
    marks: list[Mark] = []
    if found:
        filled = found.scores.filled()
        low = min(np.floor(20 * filled.min()), np.ceil(20 * filled.max()) - 1) / 20
        high = np.ceil(20 * filled.max()) / 20
        values = _heat((filled - low) / (high - low))
        marks = [Field(HEAT, _cells(found.grid), values, smooth=False)]
        marks += _colour_bar(cells, low, high)
        row, column = found.scores.best()
        places = np.stack(np.meshgrid(np.log10(found.grid.C), np.log10(found.grid.gamma)), axis=-1)
        marks += _flags(places[row, column], places[found.scores.stopped])
    centre = np.log10([grid.C[cell.column], grid.gamma[cell.row]])
    outline = centre + (cells.corners - cells.centre) / len(grid.C)
    return Panel(
        "search",
        _TITLE,
        [*(replace(m, faint=faint) for m in marks), Path(CHOSEN, outline[[0, 1, 2, 3, 0, 1]])],
        window=cells._replace(top=cells.top + 0.15 * cells.size[1]),
        axis_names=("$C$", "$γ$"),
        equal=False,
        log=(True, True),
        ticks=(_decades(grid.C), _decades(grid.gamma)),
        picks=("C", "gamma"),
        weight=0.85,
    )


def _heat(share: Array) -> Array:
    """Most of the colours go to the good settings, which are the ones to tell apart."""
    return 0.04 + 0.96 * share**2.5


def _colour_bar(cells: Window, low: float, high: float) -> list[Mark]:
    width, height = cells.size
    left, right = cells.left + 0.1 * width, cells.right - 0.1 * width
    bar = Window(left, right, cells.top + 0.03 * height, cells.top + 0.065 * height)
    marks: list[Mark] = [Field(HEAT, bar, _heat((np.arange(40)[None] + 0.5) / 40), smooth=False)]
    step = 5 if high - low < 0.22 else 10 if high - low < 0.52 else 20
    for level in range(round(100 * high), round(100 * low) - 1, -step):
        x = left + (right - left) * (level / 100 - low) / (high - low)
        tick = np.array([[x, bar.bottom], [x, bar.top + 0.01 * height]])
        place = np.array([x, cells.top + 0.11 * height])
        marks.append(Path(Role(HEAT.name, "", "thin"), tick))
        marks.append(Label(Role(HEAT.name, "", "note"), place, f"{level}%", centred=True))
    return marks


def _curve(grid: Grid, found: Map | None, cell: Cell, faint: bool) -> Panel:
    marks: list[Mark] = []
    bottom = 0.4
    if found:
        scores, known = found.scores, found.scores.known[0]
        places = np.column_stack([np.log10(found.grid.C), scores.accuracy[0]])
        plain = known & ~scores.stopped[0] & (np.arange(len(known)) != scores.best().column)
        x, mean = places[known].T
        deviation = accuracy(scores.confusions[0, known]).std(axis=1)
        below, above = (np.column_stack([x, np.clip(mean + s * deviation, 0, 1)]) for s in (-1, 1))
        bottom = min(bottom, np.floor(10 * below[:, 1].min()) / 10)
        marks = [
            *([Polygon(SCATTER, np.vstack([below, above[::-1]]))] if deviation.any() else []),
            Path(CURVE, places[known]),
            Points(CURVE, places[plain], sizes=np.full(plain.sum(), 0.7)),
            *_flags(places[scores.best().column], places[scores.stopped[0]]),
        ]
    cells, at = _cells(grid), np.log10(grid.C[cell.column])
    window = Window(cells.left, cells.right, bottom - 0.02, 1.04)
    chosen = Path(replace(CHOSEN, look="margin"), np.array([[at, window.bottom], [at, window.top]]))
    return Panel(
        "search",
        _TITLE,
        [*(replace(mark, faint=faint) for mark in marks), chosen],
        window=window,
        axis_names=("$C$", ""),
        equal=False,
        log=(True, False),
        ticks=(
            _decades(grid.C),
            [(k / 10, percent(k / 10)) for k in range(round(10 * bottom), 11)],
        ),
        picks=("C", None),
        weight=0.85,
    )


def _flags(best: Array, rough: Array) -> list[Mark]:
    dots = [Points(ROUGH, rough, sizes=np.full(len(rough), 1.3))] if len(rough) else []
    return [*dots, Points(BEST, best[None], sizes=np.array([1.2]))]


def _cells(grid: Grid) -> Window:
    """The outer edges of the cells, in powers of ten."""
    edges = []
    for axis in (np.log10(grid.C), np.log10(grid.gamma)):
        half = np.ptp(axis) / max(1, len(axis) - 1) / 2
        edges += [float(axis[0] - half), float(axis[-1] + half)]
    return Window(*edges)


def _decades(values: Array) -> Ticks:
    first, last = np.round(np.log10(values[[0, -1]])).astype(int)
    return [(float(k), number(10.0**k)) for k in range(first, last + 1)]
