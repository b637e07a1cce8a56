"""The marginal likelihood of a Gaussian process over many settings, and the search for its top."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy  # It loads `optimize`, which is slow, only when that is used.

from geometry.arrays import Array
from geometry.gaussian_process import NOISE_FLOOR
from geometry.gram import centred, rounding_of
from geometry.kernel_base import KernelOverflow, Parameter
from geometry.kernel_rules import continuous_parameters, with_parameter
from geometry.kernels import Decaying, Kernel

# Each kernel that is tried takes a spectrum, so only of this many points.
MOST_SEARCHED = 400
_SCANNED = np.linspace(0, 1, 33)
# A scan's last lengths, in decades beyond the points' range. A trend on a high level needs them.
_BEYOND = np.array([0.5, 1, 1.5, 2, 3, 4, 6, 9])
# A sample is made of runs of this many neighbours, so that it keeps the shortest waves.
_RUN = 8


class Best(NamedTuple):
    log_likelihood: float
    kernel: Kernel
    signal: float
    noise: float


@dataclass(frozen=True, eq=False)
class Evidence:
    """K's eigenvalues and t's squared parts along them. Any a and s² then cost n steps."""

    values: Array
    energies: Array

    @classmethod
    def of(cls, kernel: Kernel, points: Array, centre: bool = False) -> "Evidence":
        """For one or more points [x, t]. Centring frees the level. Raises KernelOverflow."""
        x, t = points[:, :1], points[:, 1]
        matrix = centred(kernel.relative(x, x, kernel.origin_among(x))) if centre else kernel(x)
        values, vectors = np.linalg.eigh(matrix)
        if centre and not kernel.always_psd:
            # No solver can use the last digits, in which alone a saturated sigmoid varies.
            values[values <= 1e6 * rounding_of(kernel, x)] = 0
        return cls(np.maximum(values, 0), ((t - centre * t.mean()) @ vectors) ** 2)

    def log_likelihood(self, signal: Array, noise: Array) -> Array:
        """For arrays of a and s² that broadcast together."""
        noise = np.maximum(noise, NOISE_FLOOR * signal * self.values.sum())
        variances = signal[..., None] * self.values + noise[..., None]
        return -np.sum(self.energies / variances + np.log(2 * np.pi * variances), axis=-1) / 2

    def best_variances(self, least: float = 0) -> tuple[float, float, float]:
        """The highest log likelihood, with its a and s². The targets must not all be 0.

        s² stays above its floor, and above the share `least` of aK's mean eigenvalue.
        """
        unit = float(self.values.mean()) or 1.0

        def profile(decades: Array) -> tuple[Array, Array, Array]:
            # At a given ratio s²/a, the best a has a closed form.
            ratio = unit * 10.0**decades
            signal = np.mean(self.energies / (self.values + ratio[:, None]), axis=1)
            return self.log_likelihood(signal, signal * ratio), signal, signal * ratio

        ratios = np.linspace(np.log10(max(least, NOISE_FLOOR * len(self.values))), 6, 49)
        top = int(np.argmax(profile(ratios)[0]))
        near = ratios[max(top - 1, 0)], ratios[min(top + 1, len(ratios) - 1)]
        found = scipy.optimize.minimize_scalar(
            lambda at: -profile(np.array([at]))[0][0], bounds=near
        )
        height, signal, noise = max(zip(*profile(np.array([found.x, ratios[top]])), strict=True))
        return float(height), float(signal), float(noise)


def most_likely(
    kernel_at: Callable[[Array], Kernel], start: Array, points: Array, for_svr: bool = False
) -> Best | None:
    """The best kernel of a family over the unit cube, with its best a and s².

    The likelihood can have several peaks, so each coordinate is scanned, and the highest peaks are
    climbed. SVR has a level of its own, and its solver needs s to be 1% of the signal or more.
    """
    best: Best | None = None
    top, count = start, len(start)

    def depth(place: Array) -> float:
        nonlocal best, top
        kernel = kernel_at(place)
        try:
            height, *variances = Evidence.of(kernel, points, for_svr).best_variances(1e-4 * for_svr)
        except KernelOverflow:
            return 1e30
        # On level ground, a parameter stays where it was.
        if best is None or height > best.log_likelihood + 1e-6:
            best, top = Best(height, kernel, *variances), place.copy()
        return -height

    def swept(place: Array, axes: Array) -> list[Array]:
        """Move to the highest place along each axis in turn. The peaks of the last, best first."""
        for axis in axes:
            line = np.vstack([place * (1 - axis) + np.outer(_SCANNED, axis), place])
            depths = np.array([*map(depth, line)])
            place = line[np.argmin(depths)]
        walled = np.r_[np.inf, depths[:-1].round(5), np.inf]
        peaks = np.flatnonzero((walled[1:-1] < walled[:-2]) & (walled[1:-1] <= walled[2:]))
        return [place, *line[sorted(peaks, key=depths.__getitem__)[1:]]]

    def climb(place: Array) -> None:
        steps = np.diag(np.where(place < 0.5, 0.5, -0.5)) * _SCANNED[1]
        simplex = np.vstack([place, place + steps])
        options = {"initial_simplex": simplex, "maxfev": 30 * count, "xatol": 1e-3, "fatol": 1e-4}
        scipy.optimize.minimize(
            depth, place, method="Nelder-Mead", bounds=[(0, 1)] * count, options=options
        )

    if not np.any(points[:, 1] - (points[:1, 1] if for_svr else 0)):
        return None
    depth(start)
    if count == 1:
        for peak in swept(start, np.eye(1))[:3]:
            climb(peak)
    elif count:
        # From a poor start, one part of a sum is switched off before its width has been tried.
        climb(swept(start, np.eye(count))[0])
        climb(swept(np.full(count, 0.5), np.eye(count))[0])
        climb(swept(top, np.eye(count))[0])
    return best


def most_likely_like(kernel: Kernel, points: Array, for_svr: bool = False) -> Best | None:
    """The same over this kernel's continuous parameters, at every size that the points can show."""
    if len(points) == 0:
        return None
    sample = _sample(points, searched_count(kernel))
    # SVR is only to suit the units. Centred, a constant would gain from its rounding alone.
    free = [p for p in continuous_parameters(kernel) if p.parameter.dimension or not for_svr]
    scans = [_scan(each.part, each.parameter, sample[:, 0], for_svr) for each in free]

    def kernel_at(place: Array) -> Kernel:
        changed = kernel
        for each, scan, share in zip(free, scans, place, strict=True):
            value = float(f"{10 ** np.interp(share, _SCANNED, scan):.{3 if for_svr else 4}g}")
            changed = with_parameter(
                changed, each.path, value if share or each.parameter.log else 0.0
            )
        return changed

    start = [
        np.interp(np.log10(max(each.value, 1e-99)), scan, _SCANNED)
        for each, scan in zip(free, scans, strict=True)
    ]
    return most_likely(kernel_at, np.array(start), sample, for_svr)


def searched_count(kernel: Kernel) -> int:
    """Fewer points for many parameters, so that a search takes about as long."""
    return int(MOST_SEARCHED * min(1, 3 / (len([*continuous_parameters(kernel)]) or 1)) ** 0.5)


def _scan(part: Kernel, parameter: Parameter, x: Array, for_svr: bool) -> Array:
    """The rising log₁₀ of a parameter's values, for lengths from under a gap to past the range."""
    if not parameter.dimension:
        return 24 * _SCANNED - 12
    gaps = np.diff(np.unique(x)) if np.ptp(x) else np.ones(1)
    # Every other kernel sees how far the points are from the origin.
    reach = np.log10(gaps.sum() + (0 if isinstance(part, Decaying) else np.abs(x).max()))
    if for_svr:
        # A narrower kernel would pass noise off as signal. A smooth one needs about two gaps.
        shortest = np.log10(abs(parameter.dimension) * np.median(gaps))
        lengths = np.linspace(shortest, reach + 0.4, len(_SCANNED))
    else:
        shortest = np.log10(np.quantile(gaps, 0.1) / 4)
        lengths = np.r_[np.linspace(shortest, reach, len(_SCANNED) - len(_BEYOND)), reach + _BEYOND]
    return np.sort(np.clip(parameter.dimension * lengths, -30, 30))


def _sample(points: Array, most: int) -> Array:
    if len(points) <= most:
        return points
    runs = np.array_split(points[np.argsort(points[:, 0], kind="stable")], len(points) // _RUN + 1)
    return np.vstack([runs[i] for i in np.random.RandomState(0).permutation(len(runs))])[:most]
