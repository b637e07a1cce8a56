"""One scene's search, the machine of the chosen cell, and that of the winner."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np

from geometry.arrays import Integers, earlier_rows
from pages.model_selection.folds import SAMPLE, TEST_FOLDS, rounds_of, too_few_points
from pages.model_selection.settings import Settings
from scenes.scene import Scene
from solvers.large_svm import LARGEST_FOR_CVXPY, fitting
from solvers.multiclass import contests
from solvers.numerics.dual import WHOLE_UP_TO
from solvers.numerics.warm_start import WarmStart
from solvers.one_against_rest import OneAgainstRest
from solvers.results import Unsolved
from solvers.selection.fast_fits import Learner
from solvers.selection.grid_search import Cell, Scores, Search
from solvers.selection.splits import Split, splits
from teaching.cache import key_of
from teaching.search.grid import Grid, Map
from teaching.slow_work import Job, finished, paced, portion, reporting, shared_slices

Trained: TypeAlias = OneAgainstRest | Unsolved


class Round(NamedTuple):
    """One split of the cross-validation, and the shown cell's machine on its training side."""

    number: int
    split: Split
    machine: Trained | None = None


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
    shown: Trained | None = None
    """Among many points, this and the other machines are None until slow work has found them."""
    winner: Trained | None = None
    earlier_machine: OneAgainstRest | None = None
    """The last that was shown, while `shown` is missing. The next one starts from it."""
    under_way: float = 0
    """How far the machine in training has come."""
    errors: Map | None = None
    """Cells on two splits: the training points themselves, and the test points."""
    earlier_errors: Map | None = None
    round: Round | None = None
    """Only while the folds are shown."""

    @property
    def own_map(self) -> Map | None:
        return Map(self.grid, self.scores) if self.scores and self.scores.known.any() else None

    @property
    def own_errors(self) -> Map | None:
        return self.errors if self.errors and self.errors.scores.finished else None

    @property
    def best(self) -> Cell | None:
        """Of the finished search."""
        return self.scores.best() if self.scores and self.scores.finished else None

    @property
    def rounds(self) -> list[Split]:
        return rounds_of(self.split.train, self.searched.labels, self.searched.settings)

    @property
    def follows_a_slider(self) -> bool:
        """Whether its machines are quick enough to be trained at once."""
        machines = contests(np.unique(self.searched.labels), "one-vs-rest")
        return len(machines) * len(self.split.train) <= LARGEST_FOR_CVXPY

    @property
    def waiting(self) -> int:
        """How many of the machines that are needed by now are missing."""
        missing = [
            self.shown is None,
            self.round is not None and self.round.machine is None,
            self.winner is None and self.best not in (None, self.cell),
        ]
        return sum(missing)

    def awaits_search(self, settings: Settings) -> bool:
        """A slow machine is not trained for each cell that leads for a while."""
        is_chosen = settings.C and (self.grid.fixed_kernel or settings.gamma)
        return not (is_chosen or self.best or self.follows_a_slider)

    def in_training(self, share: float) -> "Solution":
        return replace(self, under_way=share)


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution | None:
    """None if there are too few points."""
    if too_few_points(scene):
        return None
    searched = scene.with_settings(C=None, gamma=None, show="search", round=1)
    if previous and key_of(previous.searched) == key_of(searched):
        return _with_cell(scene, previous)
    split = splits(scene.labels, 1, scene.settings.seed, folds=TEST_FOLDS)[0]
    solution = Solution(searched, scene.settings.grid_for(scene.points), split)
    if previous and _alike(previous.searched, scene):
        solution = replace(
            solution,
            earlier=previous.own_map or previous.earlier,
            earlier_errors=previous.own_errors or previous.earlier_errors,
            earlier_machine=_latest_machine(previous),
        )
    return _with_cell(scene, solution)


def solve_further(scene: Scene[Settings], solution: Solution | None) -> Iterator[Solution]:
    if solution is None:
        return
    if not solution.awaits_search(scene.settings):
        solution = yield from _completing(scene, solution)
    search = search_of(solution)
    for scores in shared_slices(Search.slices, search, solution.scores or search.blank()):
        solution = _with_cell(scene, replace(solution, scores=scores))
        yield solution
    yield from _completing(scene, solution)


def search_of(solution: Solution) -> Search:
    scene, grid = solution.searched, solution.grid
    patient = scene.settings.folds is not None
    learner = Learner(scene.points, scene.labels, grid.fixed_kernel or "rbf", patient=patient)
    return Search(learner, solution.rounds, grid.C, grid.gamma)


def _completing(scene: Scene[Settings], solution: Solution) -> Generator[Solution, None, Solution]:
    """The missing machines, and then the errors if they are shown."""
    for _ in range(solution.waiting):
        solution = yield from reporting(paced(_training_next(solution)), solution.in_training)
        yield solution
    if scene.settings.show != "test":
        return solution
    grid, (train, test) = _error_grid(solution), solution.split
    both = Search(
        search_of(solution).learner, [Split(train, train), Split(train, test)], grid.C, grid.gamma
    )
    so_far = solution.errors.scores if solution.errors else both.blank()
    for errors in shared_slices(Search.slices, both, so_far):
        solution = replace(solution, errors=Map(grid, errors))
        yield solution
    return solution


def _error_grid(solution: Solution) -> Grid:
    """Among many points, only the cells of the curves that are shown."""
    grid, cell = solution.grid, solution.cell
    if len(solution.split.train) <= SAMPLE or grid.fixed_kernel or cell is None:
        return grid
    return replace(grid, C=grid.C[[cell.column]])


def _alike(before: Scene[Settings], now: Scene[Settings]) -> bool:
    """Whether the kernel is the same, and the points nearly so."""
    old, new = before.settings, now.settings
    same_kernel = (old.kernel, old.degree, old.formula) == (new.kernel, new.degree, new.formula)
    return same_kernel and earlier_rows(before.points, now.points) is not None


def _latest_machine(solution: Solution) -> OneAgainstRest | None:
    shown = solution.shown
    return shown if isinstance(shown, OneAgainstRest) else solution.earlier_machine


def _with_cell(scene: Scene[Settings], solution: Solution) -> Solution:
    """With the cell and the round to show. It keeps the machines that still hold, and trains the
    others if they follow a slider."""
    if solution.best:
        won = solution.shown if solution.cell == solution.best else None
        solution = replace(solution, winner=solution.winner or won, earlier=None)
    cell = _shown_cell(scene.settings, solution)
    if cell != solution.cell:
        shown, latest = (
            solution.winner if cell == solution.best else None,
            _latest_machine(solution),
        )
        solution = replace(solution, cell=cell, shown=shown, earlier_machine=latest, round=None)
    if solution.errors and key_of(solution.errors.grid) != key_of(_error_grid(solution)):
        earlier_errors = solution.own_errors or solution.earlier_errors
        solution = replace(solution, errors=None, earlier_errors=earlier_errors)
    solution = replace(solution, round=_round(scene.settings, solution), under_way=0)
    for _ in range(solution.waiting if solution.follows_a_slider else 0):
        solution = finished(_training_next(solution))
    return solution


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


def _round(settings: Settings, solution: Solution) -> Round | None:
    if settings.show != "folds":
        return None
    rounds = solution.rounds
    number = min(settings.round, len(rounds))
    if solution.round and solution.round.number == number:
        return solution.round
    return Round(number, rounds[number - 1])


def _training_next(solution: Solution) -> Job[Solution]:
    """One of the machines that are `waiting`."""
    cell, best, train = solution.cell, solution.best, solution.split.train
    assert cell is not None
    if solution.shown is None:
        shown = yield from _training(solution, cell, train, solution.earlier_machine)
        winner = shown if cell == best else solution.winner
        return replace(solution, shown=shown, winner=winner, earlier_machine=None, under_way=0)
    if solution.round and solution.round.machine is None:
        machine = yield from _training(solution, cell, solution.round.split.train, None)
        return replace(solution, round=solution.round._replace(machine=machine), under_way=0)
    assert best is not None
    winner = yield from _training(solution, best, train, _latest_machine(solution))
    return replace(solution, winner=winner, under_way=0)


def _training(
    solution: Solution, cell: Cell, rows: Integers, previous: OneAgainstRest | None
) -> Job[Trained]:
    """It starts from `previous`, if that is an answer to a problem like it."""
    if solution.scores is not None and len(rows) <= WHOLE_UP_TO:
        # Which cell came before depends on the search's pace, and would show in the last digits.
        previous = None
    points, labels = solution.searched.points[rows], solution.searched.labels[rows]
    kernel, C = solution.grid.kernel(cell), float(solution.grid.C[cell.column])
    classes, machines = np.unique(labels), []
    against_the_rest = contests(classes, "one-vs-rest")
    for index, contest in enumerate(against_the_rest):
        start = None
        if previous and np.array_equal(previous.classes, classes):
            earlier = previous.machines[index]
            start = WarmStart(earlier.f.points, earlier.alpha, previous.C)
        job = fitting(kernel, points, contest.sides(labels), C, start)
        count = len(against_the_rest)
        found = yield from portion(job, index / count, (index + 1) / count)
        if isinstance(found, Unsolved):
            return found
        machines.append(found)
    return OneAgainstRest(classes, machines, C)
