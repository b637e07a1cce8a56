"""The numbers of one scene: the classifier, and where its points lie in feature space."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from geometry.arrays import Array, Integers, Mask
from geometry.sides import mistakes
from geometry.true_scale import AXES
from pages.kernel_svm.explicit import ExplicitMachine
from pages.kernel_svm.places import LazyPlaces, Places
from pages.kernel_svm.settings import Settings
from scenes.scene import Scene
from solvers.classifier import KernelClassifier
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
    placing: Places | LazyPlaces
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
    start: WarmStart | None = None
    cause: str = ""
    """Of a failure, as plain text, if it is not the usual lack of digits."""
    working_nu: float | Unsolved | None = None
    """Sought only if the ν that was set gives no boundary."""
    explicit: ExplicitMachine | None = None
    """For a polynomial kernel, the same machine from a linear SVM on its features."""
    progress: float | None = None
    """From 0 to 1, while many points are trained on. Until then the status is "incomplete"."""
    earlier: "Solution | None" = None
    """Meanwhile the last one that had a machine, for a faint picture."""

    @property
    def places(self) -> Places:
        return self.placing.found if isinstance(self.placing, LazyPlaces) else self.placing

    @property
    def last_kept(self) -> tuple[float, float] | None:
        """`places.kept` of the last feature space that was worked out, perhaps an earlier one."""
        return self.placing.last_kept if isinstance(self.placing, LazyPlaces) else self.placing.kept

    @cached_property
    def coordinates(self) -> Array:
        """(n, 3) places in feature space. With a hyperplane, the first is the distance from it."""
        coordinates = self.places.coordinates.copy()
        if self.machine and not self.machine.flat:
            coordinates[:, 0] = self.machine.decision / self.machine.norm
        return coordinates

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


def training_points(scene: Scene[Settings]) -> Mask:
    """Every third point of each class is held out, by its number, so a drag never changes which."""
    training = np.ones(len(scene.points), dtype=bool)
    if not scene.settings.held_out:
        return training
    for label in (1, -1):
        members = np.flatnonzero(scene.labels == label)
        training[members[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]] = False
    return training


def unsolved(
    scene: Scene[Settings], status: Status, places: Places | LazyPlaces | None = None
) -> Solution:
    """A solution without a machine. Without `places` there is nothing to draw in feature space."""
    places = places or Places(np.empty((0, AXES)))
    return Solution(status, scene.labels, training_points(scene), places)


def with_machine(
    scene: Scene[Settings],
    places: Places | LazyPlaces,
    fit: KernelClassifier,
    C: float | None,
    start: WarmStart | None,
) -> Solution:
    """`places` are along the axes of `fit`, which knows only the training points."""
    machine = _with_held_out_points(scene, fit)
    shown = unsolved(scene, fit.status, places)
    kernel, points = scene.settings.kernel, scene.points[shown.training]
    return replace(
        shown,
        machine=machine,
        printable=gives_f(kernel, points, fit.f.coefficients, fit.b, fit.decision),
        start=start,
        C=C,
        weights=machine.hull_weights,
        mu=(1.0, 1.0) if C is None else penalty.caps(scene, C, machine.alpha),
    )


def _with_held_out_points(scene: Scene[Settings], fit: KernelClassifier) -> KernelClassifier:
    training = training_points(scene)
    if training.all():
        return fit
    alpha, decision = np.zeros((2, len(training)))
    alpha[training] = fit.alpha
    decision[training] = fit.decision
    decision[~training] = fit.f(scene.points[~training])
    return replace(fit, labels=scene.labels, alpha=alpha, decision=decision)
