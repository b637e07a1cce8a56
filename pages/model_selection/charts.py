"""The side panels before the search: the two errors against one setting, and the folds."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Polygon, Role
from figures.view import Panel
from geometry.arrays import Integers
from geometry.window import Window
from pages.model_selection.grid import Grid
from pages.model_selection.model import FOLDS, Map
from solvers.selection.grid_search import Cell, accuracy
from teaching.marks.search_chart import decades, percent
from teaching.optional import optional_panel

CURVES = {
    "training error": Role("training-error", "", "accent"),
    "test error": Role("test-error", "", "second"),
}
TRAINS = Role("folds", "", "band")
TESTS = Role("folds", "", "second")
SHOWN = Role("chosen", "", "line")
# With more rounds there is no room for words in a fold.
_NAMED_UP_TO = 6


@optional_panel("the errors", "errors")
def error_chart(grid: Grid, cell: Cell, errors: Map | None, faint: bool) -> Panel:
    """Against γ at the cell's C, or against C for a kernel without a γ."""
    by_C = grid.fixed_kernel is not None
    values, at = (grid.C, cell.column) if by_C else (grid.gamma, cell.row)
    x, top = np.log10(values), 0.5
    marks: list[Mark] = []
    if errors:
        own = errors.grid
        row, column = own.cell(grid.C[cell.column], grid.gamma[cell.row])
        counts = errors.scores.confusions[row] if by_C else errors.scores.confusions[:, column]
        shares, places = 1 - accuracy(counts), np.log10(own.C if by_C else own.gamma)
        top = max(top, np.ceil(10 * shares.max()) / 10)
        for (name, role), heights in zip(CURVES.items(), shares.T, strict=True):
            curve = np.column_stack([places, heights])
            marks += [
                Path(role, curve),
                Points(role, curve[[column if by_C else row]]),
                Label(role, curve[len(curve) // 5], name),
            ]
    window = Window(x[0] - 0.2, x[-1] + 0.2, -0.03, top + 0.03)
    chosen = Path(roles.GUIDE, np.array([[x[at], window.bottom], [x[at], window.top]]))
    return Panel(
        "errors",
        "Training error and test error",
        [*(replace(mark, faint=faint) for mark in marks), chosen],
        window=window,
        axis_names=("$C$" if by_C else "$γ$", "share of mistakes"),
        equal=False,
        log=(True, False),
        ticks=(decades(values), [(k / 10, percent(k / 10)) for k in range(round(10 * top) + 1)]),
        picks=("C" if by_C else "gamma", None),
        weight=0.75,
    )


@optional_panel("the folds", "folds")
def folds_chart(rounds: int, shown: int, confusions: Integers | None) -> Panel:
    """A column for each round. `confusions` is (rounds, k, k), once the search has reached it."""
    block = Window(-0.43, 0.43, -0.44, 0.44).corners
    marks: list[Mark] = []
    for turn, fold in np.ndindex(rounds, FOLDS):
        centre, held_out = np.array([turn + 1.0, -fold]), fold == turn % FOLDS
        marks.append(Polygon(TESTS if held_out else TRAINS, centre + block))
        if rounds > _NAMED_UP_TO:
            continue
        if not held_out:
            marks.append(Label(replace(TRAINS, look="thin"), centre, "train", centred=True))
        elif confusions is not None:
            score = f"{confusions[turn].trace()}/{confusions[turn].sum()}"
            marks.append(Label(roles.NOTE, centre, score, centred=True))
    frame = Window(shown - 0.5, shown + 0.5, 0.48 - FOLDS, 0.52).corners
    marks.append(Path(SHOWN, frame[[0, 1, 2, 3, 0, 1]]))
    return Panel(
        "folds",
        "Right answers on the held-out fold",
        marks,
        window=Window(0.4, rounds + 0.6, 0.38 - FOLDS, 0.62),
        axis_names=("round", "fold"),
        equal=False,
        ticks=(
            [(k, str(k)) for k in range(1, rounds + 1)],
            [(-k, str(k + 1)) for k in range(FOLDS)],
        ),
        picks=("round", None),
        weight=0.75,
    )
