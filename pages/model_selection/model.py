"""One scene's search, the machine of the chosen cell, and that of the winner."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from geometry.arrays import earlier_rows
from geometry.formula_kernel import Formula
from geometry.kernels import Kernel, Polynomial
from pages.model_selection.folds import FOLDS, TEST_FOLDS, too_few_points
from pages.model_selection.grid import Grid
from pages.model_selection.settings import Settings
from scenes.scene import Scene
from solvers.one_against_rest import OneAgainstRest, one_against_rest
from solvers.results import ONE_CLASS, Unsolved
from solvers.selection.fast_fits import Learner
from solvers.selection.grid_search import Cell, Scores, Search
from solvers.selection.splits import Split, nested, splits
from teaching.cache import key_of
from teaching.slow_work import in_slices


class Map(NamedTuple):
    """A grid, with the scores of its cells."""

    grid: Grid
    scores: Scores


class Round(NamedTuple):
    """One split of the cross-validation, and the shown cell's machine on its training side."""

    number: int
    split: Split
    machine: OneAgainstRest | Unsolved


@dataclass(frozen=True, eq=False)
class Solution:
    searched: Scene[Settings]
    """The scene with the cell and the stage at their defaults: a search depends on neither."""
    grid: Grid
    split: Split
    """The points that choose and train, and the test points, which do neither."""
    scores: Scores | None = None
    """The search, as far as it has come."""
    earlier: Map | None = None
    """This board's map of nearly these points, which holds the picture still during a gesture."""
    cell: Cell | None = None
    """The one that is shown."""
    shown: OneAgainstRest | Unsolved = ONE_CLASS
    winner: OneAgainstRest | Unsolved | None = None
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


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution | None:
    """None if there are too few points."""
    if too_few_points(scene):
        return None
    searched = scene.with_settings(C=None, gamma=None, show="search", round=1)
    if previous and key_of(previous.searched) == key_of(searched):
        return _with_machines(scene, previous)
    split = splits(scene.labels, 1, scene.settings.seed, folds=TEST_FOLDS)[0]
    solution = Solution(searched, scene.settings.grid_for(scene.points), split)
    if previous and _alike(previous.searched, scene):
        solution = replace(
            solution,
            earlier=previous.own_map or previous.earlier,
            earlier_errors=previous.own_errors or previous.earlier_errors,
            shown=previous.shown,
        )
    return _with_machines(scene, solution)


def solve_further(scene: Scene[Settings], solution: Solution | None) -> Iterator[Solution]:
    if solution is None:
        return
    search = search_of(solution)
    if scene.settings.show == "test":
        train, test = solution.split
        both = replace(search, splits=[Split(train, train), Split(train, test)])
        for errors in in_slices(Search.advance, both, solution.errors or both.blank()):
            solution = replace(solution, errors=errors)
            yield solution
    for scores in in_slices(Search.advance, search, solution.scores or search.blank()):
        solution = _with_machines(scene, replace(solution, scores=scores))
        yield solution


def search_of(solution: Solution) -> Search:
    scene, grid = solution.searched, solution.grid
    settings, learner = scene.settings, _learner(scene, grid.fixed_kernel)
    rounds = nested(solution.split.train, scene.labels, settings.splits, settings.seed, folds=FOLDS)
    return Search(learner, rounds, grid.C, grid.gamma)


def _learner(scene: Scene[Settings], kernel: Kernel | None) -> Learner:
    points, labels = scene.points, scene.labels
    if isinstance(kernel, Formula):
        return Learner(kernel(points), labels, "precomputed")
    if isinstance(kernel, Polynomial):
        return Learner(points, labels, "polynomial", kernel.degree, kernel.c)
    return Learner(points, labels, "linear" if kernel else "rbf")


def _alike(before: Scene[Settings], now: Scene[Settings]) -> bool:
    """Whether the kernel is the same, and the points nearly so."""
    old, new = before.settings, now.settings
    same_kernel = (old.kernel, old.degree, old.formula) == (new.kernel, new.degree, new.formula)
    return same_kernel and earlier_rows(before.points, now.points) is not None


def _with_machines(scene: Scene[Settings], solution: Solution) -> Solution:
    """With the SVMs of the shown cell, the winner and the round. Only a new one is solved."""
    grid, scores, train = solution.grid, solution.scores, solution.split.train
    best = scores.best() if scores and scores.finished else None

    def machine(cell: Cell) -> OneAgainstRest | Unsolved:
        if cell == solution.cell:
            return solution.shown
        if cell == best and solution.winner:
            return solution.winner
        previous = None if isinstance(solution.shown, Unsolved) else solution.shown
        C = float(grid.C[cell.column])
        return one_against_rest(
            grid.kernel(cell), scene.points[train], scene.labels[train], C, previous
        )

    if best:
        solution = replace(solution, winner=machine(best), earlier=None)
    cell = _shown_cell(scene.settings, solution)
    in_round = _round(scene, solution, cell) if scene.settings.show == "folds" else None
    return replace(solution, cell=cell, shown=machine(cell), round=in_round)


def _shown_cell(settings: Settings, solution: Solution) -> Cell:
    """Where C or γ is left at “best”, the latest map chooses it."""
    C, gamma = settings.C, settings.gamma
    if latest := solution.own_map or solution.earlier:
        row, column = latest.scores.best(*latest.grid.nearest(C, gamma))
        if C is None:
            C = latest.grid.C[column]
        if gamma is None:
            gamma = latest.grid.gamma[row]
    return solution.grid.cell(C, gamma)


def _round(scene: Scene[Settings], solution: Solution, cell: Cell) -> Round:
    rounds = search_of(solution).splits
    number = min(scene.settings.round, len(rounds))
    if solution.round and (solution.round.number, solution.cell) == (number, cell):
        return solution.round
    grid, split = solution.grid, rounds[number - 1]
    points, labels = scene.points[split.train], scene.labels[split.train]
    C = float(grid.C[cell.column])
    return Round(number, split, one_against_rest(grid.kernel(cell), points, labels, C))
