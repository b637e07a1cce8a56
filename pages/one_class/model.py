"""A scene's ball, and its decision function at any place. Labels play no part."""

from dataclasses import dataclass, replace

import numpy as np

from geometry.arrays import Array
from geometry.gram import EPSILON, Gram, rounding_of
from geometry.gram_rows import relative_gram
from geometry.kernels import Decaying, Kernel, Linear, Polynomial
from geometry.sides import without_rounding
from pages.one_class.settings import Settings
from scenes.scene import Scene
from solvers.enclosing_ball import Ball, cap, enclosing_ball
from solvers.numerics.rounding import snap_to_zero
from solvers.numerics.warm_start import WarmStart
from solvers.results import NO_POINTS, Unsolved
from solvers.tolerances import ACCEPTED_ERROR
from teaching.cache import cached

# New points go in blocks of this size: k(z, z) is read from each block's whole kernel matrix.
_BLOCK = 64


@dataclass(frozen=True, eq=False)
class Region:
    """z ↦ R² − ‖φ(z) − c‖²."""

    kernel: Kernel
    points: Array
    ball: Ball
    repaired: bool

    def __call__(self, new: Array) -> Array:
        """At (m, 2) places, and exactly 0 on the surface. Raises KernelOverflow."""
        values = snap_to_zero(self.unrounded(new), self.ball.rounding, 1)
        # A repair can magnify rounding, so a training point keeps the value that it was counted by.
        known = dict(zip(map(tuple, self.points.tolist()), self.ball.decision, strict=True))
        pairs = zip(map(tuple, new.tolist()), values, strict=True)
        return np.array([known.get(place, value) for place, value in pairs])

    def unrounded(self, new: Array) -> Array:
        """Smooth, for the contours."""
        distances = self._repaired_distances if self.repaired else self._distances
        return self.ball.radius_squared - distances(new)

    def _distances(self, new: Array) -> Array:
        used, origin = np.flatnonzero(self.ball.weights), self.kernel.origin_among(self.points)
        support, u = self.points[used], self.ball.weights[used]

        def without_constant(z: Array) -> Array:
            values = self.kernel.relative(z, np.vstack([z, support]), origin)
            return values.diagonal() - 2 * values[:, len(z) :] @ u

        # ‖c‖² is the constant that gives a support vector the distance that it is known to have.
        known = self.ball.radius_squared - self.ball.decision[used[0]]
        constant = known - without_constant(support[:1])[0]
        blocks = np.array_split(new, 1 + len(new) // _BLOCK)
        return np.concatenate([without_constant(block) for block in blocks]) + constant

    def _repaired_distances(self, new: Array) -> Array:
        """A repaired kernel has only the axes of its positive eigenvalues."""
        gram = tested_gram(self.kernel, self.points)
        assert gram.spectrum
        features = gram.spectrum.features
        images = gram.score(new, features / gram.spectrum.values[: gram.spectrum.rank])
        return np.asarray(np.sum((images - self.ball.weights @ features) ** 2, axis=1))


@cached
def tested_gram(kernel: Kernel, points: Array) -> Gram:
    return Gram.of(kernel, points)


def gram_of(kernel: Kernel, points: Array) -> Array:
    """Equal to K, or to its repair, once both are centred."""
    if kernel.always_psd:
        return relative_gram(kernel, points)
    return tested_gram(kernel, points).matrix


def solve(scene: Scene[Settings], previous: Region | Unsolved | None) -> Region | Unsolved:
    kernel, points, nu = scene.settings.kernel, scene.points, scene.settings.nu
    if len(points) == 0:
        return NO_POINTS
    gram = gram_of(kernel, points)
    if _lost_in_rounding(kernel, points, gram):
        return Unsolved("failed", "The distances in feature space are lost in rounding.")
    start = None
    if isinstance(previous, Region):
        warm = WarmStart(previous.points, previous.ball.weights, previous.ball.mu)
        start = warm.guess(points, cap(nu, len(points)))
    noise = 0 if kernel.always_psd else rounding_of(kernel, points)
    ball = enclosing_ball(gram, nu, start, noise)
    if isinstance(ball, Unsolved):
        return ball
    ball = replace(ball, decision=without_rounding(ball.decision))
    repaired = not kernel.always_psd and tested_gram(kernel, points).repaired
    return Region(kernel, points, ball, repaired)


def _lost_in_rounding(kernel: Kernel, points: Array, gram: Array) -> bool:
    """A composed kernel moves the origin by subtracting, and keeps the error of k itself."""
    if isinstance(kernel, Linear | Polynomial | Decaying) or not kernel.always_psd:
        return False
    error = EPSILON * kernel.magnitude(points)
    return bool(np.ptp(points, axis=0).any() and error > ACCEPTED_ERROR * gram.diagonal().max() > 0)
