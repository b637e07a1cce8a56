"""What the spectrum says about a kernel on the scene's points, in few enough numbers to keep."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from geometry import gram
from geometry.arrays import Array, Integers, spread
from geometry.feature_kernels import RBFSeries
from geometry.feature_space import FeatureSpace
from geometry.window import Window
from pages.kernel_workshop.settings import Settings
from scenes.scene import Scene
from teaching.marks.curves import Waiting

# A larger matrix is pictured by evenly chosen rows and columns.
PICTURED_ROWS = 120
# With more points than this, the spectrum waits until the gesture ends.
AT_ONCE = 400


@dataclass(frozen=True, eq=False)
class Findings:
    verdict: gram.Verdict
    """On K itself. All else is about the matrix after the scene's transform."""
    sound: bool
    """Whether that matrix is a Gram matrix as it stands, and needs no repair."""
    eigenvalues: Array
    """Largest first, with those that are only rounding set to 0."""
    axes: Array
    """(n, 2): the leading eigenvectors, or zeros where the eigenvalue is not positive."""
    witness: Array | None
    pictured: Integers
    """The points whose rows are pictured, class by class."""
    products: Array
    squared_distances: Array
    mean_square: float
    series_gap: float | None
    """For the rbf's series, its largest difference from the rbf over pairs of points."""

    @property
    def rank(self) -> int:
        return int(np.sum(self.eigenvalues > 0))

    @property
    def negatives(self) -> int:
        return int(np.sum(self.eigenvalues < 0))

    @property
    def leading(self) -> Array:
        return np.append(self.eigenvalues, 0)[:2].clip(0)

    @property
    def features(self) -> Array:
        """(n, 2): the first two columns of UΛ^½."""
        return self.axes * np.sqrt(self.leading)

    def place(self, similarity: Array) -> Array:
        """The same two coordinates of a new point, from its (n,) inner products with the points."""
        return similarity @ self.axes * gram.inverse_lengths(self.leading)


Solution: TypeAlias = Findings | Waiting | None


def solve(scene: Scene[Settings], previous: Solution) -> Solution:
    """None without points."""
    if len(scene.points) == 0:
        return None
    if len(scene.points) > AT_ONCE:
        return Waiting(0)
    *_, findings = _examine(scene)
    return findings


def solve_further(scene: Scene[Settings], solution: Solution) -> Iterator[Solution]:
    if isinstance(solution, Waiting):
        yield from _examine(scene)


def feature_space(scene: Scene[Settings]) -> FeatureSpace:
    return FeatureSpace(scene.settings.kernel, scene.points, scene.settings.transform)


def movable_point(scene: Scene[Settings]) -> Array:
    """The point x: where the user has put it, or else a little off the middle."""
    data = Window.around(scene.points, padding=0)
    reach = data.size if scene.stretch else data.size.max()
    standard = data.centre + np.array([0.2, 0.08]) * reach
    return np.array(scene.settings.x or standard)


def _examine(scene: Scene[Settings]) -> Iterator[Solution]:
    """Reports of progress, and at last the findings."""
    space = feature_space(scene)
    kernel, points = space.kernel, scene.points
    rounding = 0.0 if kernel.always_psd else gram.rounding_of(kernel, points)
    verdict = "psd" if kernel.always_psd else gram.verdict(kernel(points), rounding)
    yield Waiting(0.1)
    matrix = space.matrix()
    yield Waiting(0.2)
    if kernel.always_psd and len(points) > AT_ONCE:
        spectrum = gram.Spectrum.of_psd(matrix)
    else:
        spectrum = gram.Spectrum.of(matrix, 0 if space.transform == "normalised" else rounding)
    yield Waiting(0.9)
    sound = verdict == "psd" or (verdict, space.transform) == ("psd-after-centring", "centred")
    if sound:
        # A transform cannot make a negative eigenvalue, but it can magnify rounding into one.
        spectrum = replace(spectrum, tolerance=max(spectrum.tolerance, -2 * spectrum.values[-1]))
    axes = np.zeros((len(points), 2))
    for axis in range(min(2, spectrum.rank)):
        axes[:, axis] = _oriented(spectrum.vectors[:, axis], points)
    pictured = _pictured_points(scene.labels)
    products = matrix[np.ix_(pictured, pictured)]
    if space.transform == "none":
        distances = gram.squared_distances(
            FeatureSpace(kernel, points[pictured], "centred").matrix()
        )
    else:
        distances = gram.squared_distances(products)
    series_gap = None
    if isinstance(kernel, RBFSeries):
        series_gap = float(np.abs(kernel(points) - kernel.limit(points)).max())
    yield Findings(
        verdict=verdict,
        sound=sound,
        eigenvalues=np.where(np.abs(spectrum.values) > spectrum.tolerance, spectrum.values, 0),
        axes=axes,
        witness=None if spectrum.witness is None else _oriented(spectrum.witness, points),
        pictured=pictured,
        products=products,
        squared_distances=distances,
        mean_square=space.mean_square(),
        series_gap=series_gap,
    )


def _pictured_points(labels: Integers) -> Integers:
    """At most PICTURED_ROWS of them, evenly chosen, class by class."""
    by_class = np.argsort(-labels, kind="stable")
    chosen = np.linspace(0, len(labels) - 1, min(len(labels), PICTURED_ROWS))
    return by_class[chosen.round().astype(int)]


def _oriented(vector: Array, points: Array) -> Array:
    """The sign that agrees with a smooth function of no symmetry, and so seldom flips in a drag."""
    u, v = ((points - points.mean(axis=0)) / spread(points)).T
    probe = 1 + u + 0.6 * v + 0.4 * u**2 + 0.3 * u * v + 0.1 * v**2
    return vector * (1.0 if vector @ probe >= 0 else -1.0)
