"""The prior and the posterior as marks: a mean, a band and seeded samples."""

from dataclasses import dataclass

import numpy as np

from figures.marks import Label, Mark, Path, Role
from geometry.arrays import Array, Mask
from geometry.gaussian_process import Posterior, square_root
from geometry.gram import is_psd, rounding_of
from geometry.kernels import Kernel
from geometry.window import Window
from pages.gaussian_process.settings import Settings
from scenes.scene import Scene
from teaching.cache import cached
from teaching.marks import curves, drawing
from teaching.optional import optional_marks

MEAN = Role("mean", "mean", "line", pinnable=True)
BAND = Role("band", "95% interval", "accent-band", pinnable=True)
NOISE_BAND = Role("noise-band", "interval with noise", "margin")
SAMPLES = Role("samples", "sample curves", "thin")
SAMPLE_COUNT = 4
# Samples keep one grid during a gesture and after it, since another grid gives other samples.
SAMPLE_PLACES = 160


@dataclass(frozen=True, eq=False)
class Belief:
    """The distribution of f at the places x."""

    x: Array
    mean: Array
    deviation: Array
    samples: Array
    """(SAMPLE_COUNT, SAMPLE_PLACES), evenly across the window."""


@optional_marks("the prior")
def prior_marks(scene: Scene[Settings], window: Window) -> list[Mark]:
    grid = _grid(window)
    kernel, defined = scene.settings.kernel, _defined(scene, grid)
    root = _prior_root(kernel, grid, defined) * np.sqrt(scene.settings.signal_variance)
    mean = np.where(defined, 0.0, np.nan)
    belief = Belief(grid, mean, np.linalg.norm(root, axis=1), mean + _normals(scene) @ root)
    return belief_marks(window, belief, scene.settings.noise_variance)


@cached
def _prior_root(kernel: Kernel, grid: Array, defined: Mask) -> Array:
    return _root(kernel(grid[:, None]), defined)


def _defined(scene: Scene[Settings], grid: Array) -> Mask:
    """Where k has a value, also against the points. A typed formula may leave gaps."""
    kernel, x = scene.settings.kernel, grid[:, None]
    if kernel.always_defined:
        return np.ones(len(grid), dtype=bool)
    others = scene.points[:, :1] if len(scene.points) else x[-1:]
    return np.isfinite(kernel.diagonal(x) + kernel(x, others).sum(axis=1))


def _root(covariance: Array, defined: Mask) -> Array:
    return square_root(np.where(np.outer(defined, defined), np.nan_to_num(covariance), 0))


def posterior_belief(scene: Scene[Settings], window: Window, posterior: Posterior) -> Belief:
    kernel, grid = scene.settings.kernel, _grid(window)
    x = np.union1d(grid, curves.places(window, scene.points, scene.quick))
    mean, explained = posterior.at(x)
    on_grid = np.searchsorted(x, grid)
    explained_on_grid = explained[:, on_grid]
    prior_covariance = posterior.signal * kernel(grid[:, None])
    root = _root(prior_covariance - explained_on_grid.T @ explained_on_grid, _defined(scene, grid))
    deviation = posterior.deviation(x, explained)
    if not is_covariance(scene, window):
        # The band has to be that of the samples, whose covariance was repaired.
        deviation = np.sqrt(np.interp(x, grid, np.sum(root**2, axis=1)))
    return Belief(x, mean, deviation, mean[on_grid] + _normals(scene) @ root)


def is_covariance(scene: Scene[Settings], window: Window) -> bool:
    """Whether the kernel is positive semidefinite across the picture, not only on the points."""
    kernel, grid = scene.settings.kernel, _grid(window)
    x = grid[_defined(scene, grid), None]
    return kernel.always_psd or is_psd(kernel(x), rounding_of(kernel, x))


def belief_marks(window: Window, belief: Belief, noise: float) -> list[Mark]:
    def edges(deviation: Array) -> list[Array]:
        return [curves.curve(window, belief.x, belief.mean + side * deviation) for side in (2, -2)]

    upper, lower = edges(belief.deviation)
    return [
        Path(MEAN, curves.curve(window, belief.x, belief.mean)),
        *drawing.area_between(BAND, upper, lower),
        *(Path(SAMPLES, curves.curve(window, _grid(window), f)) for f in belief.samples),
        *(Path(NOISE_BAND, edge) for edge in edges(np.sqrt(belief.deviation**2 + noise))),
    ]


def band_name(window: Window, belief: Belief, points: Array) -> list[Mark]:
    """The band is named where it is widest, between the points if there is room."""
    upper = belief.mean + 2 * belief.deviation
    visible = (window.bottom < belief.mean) & (upper < window.top)
    between = (points[:, 0].min() < belief.x) & (belief.x < points[:, 0].max())
    roomy = visible & (belief.deviation > 0.05 * window.size[1])
    if not roomy.any():
        return []
    candidates = roomy & between if (roomy & between).any() else roomy
    widest = int(np.argmax(np.where(candidates, belief.deviation, 0)))
    return [Label(BAND, np.array([belief.x[widest], upper[widest]]), BAND.title)]


def _grid(window: Window) -> Array:
    return np.linspace(window.left, window.right, SAMPLE_PLACES)


def _normals(scene: Scene[Settings]) -> Array:
    return np.random.RandomState(scene.settings.seed).normal(size=(SAMPLE_COUNT, SAMPLE_PLACES))
