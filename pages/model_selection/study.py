"""One scene's search and its machines. All are kept, so that choosing a cell repeats no search."""

import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from figures.text import verbatim
from geometry.kernels import KernelOverflow, Polynomial
from pages.model_selection.grid import Grid
from scenes.scene import Scene
from solvers.core import Status
from solvers.fast_fits import Learner
from solvers.grid_search import Cell, Scores, Search
from solvers.one_against_rest import OneAgainstRest, one_against_rest
from solvers.splits import Split, nested, splits
from teaching.memo import Memo

# One point in this many is kept for the test, so a class needs as many.
TEST_FOLDS = 4
# Searches take turns after this long, and one whose board has left is not given another.
SLICE_SECONDS = 0.15


class Map(NamedTuple):
    grid: Grid
    scores: Scores


class Obstacle(NamedTuple):
    status: Status
    message: str


_maps: Memo[Map] = Memo(48)
_machines: Memo[OneAgainstRest | Status] = Memo(256)
_finished: deque[tuple[Scene, Map]] = deque(maxlen=32)
_finished_lock = threading.Lock()


@dataclass(frozen=True, eq=False)
class Study:
    scene: Scene

    def obstacle(self) -> Obstacle | None:
        """Why there can be no search, if so."""
        classes, sizes = np.unique(self.scene.labels, return_counts=True)
        if len(classes) < 2:
            lack = f"It takes two classes or more, of at least {TEST_FOLDS} points each."
        elif sizes.min() < TEST_FOLDS:
            name = verbatim(self.scene.class_name(classes[sizes.argmin()]))
            lack = f"To hold some out, a class needs {TEST_FOLDS} points: {name} has {sizes.min()}."
        else:
            try:
                self.grid.kernel(Cell(0, 0)).diagonal(self.scene.points)
            except KernelOverflow as error:
                return Obstacle("failed", str(error))
            return None
        return Obstacle("incomplete", f"{lack} Choose a class and click to add some.")

    @cached_property
    def grid(self) -> Grid:
        return self.map.grid if self.map else Grid.of(self.scene)

    @cached_property
    def split(self) -> Split:
        """The points that choose and train, and the test points, which do neither."""
        return splits(self.scene.labels, 1, self.scene.settings["seed"], folds=TEST_FOLDS)[0]

    @cached_property
    def search(self) -> Search:
        scene, settings, kernel = self.scene, self.scene.settings, self.grid.fixed_kernel
        degree, c = (kernel.degree, kernel.c) if isinstance(kernel, Polynomial) else (1, 0.0)
        return Search(
            Learner(scene.points, scene.labels, settings["kernel"], degree, c),
            nested(self.split.train, scene.labels, settings["splits"], settings["seed"]),
            self.grid.C,
            self.grid.gamma,
        )

    @cached_property
    def map(self) -> Map | None:
        """The search as far as it had come when this was first asked."""
        return _maps.peek(self._key)

    def earlier_map(self) -> Map | None:
        """A finished search on nearly these points, to hold the picture still during a gesture."""
        with _finished_lock:
            finished = list(_finished)
        return next((found for scene, found in finished if _alike(scene, self.scene)), None)

    def advance(self) -> Iterator[None]:
        """Search on, a slice at a time. Boards with the same scene share the work."""
        scores = self.search.blank()
        # Every slice makes at least one fit.
        for _ in range(scores.states.size):
            shared = _maps.peek(self._key)
            if shared and shared.scores.progress > scores.progress:
                scores = shared.scores
            if not scores.finished:
                scores = next(self.search.slices(scores, SLICE_SECONDS))
            found = _maps.put(self._key, Map(self.grid, scores))
            if scores.finished:
                with _finished_lock:
                    _finished.appendleft((self.scene, found))
            yield
            if scores.finished:
                return

    def machine(self, cell: Cell) -> OneAgainstRest | Status:
        """By cvxpy, on all but the test points."""
        kernel, C, rows = self.grid.kernel(cell), float(self.grid.C[cell.column]), self.split.train
        points, labels = self.scene.points[rows], self.scene.labels[rows]
        return _machines.get(
            (kernel, C, points.tobytes(), labels.tobytes()),
            lambda: one_against_rest(kernel, points, labels, C),
        )

    @cached_property
    def _key(self) -> bytes:
        own = ["degree"] if self.scene.settings["kernel"] == "polynomial" else []
        return self.scene.key("kernel", *own, "grid", "splits", "seed")


def _alike(one: Scene, other: Scene) -> bool:
    if any(one.settings[name] != other.settings[name] for name in ("kernel", "degree")):
        return False
    if abs(len(one.points) - len(other.points)) > 3:
        return False
    return int(np.sum(~np.isin(one.points, other.points).all(axis=1))) <= len(one.points) // 8 + 1
