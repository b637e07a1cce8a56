"""Solves one scene: at once, or as slow work if it has many points."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from geometry.kernel_base import KernelOverflow
from pages.kernel_svm import large
from pages.kernel_svm.explicit import (
    LARGEST,
    LARGEST_IN_A_GESTURE,
    ExplicitMachine,
    solve_explicitly,
)
from pages.kernel_svm.places import LazyPlaces, Places, projected
from pages.kernel_svm.settings import Settings
from pages.kernel_svm.solution import Solution, training_points, unsolved, with_machine
from scenes.scene import Scene
from solvers.classifier import KernelClassifier
from solvers.kernel_overlap import meeting_weights
from solvers.kernel_svm import kernel_svm
from solvers.nu_svm import nu_svm, working_nu
from solvers.numerics.kernel_machine import KernelMatrix
from solvers.numerics.warm_start import WarmStart
from solvers.results import Unsolved
from teaching import penalty


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    if large.is_large(scene):
        return large.begun(scene, previous)
    try:
        solution = _solve(scene, previous)
    except KernelOverflow as overflow:
        return replace(unsolved(scene, "failed"), cause=str(overflow))
    return replace(solution, explicit=_explicit_machine(scene, solution, LARGEST_IN_A_GESTURE))


def has_slow_work(scene: Scene[Settings], solution: Solution) -> bool:
    lacks_explicit = scene.settings.polynomial is not None and not solution.explicit
    return solution.progress is not None or lacks_explicit


def solve_further(scene: Scene[Settings], solution: Solution) -> Iterator[Solution]:
    """What cannot follow a gesture: training on many points, and a large explicit machine."""
    if solution.progress is not None:
        waiting = solution
        for solution in large.further(scene, waiting):
            yield solution
    if solution.explicit:
        return
    with np.errstate(all="ignore"):
        explicit = _explicit_machine(scene, solution, LARGEST)
    if explicit:
        yield replace(solution, explicit=explicit)


def _explicit_machine(
    scene: Scene[Settings], solution: Solution, largest: int
) -> ExplicitMachine | None:
    if solution.machine is None or not solution.machine.norm:
        return None
    return solve_explicitly(scene, solution.training, solution.C, largest)


class _Fit(NamedTuple):
    C: float | None
    result: KernelClassifier | Unsolved
    start: WarmStart | None
    working_nu: float | Unsolved | None = None


def _fit(scene: Scene[Settings], matrix: KernelMatrix, previous: Solution | None) -> _Fit:
    kernel, C, nu = scene.settings.kernel, scene.settings.C, scene.settings.nu
    training = training_points(scene)
    points, labels = scene.points[training], scene.labels[training]
    start = previous.start if previous else None

    def fit_at(C: float | None) -> KernelClassifier | Unsolved:
        nonlocal start
        penalties = None if C is None else penalty.penalties(scene, labels, C)
        fit = kernel_svm(kernel, points, labels, penalties, start, matrix)
        if not isinstance(fit, Unsolved):
            start = WarmStart(points, fit.alpha, penalties)
        return fit

    if nu is None:
        fit = fit_at(C)
        return _Fit(C, fit, start)
    weights = penalty.class_weights(scene, labels)
    guess = previous.C if previous else None
    spread = float(np.sqrt(max(0, np.diag(matrix.gram).mean() - matrix.gram.mean())))
    result = nu_svm(fit_at, labels, weights, nu, spread, guess)
    if not isinstance(result, Unsolved):
        return _Fit(result.C, result.fit, start)
    if result.status in ("flat", "empty"):
        return _Fit(None, result, start, working_nu(fit_at, labels, weights, spread))
    return _Fit(None, result, start)


def _solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    kernel = scene.settings.kernel
    training = training_points(scene)
    points, labels = scene.points[training], scene.labels[training]
    if len(points) == 0:
        return unsolved(scene, "incomplete")
    matrix = KernelMatrix.of(kernel, points)
    C, fit, start, other_nu = _fit(scene, matrix, previous)
    if isinstance(fit, Unsolved):
        shown = unsolved(scene, fit.status, projected(matrix, scene.points, training, None))
        if fit.status == "overlap":
            weights = np.zeros(len(training))
            weights[training] = meeting_weights(kernel, points, labels, matrix.gram)
            return replace(shown, weights=weights)
        mu = penalty.caps_of_nu(scene, labels) if fit.status in ("flat", "empty") else (1.0, 1.0)
        return replace(shown, mu=mu, working_nu=other_nu)

    places: Places | LazyPlaces
    if kernel.always_psd:
        kept = previous.last_kept if previous else None
        places = LazyPlaces(kernel, scene.points, training, fit.normal, kept)
    else:
        # Its matrix took a spectrum, which costs more to find again than the places do.
        places = projected(matrix, scene.points, training, fit.normal)
    return with_machine(scene, places, fit, C, start)
