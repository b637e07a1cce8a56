"""A scene's lift and its solution."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from geometry.lifts import Lift
from pages.lift.settings import Settings
from scenes.scene import Scene
from solvers.classifier import Classifier, LinearClassifier
from solvers.closest_points import ClosestPoints
from solvers.lifted_svm import lifted_svm
from solvers.results import Unsolved
from teaching.cache import cached


@dataclass(frozen=True)
class Lifted:
    """Everything is solved on φ(x) − φ(origin), with an origin among the points."""

    lift: Lift
    origin: Array
    result: LinearClassifier | ClosestPoints | Unsolved
    mu: float = 1.0
    """The cap of the reduced hulls that the plane separates."""
    weights: Array | None = None
    closest: tuple[Array, Array] | None = None
    """c and d, in the lift's own coordinates."""

    @property
    def classifier(self) -> LinearClassifier | None:
        """The solution, if it has a plane."""
        if isinstance(self.result, Classifier) and not self.result.flat:
            return self.result
        return None

    def bias(self, classifier: LinearClassifier) -> float:
        """b of f(x) = w·φ(x) + b."""
        return float(classifier.b - classifier.w @ self.lift(self.origin))

    def decision(self, classifier: LinearClassifier, points: Array) -> Array:
        return self.lift.offsets(points, self.origin) @ classifier.w + classifier.b


def solve(scene: Scene[Settings], previous: Lifted | None) -> Lifted:
    points, labels = scene.points, scene.labels
    lift, C = scene.settings.lift, scene.settings.C
    origin = np.median(points, axis=0) if len(points) else np.zeros(2)
    if lift.name == "bump" and len(points):
        # The lowest point: heights far below the origin's would be lost in the difference.
        origin = points[lift(points)[:, 2].argmin()]
    features = lift.offsets(points, origin)
    # Cached, since a change of `rise` poses the same problem again.
    result = cached(lifted_svm)(features, labels, C)
    if not isinstance(result, Classifier):
        return Lifted(lift, origin, result)
    total = result.alpha.sum()
    weights = result.hull_weights
    # From each class's own images, so that c and d stay inside even the thinnest hull.
    c, d = (weights[labels == y] @ lift(points[labels == y]) for y in (1, -1))
    mu = 1.0 if C is None else min(1.0, 2 * C / total)
    smaller_class = min(np.sum(labels > 0), np.sum(labels < 0))
    return Lifted(lift, origin, result, max(mu, 1 / smaller_class), weights, (c, d))
