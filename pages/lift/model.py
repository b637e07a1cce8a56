"""A scene's lift and its solution."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from geometry.lifts import Lift
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from solvers.core import Status
from solvers.lifted_svm import lifted_svm
from solvers.linear_svm import Classifier
from teaching.cache import cached


@dataclass(frozen=True)
class Lifted:
    """Everything is solved on φ(x) − φ(origin), with an origin among the points."""

    lift: Lift
    origin: Array
    result: Classifier | ClosestPoints | Status
    mu: float = 1.0
    """The cap of the hulls that the solution parts."""
    weights: Array | None = None
    closest: tuple[Array, Array] | None = None
    """c and d, in the lift's own coordinates."""

    @property
    def classifier(self) -> Classifier | None:
        """The solution, if it has a plane."""
        found = self.result
        return found if isinstance(found, Classifier) and not found.flat else None

    def bias(self, found: Classifier) -> float:
        """b of f(x) = w·φ(x) + b."""
        return float(found.b - found.w @ self.lift(self.origin))

    def decision(self, found: Classifier, points: Array) -> Array:
        return self.lift.offsets(points, self.origin) @ found.w + found.b


def lift_of(scene: Scene) -> Lift:
    return Lift(scene.settings["map"], scene.settings["gamma"], tuple(scene.settings["centre"]))


def solve(scene: Scene, previous: Lifted | None) -> Lifted:
    settings, points, labels = scene.settings, scene.points, scene.labels
    lift = lift_of(scene)
    origin = np.median(points, axis=0) if len(points) else np.zeros(2)
    if lift.name == "bump" and len(points):
        # The lowest point: heights far below the origin's would be lost in the difference.
        origin = points[lift(points)[:, 2].argmin()]
    features, C = lift.offsets(points, origin), settings["C"]
    found = cached(lifted_svm)(features, labels, C)  # Raising the points leaves it alone.
    if not isinstance(found, Classifier):
        return Lifted(lift, origin, found)
    total = found.alpha.sum()
    weights = 2 * found.alpha / total
    # From each class's own images, so that c and d stay inside even the thinnest hull.
    c, d = (weights[labels == y] @ lift(points[labels == y]) for y in (1, -1))
    mu = 1.0 if C is None else min(1.0, 2 * C / total)
    smallest = min(np.sum(labels > 0), np.sum(labels < 0))
    return Lifted(lift, origin, found, max(mu, 1 / smallest), weights, (c, d))
