"""One scene's search, the machine of the chosen cell, and that of the winner."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from figures.text import verbatim
from geometry.arrays import earlier_rows
from geometry.kernels import Polynomial
from pages.model_selection.grid import Grid
from scenes.scene import Scene
from solvers.core import Status
from solvers.one_against_rest import OneAgainstRest, one_against_rest
from solvers.selection.fast_fits import Learner
from solvers.selection.grid_search import Cell, Scores, Search
from solvers.selection.splits import Split, nested, splits
from teaching.cache import key_of
from teaching.slow_work import in_slices

# One point in this many is kept for the test, so a class needs as many.
TEST_FOLDS = 4
FOLDS, MOST_SPLITS = 5, 20
STAGES = {
    "training": "1. training error",
    "test": "2. test error",
    "folds": "3. cross-validation",
    "search": "4. grid search",
}


class Map(NamedTuple):
    grid: Grid
    scores: Scores


class Round(NamedTuple):
    """One split of the cross-validation, and the shown cell's machine on its training side."""

    number: int
    split: Split
    machine: OneAgainstRest | Status


@dataclass(frozen=True, eq=False)
class Solution:
    searched: Scene
    """The problem, but for the choice of a cell and of what is shown."""
    grid: Grid
    split: Split
    """The points that choose and train, and the test points, which do neither."""
    scores: Scores | None = None
    """The search, as far as it has come."""
    earlier: Map | None = None
    """This board's map of nearly these points, which holds the picture still during a gesture."""
    cell: Cell | None = None
    shown: OneAgainstRest | Status = "incomplete"
    winner: OneAgainstRest | Status | None = None
    errors: Scores | None = None
    """Every cell on two splits: the training points themselves, and the test points."""
    earlier_errors: Map | None = None
    round: Round | None = None
    """Only while the folds are shown."""

    @property
    def own_map(self) -> Map | None:
        return Map(self.grid, self.scores) if self.scores and self.scores.known.any() else None

    @property
    def own_errors(self) -> Map | None:
        return Map(self.grid, self.errors) if self.errors and self.errors.finished else None


def lack(scene: Scene) -> str:
    """Why there are too few points for a search, if so."""
    classes, sizes = np.unique(scene.labels, return_counts=True)
    if len(classes) < 2:
        return f"It takes two classes or more, of at least {TEST_FOLDS} points each."
    if sizes.min() < TEST_FOLDS:
        name = verbatim(scene.class_name(classes[sizes.argmin()]))
        return f"To hold some out, a class needs {TEST_FOLDS} points: {name} has {sizes.min()}."
    return ""


def solve(scene: Scene, previous: Solution | None) -> Solution | None:
    """None if there are too few points."""
    if lack(scene):
        return None
    searched = scene.with_settings(C=None, gamma=None, show=None, round=None)
    if previous and key_of(previous.searched) == key_of(searched):
        return _with_machines(scene, previous)
    split = splits(scene.labels, 1, scene.settings["seed"], folds=TEST_FOLDS)[0]
    solution = Solution(searched, Grid.of(scene), split)
    if previous and _alike(previous.searched, scene):
        solution = replace(
            solution,
            earlier=previous.own_map or previous.earlier,
            earlier_errors=previous.own_errors or previous.earlier_errors,
            shown=previous.shown,
        )
    return _with_machines(scene, solution)


def solve_further(scene: Scene, solution: Solution | None) -> Iterator[Solution]:
    if solution is None:
        return
    search, (train, test) = search_of(solution), solution.split
    if scene.settings["show"] == "test":
        both = replace(search, splits=[Split(train, train), Split(train, test)])
        for errors in in_slices(Search.advance, both, solution.errors or both.blank()):
            yield (solution := replace(solution, errors=errors))
    for scores in in_slices(Search.advance, search, solution.scores or search.blank()):
        yield (solution := _with_machines(scene, replace(solution, scores=scores)))


def search_of(solution: Solution) -> Search:
    scene, grid = solution.searched, solution.grid
    settings, kernel = scene.settings, grid.fixed_kernel
    degree, c = (kernel.degree, kernel.c) if isinstance(kernel, Polynomial) else (1, 0.0)
    return Search(
        Learner(scene.points, scene.labels, settings["kernel"], degree, c),
        nested(
            solution.split.train, scene.labels, settings["splits"], settings["seed"], folds=FOLDS
        ),
        grid.C,
        grid.gamma,
    )


def _alike(before: Scene, now: Scene) -> bool:
    same_kernel = all(before.settings[name] == now.settings[name] for name in ("kernel", "degree"))
    return same_kernel and earlier_rows(before.points, now.points) is not None


def _with_machines(scene: Scene, solution: Solution) -> Solution:
    """By cvxpy, on all but the test points. Only a cell that is new is solved."""
    grid, scores, train = solution.grid, solution.scores, solution.split.train
    best = scores.best() if scores and scores.finished else None

    def machine(cell: Cell) -> OneAgainstRest | Status:
        if cell == solution.cell:
            return solution.shown
        if cell == best and solution.winner:
            return solution.winner
        warm = None if isinstance(solution.shown, str) else solution.shown
        C = float(grid.C[cell.column])
        return one_against_rest(
            grid.kernel(cell), scene.points[train], scene.labels[train], C, warm
        )

    if best:
        solution = replace(solution, winner=machine(best), earlier=None)
    C, gamma = scene.settings["C"], scene.settings["gamma"]
    if found := solution.own_map or solution.earlier:
        row, column = found.scores.best(*found.grid.nearest(C, gamma))
        C, gamma = C or found.grid.C[column], gamma or found.grid.gamma[row]
    cell = grid.cell(C, gamma)
    in_round = _round(scene, solution, cell) if scene.settings["show"] == "folds" else None
    return replace(solution, cell=cell, shown=machine(cell), round=in_round)


def _round(scene: Scene, solution: Solution, cell: Cell) -> Round:
    rounds = search_of(solution).splits
    number = min(scene.settings["round"], len(rounds))
    if solution.round and (solution.round.number, solution.cell) == (number, cell):
        return solution.round
    grid, split = solution.grid, rounds[number - 1]
    points, labels = scene.points[split.train], scene.labels[split.train]
    C = float(grid.C[cell.column])
    return Round(number, split, one_against_rest(grid.kernel(cell), points, labels, C))
