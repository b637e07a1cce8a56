"""The numbers of one scene: the classifier, and where its points lie in feature space."""

from dataclasses import dataclass, replace

import numpy as np

from geometry.arrays import Array, Integers, Mask
from geometry.kernels import KernelOverflow
from geometry.true_scale import AXES, project
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from solvers.core import Certificate, Status
from solvers.kernel_overlap import meeting_weights
from solvers.kernel_svm import KernelSum, Solvable, kernel_svm
from solvers.warm_start import WarmStart

HELD_OUT_EVERY = 3


@dataclass(frozen=True, eq=False)
class Machine:
    """Its arrays have an entry for each of the scene's points. Held-out ones have α = 0."""

    f: KernelSum
    alpha: Array
    b: float
    decision: Array
    norm: float
    certificate: Certificate

    @property
    def width(self) -> float:
        return 2 / self.norm if self.norm else np.inf


@dataclass(frozen=True, eq=False)
class Solution:
    status: Status
    labels: Integers
    training: Mask
    at: Array
    """(n, 3) places in feature space. With a hyperplane, the first is the distance from it."""
    kept: tuple[float, float] = (1, 1)
    """The share of the training points' variance that two axes show, and that three do."""
    machine: Machine | None = None
    weights: Array | None = None
    """The hull weights uᵢ of c and d, or of the point that both hulls share."""
    mu: float = 1.0
    eigenvalues: Array | None = None
    """Of HKH, largest first and with rounding set to 0, if the kernel was repaired."""
    start: WarmStart | None = None
    overflow: str = ""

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
        return np.array([self.weights * (self.labels == y) for y in (1, -1)]) @ self.at

    @property
    def wrong(self) -> Mask:
        """A point on the boundary itself counts as wrong."""
        decision = self.machine.decision if self.machine else 0
        return self.labels * decision <= 0


def solve(scene: Scene, previous: Solution | None) -> Solution:
    try:
        return _solve(scene, previous.start if previous else None)
    except KernelOverflow as overflow:
        return replace(_unsolved(scene, "failed"), overflow=str(overflow))


def training_points(scene: Scene) -> Mask:
    """Every third point of each class is held out, so that a drag changes no point's part."""
    training = np.ones(len(scene.points), dtype=bool)
    for label in (1, -1) if scene.settings["held_out"] else ():
        members = np.flatnonzero(scene.labels == label)
        training[members[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]] = False
    return training


def _unsolved(scene: Scene, status: Status) -> Solution:
    """A solution with nothing to draw in feature space."""
    return Solution(status, scene.labels, training_points(scene), np.empty((0, AXES)))


def _solve(scene: Scene, start: WarmStart | None) -> Solution:
    kernel, C, training = kernel_of(scene), scene.settings["C"], training_points(scene)
    points, labels = scene.points[training], scene.labels[training]
    if len(points) == 0:
        return _unsolved(scene, "incomplete")
    matrix = Solvable.of(kernel, points)
    fit = kernel_svm(kernel, points, labels, C, start, matrix)
    alpha, weights, decision = np.zeros((3, len(training)))
    if fit == "overlap":
        weights[training] = meeting_weights(kernel, points, labels, matrix.gram)
        return replace(_placed(scene, "overlap", matrix), weights=weights)
    if isinstance(fit, str):
        return _placed(scene, fit, matrix)

    alpha[training], decision[training] = fit.alpha, fit.decision
    decision[~training] = fit.score(scene.points[~training])
    placed = _placed(scene, fit.status, matrix, None if fit.flat else fit.alpha * labels / fit.norm)
    if not fit.flat:
        placed.at[:, 0] = decision / fit.norm
    repair = fit.repair
    return replace(
        placed,
        machine=Machine(fit.score, alpha, fit.b, decision, fit.norm, fit.certificate),
        start=WarmStart(points, fit.alpha, C),
        weights=2 * alpha / alpha.sum(),
        mu=1.0 if C is None else min(1.0, 2 * C / float(alpha.sum())),
        eigenvalues=repair.values * (np.abs(repair.values) > repair.tolerance) if repair else None,
    )


def _placed(
    scene: Scene, status: Status, matrix: Solvable, normal: Array | None = None
) -> Solution:
    """The training points in feature space, and the held-out ones along the same axes."""
    training = training_points(scene)
    points, at = scene.points[training], np.empty((len(training), AXES))
    projection = project(matrix.gram, points, normal)
    at[training] = projection.at
    if not training.all():
        along = KernelSum(kernel_of(scene), points, matrix.coefficients(projection.axes), 0.0)
        at[~training] = along(scene.points[~training]) - along(points[:1]) + projection.at[0]
    return Solution(status, scene.labels, training, at, (projection.kept(2), projection.kept(3)))
