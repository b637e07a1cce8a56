"""A scene's lift and its solution."""

from dataclasses import dataclass

import numpy as np

from geometry.arrays import Array
from geometry.formulas import read_features
from geometry.lifts import FeatureMap, FormulaLift, Lift, LineLift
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

    lift: FeatureMap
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


def feature_map(scene: Scene[Settings]) -> FeatureMap:
    """φ for the scene's points. Raises FormulaError if a formula does not fit their dimension."""
    name, gamma, (x, y) = scene.settings.map, scene.settings.gamma, scene.settings.centre
    if name == "formula":
        return FormulaLift(read_features(scene.settings.formula, scene.dimension))
    if scene.on_a_line:
        return LineLift("paraboloid" if name == "product" else name, gamma, (x,))
    return Lift(name, gamma, (x, y))


def _origin(points: Array, lift: FeatureMap) -> Array:
    if len(points) == 0:
        return np.zeros(points.shape[1])
    if lift.name == "bump":
        # The lowest point: heights far below the origin's would be lost in the difference.
        return np.asarray(points[lift(points)[:, -1].argmin()])
    median = np.median(points, axis=0)
    if lift.name == "formula":
        # It need not have a value between the points.
        return np.asarray(points[np.abs(points - median).sum(axis=1).argmin()])
    return np.asarray(median)


def solve(scene: Scene[Settings], previous: Lifted | None) -> Lifted:
    points, labels = scene.points, scene.labels
    lift, C = feature_map(scene), scene.settings.C
    origin = _origin(points, lift)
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
