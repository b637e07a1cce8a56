"""The numbers of one scene: the classifier, and where its points lie in feature space."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from geometry.arrays import Array, Integers, Mask
from geometry.kernel_base import KernelOverflow
from geometry.sides import mistakes
from geometry.true_scale import AXES, project
from pages.kernel_svm.explicit import (
    LARGEST,
    LARGEST_IN_A_GESTURE,
    ExplicitMachine,
    solve_explicitly,
)
from pages.kernel_svm.settings import Settings
from scenes.scene import Scene
from solvers.classifier import KernelClassifier
from solvers.functions import KernelSum
from solvers.kernel_overlap import meeting_weights
from solvers.kernel_svm import kernel_svm
from solvers.nu_svm import nu_svm, working_nu
from solvers.numerics.kernel_machine import KernelMatrix
from solvers.numerics.warm_start import WarmStart
from solvers.results import Status, Unsolved
from teaching import penalty
from teaching.words.withholding import gives_f

HELD_OUT_EVERY = 3


@dataclass(frozen=True, eq=False)
class Solution:
    status: Status
    labels: Integers
    training: Mask
    coordinates: Array
    """(n, 3) places in feature space. With a hyperplane, the first is the distance from it."""
    kept: tuple[float, float] = (1, 1)
    """The share of the training points' variance that two axes show, and that three do."""
    machine: KernelClassifier | None = None
    """Its arrays have an entry for each of the scene's points. Held-out ones have α = 0."""
    printable: bool = False
    """Whether its α and b give f in floating point."""
    weights: Array | None = None
    """The hull weights uᵢ of c and d, or of the point that both hulls share."""
    C: float | None = None
    """As set, or as found for ν."""
    mu: tuple[float, float] = (1.0, 1.0)
    """The caps of class +1 and class −1."""
    image: Callable[[Array], Array] | None = None
    """Takes (m, d) other points to their places in feature space."""
    start: WarmStart | None = None
    overflow: str = ""
    working_nu: float | Unsolved | None = None
    """Sought only if the ν that was set gives no boundary."""
    explicit: ExplicitMachine | None = None
    """For a polynomial kernel, the same machine from a linear SVM on its features."""

    @property
    def eigenvalues(self) -> Array | None:
        """Of HKH, largest first and with rounding set to 0, if the kernel was repaired."""
        return self.machine.repair if self.machine else None

    @property
    def width(self) -> float | None:
        """None if there is no hyperplane."""
        return self.machine.width if self.machine and self.machine.norm else None

    @property
    def distance(self) -> float:
        """‖c − d‖ = 2‖w‖/Σα."""
        return 2 * self.machine.norm / float(self.machine.alpha.sum()) if self.machine else 0.0

    @property
    def closest(self) -> Array | None:
        """(2, 3): c and d."""
        if self.weights is None:
            return None
        return np.array([self.weights * (self.labels == y) for y in (1, -1)]) @ self.coordinates

    @property
    def wrong(self) -> Mask:
        return mistakes(self.labels, self.machine.decision) if self.machine else self.labels != 0


def solve(scene: Scene[Settings], previous: Solution | None) -> Solution:
    try:
        solution = _solve(scene, previous)
    except KernelOverflow as overflow:
        return replace(_unsolved(scene, "failed"), overflow=str(overflow))
    return replace(solution, explicit=_explicit_machine(scene, solution, LARGEST_IN_A_GESTURE))


def solve_further(scene: Scene[Settings], solution: Solution) -> Iterator[Solution]:
    """Adds the explicit machine, where it has too many features to follow a gesture."""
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


def training_points(scene: Scene[Settings]) -> Mask:
    """Every third point of each class is held out, by its number, so a drag never changes which."""
    training = np.ones(len(scene.points), dtype=bool)
    if not scene.settings.held_out:
        return training
    for label in (1, -1):
        members = np.flatnonzero(scene.labels == label)
        training[members[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]] = False
    return training


def _unsolved(scene: Scene[Settings], status: Status) -> Solution:
    """A solution with nothing to draw in feature space."""
    return Solution(status, scene.labels, training_points(scene), np.empty((0, AXES)))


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
        return _unsolved(scene, "incomplete")
    matrix = KernelMatrix.of(kernel, points)
    C, fit, start, other_nu = _fit(scene, matrix, previous)
    if isinstance(fit, Unsolved):
        placed = _placed(scene, fit.status, matrix)
        if fit.status == "overlap":
            weights = np.zeros(len(training))
            weights[training] = meeting_weights(kernel, points, labels, matrix.gram)
            return replace(placed, weights=weights)
        mu = penalty.caps_of_nu(scene, labels) if fit.status in ("flat", "empty") else (1.0, 1.0)
        return replace(placed, mu=mu, working_nu=other_nu)

    machine = _with_held_out_points(scene, fit)
    placed = _placed(scene, fit.status, matrix, fit.normal)
    if not fit.flat:
        placed.coordinates[:, 0] = machine.decision / fit.norm
    return replace(
        placed,
        machine=machine,
        printable=gives_f(kernel, points, fit.f.coefficients, fit.b, fit.decision),
        start=start,
        C=C,
        weights=machine.hull_weights,
        mu=(1.0, 1.0) if C is None else penalty.caps(scene, C, machine.alpha),
    )


def _with_held_out_points(scene: Scene[Settings], fit: KernelClassifier) -> KernelClassifier:
    training = training_points(scene)
    alpha, decision = np.zeros((2, len(training)))
    alpha[training] = fit.alpha
    decision[training] = fit.decision
    decision[~training] = fit.f(scene.points[~training])
    return replace(fit, labels=scene.labels, alpha=alpha, decision=decision)


def _placed(
    scene: Scene[Settings], status: Status, matrix: KernelMatrix, normal: Array | None = None
) -> Solution:
    """The training points in feature space, and the held-out ones along the same axes."""
    training = training_points(scene)
    points = scene.points[training]
    coordinates = np.empty((len(training), AXES))
    projection = project(matrix.gram, points, normal)
    coordinates[training] = projection.at
    along = KernelSum(scene.settings.kernel, points, matrix.coefficients(projection.axes), 0.0)
    first = projection.at[0]

    def image(new: Array) -> Array:
        return along(new) - along(points[:1]) + first

    if not training.all():
        coordinates[~training] = image(scene.points[~training])
    kept = projection.kept(2), projection.kept(3)
    return Solution(status, scene.labels, training, coordinates, kept, image=image)
