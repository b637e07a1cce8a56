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
from pages.algorithms.race import Entry, Race, entry_of
from pages.algorithms.settings import NAMES, Algorithm, Settings
from scenes.scene import Scene
from solvers.algorithms.dual import Iterate
from solvers.algorithms.runs import Run
from solvers.kernel_svm import kernel_svm
from solvers.numerics.dual import WHOLE_UP_TO
from solvers.numerics.warm_start import WarmStart
from solvers.results import Unsolved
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
    courses: Mapping[Algorithm, Course]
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

    def has_whole(self, name: Algorithm) -> bool:
        """Whether this algorithm has been run to its end."""
        return name in self.courses and self.courses[name].whole


def solve(scene: Scene[Settings], previous: Solution | Unsolved | None) -> Solution | Unsolved:
    kernel, C = scene.settings.kernel, scene.settings.C
    start = None
    if isinstance(previous, Solution):
        race = previous.race
        if _same_problem(scene, race):
            return _at_step(scene, race, previous.courses, previous.places)
        # Runs are measured against the optimum, so that of a small scene must not vary by a digit.
        if len(scene.points) > WHOLE_UP_TO:
            start = WarmStart(race.best.f.points, race.best.alpha, race.C)
    best = kernel_svm(kernel, scene.points, scene.labels, C, start)
    if isinstance(best, Unsolved):
        return best
    race = Race(scene.labels, C, best)
    return _at_step(scene, race, earlier={}, places=None)


def solve_further(scene: Scene[Settings], solution: Solution | Unsolved) -> Iterator[Solution]:
    """Every run to its end, the chosen one first, and then any advice."""
    if isinstance(solution, Unsolved):
        return
    courses = solution.courses
    chosen_first = sorted(NAMES, key=lambda name: name != scene.settings.algorithm)
    unfinished = [entry_of(scene, name) for name in chosen_first if not solution.has_whole(name)]
    for entry in unfinished:
        run = _whole_run(solution.race, entry)
        courses = {**courses, entry.algorithm: _course(entry, run, entry.limit)}
        if len(scene.points) > _PREVIEW_UP_TO or entry == unfinished[-1]:
            solution = replace(solution, courses=courses)
            yield solution
    if solution.advice is not None:
        # Without the step and the looks, which the advice does not depend on, boards can share it.
        problem = Scene(scene.lesson, scene.points, scene.labels, scene.settings)
        for advice in in_slices(try_a_remedy, problem.with_settings(step=0), solution.advice):
            yield replace(solution, advice=advice)


def _same_problem(scene: Scene[Settings], race: Race) -> bool:
    before = race.best.f.kernel, race.C, race.best.f.points, race.labels
    now = scene.settings.kernel, scene.settings.C, scene.points, scene.labels
    return key_of(before) == key_of(now)


def _at_step(
    scene: Scene[Settings], race: Race, earlier: Mapping[Algorithm, Course], places: Array | None
) -> Solution:
    """The solution at the scene's step. The `earlier` courses are kept where they still apply."""
    chosen = scene.settings.algorithm
    dual = cache(race.dual)  # K is made at most once, and only if a run needs it.
    courses = {
        name: course for name, course in earlier.items() if course.entry == entry_of(scene, name)
    }

    def first_steps(name: Algorithm, count: int) -> Run:
        entry = entry_of(scene, name)
        run = race.run(entry._replace(limit=min(count, entry.limit)), dual())
        courses[name] = _course(entry, run, count)
        return run

    if chosen in courses and courses[chosen].whole:
        run = _whole_run(race, courses[chosen].entry)
    else:
        run = first_steps(chosen, scene.settings.step + _LOOK_AHEAD)
    for name in NAMES:
        if name not in courses and len(scene.points) <= _PREVIEW_UP_TO:
            first_steps(name, _PREVIEW_STEPS)
    step = min(scene.settings.step, run.steps)
    trails = None
    if chosen == "nearest":
        if places is None:
            linear = isinstance(race.best.f.kernel, Linear)
            places = scene.points if linear else race.shadow(dual().K)
        recent = run.iterates[max(0, step - _TRAIL_STEPS) : step + 1]
        trails = np.array([_ends(places, scene.labels, each.g) for each in recent])
    cut_off = step == run.steps and not (run.arrived or race.best.flat)
    advice = Advice() if cut_off else None
    before, now = run.iterates[max(0, step - 1)], run.iterates[step]
    return Solution(race, courses, step, before, now, places, trails, advice)


def _course(entry: Entry, run: Run, allowed: int) -> Course:
    whole = run.arrived or run.steps < allowed or run.steps == entry.limit
    return Course(entry, run.distances, float(np.abs(run.iterates[-1].g).max()), run.arrived, whole)


def _ends(places: Array, labels: Integers, g: Array) -> Array:
    """(2, 2): c and d, as mixtures of the places."""
    weights = np.abs(g) * [labels == 1, labels == -1]
    return np.asarray(weights @ places / weights.sum(axis=1, keepdims=True))
