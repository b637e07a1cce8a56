"""The scene's optimum, one step of the chosen algorithm, and the progress of all four.

A run holds every α of every step, which is too much for a solution. So whole runs are cached.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers
from geometry.kernels import Linear
from pages.algorithms.advice import Advice, try_a_remedy
from pages.algorithms.race import NAMES, Entry, Race, entry_of
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from solvers.algorithms.dual import Iterate
from solvers.algorithms.runs import Run
from solvers.core import Status
from solvers.kernel_svm import kernel_svm
from solvers.warm_start import WarmStart
from teaching.cache import cached, key_of
from teaching.slow_work import in_slices

# At first the chosen algorithm runs only this far past the shown step.
_LOOK_AHEAD = 40
# The others then show their first steps, if there are so few points that it is cheap.
_PREVIEW_STEPS, _PREVIEW_UP_TO = 10, 200
_TRAIL_STEPS = 200
_whole_run = cached[Race, Entry, Run](Race.run)


class Course(NamedTuple):
    """What the charts need of a run."""

    entry: Entry
    distances: Array
    highest: float
    """The largest α at its end."""
    arrived: bool
    whole: bool
    """Whether this is all of the run, and not only its first steps."""

    @property
    def steps(self) -> int:
        return len(self.distances) - 1


@dataclass(frozen=True, eq=False)
class Solution:
    race: Race
    courses: Mapping[str, Course]
    step: int
    """The one asked for, or the run's last."""
    before: Iterate
    now: Iterate
    places: Array | None
    """(n, 2): for nearest points, where c and d walk. With the rbf, a shadow of feature space."""
    trails: Array | None
    """(steps, 2, 2): c and d among the places, up to this step."""
    advice: Advice | None = None
    """Only at the last step of a run that stops short of the optimum."""


def solve(scene: Scene, previous: Solution | Status | None) -> Solution | Status:
    kernel, C, start = kernel_of(scene), scene.settings["C"], None
    if isinstance(previous, Solution):
        race, best = previous.race, previous.race.best
        problems = (
            (best.kernel, race.C, best.points, race.labels),
            (kernel, C, scene.points, scene.labels),
        )
        if key_of(problems[0]) == key_of(problems[1]):
            return _at_step(scene, race, previous.courses, previous.places)
        start = WarmStart(best.points, best.alpha, race.C)
    found = kernel_svm(kernel, scene.points, scene.labels, C, start)
    if isinstance(found, str):
        return found
    return _at_step(scene, Race(scene.labels, C, replace(found, gram=np.empty((0, 0)))), {}, None)


def solve_further(scene: Scene, solution: Solution | Status) -> Iterator[Solution]:
    """Every run to its end, the chosen one first, and then any advice."""
    if isinstance(solution, str):
        return
    courses = solution.courses
    names = sorted(NAMES, key=lambda name: name != scene.settings["algorithm"])
    wanted = [entry_of(scene, n) for n in names if not (n in courses and courses[n].whole)]
    for entry in wanted:
        run = _whole_run(solution.race, entry)
        courses = {**courses, entry.algorithm: _course(entry, run, entry.limit)}
        if len(scene.points) > _PREVIEW_UP_TO or entry == wanted[-1]:
            yield (solution := replace(solution, courses=courses))
    if solution.advice is not None:
        problem = Scene(scene.lesson, scene.points, scene.labels, scene.settings).with_settings(
            step=0
        )
        for advice in in_slices(try_a_remedy, problem, solution.advice):
            yield replace(solution, advice=advice)


def _at_step(
    scene: Scene, race: Race, earlier: Mapping[str, Course], places: Array | None
) -> Solution:
    chosen, dual = scene.settings["algorithm"], cache(race.dual)
    courses = {name: c for name, c in earlier.items() if c.entry == entry_of(scene, name)}

    def first_steps(name: str, count: int) -> Run:
        entry = entry_of(scene, name)
        run = race.run(entry._replace(limit=min(count, entry.limit)), dual())
        courses[name] = _course(entry, run, count)
        return run

    if chosen in courses and courses[chosen].whole:
        run = _whole_run(race, courses[chosen].entry)
    else:
        run = first_steps(chosen, scene.settings["step"] + _LOOK_AHEAD)
    for name in NAMES:
        if name not in courses and len(scene.points) <= _PREVIEW_UP_TO:
            first_steps(name, _PREVIEW_STEPS)
    step, trails = min(scene.settings["step"], run.steps), None
    shown = run.iterates[max(0, step - _TRAIL_STEPS) : step + 1]
    if chosen == "nearest":
        if places is None:
            linear = isinstance(race.best.kernel, Linear)
            places = scene.points if linear else race.shadow(dual().K)
        trails = np.array([_ends(places, scene.labels, each.g) for each in shown])
    cut_off = step == run.steps and not (run.arrived or race.best.flat)
    advice = Advice() if cut_off else None
    return Solution(race, courses, step, shown[-2:][0], shown[-1], places, trails, advice)


def _course(entry: Entry, run: Run, allowed: int) -> Course:
    whole = run.arrived or run.steps < allowed or run.steps == entry.limit
    return Course(entry, run.distances, float(np.abs(run.iterates[-1].g).max()), run.arrived, whole)


def _ends(places: Array, labels: Integers, g: Array) -> Array:
    """(2, 2): c and d, as mixtures of the places."""
    weights = np.abs(g) * [labels == 1, labels == -1]
    return np.asarray(weights @ places / weights.sum(axis=1, keepdims=True))
