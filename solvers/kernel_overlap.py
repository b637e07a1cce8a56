"""Proof that no hard margin exists: one point of feature space that is a mixture of each class."""

import numpy as np

from geometry.arrays import Array, Integers
from geometry.gram import Spectrum, centred, factor, rounding_of
from geometry.kernel_rules import Exp
from geometry.kernels import Decaying, Kernel, Linear, Polynomial
from geometry.polynomial_features import feature_count, features
from solvers import tolerances
from solvers.closest_points import closest_points
from solvers.numerics.scaling import Scaling
from solvers.results import Unsolved

# In more dimensions than this the search for a shared point takes too long at 2,000 points.
MOST_FEATURES = 120


def shared_spot(points: Array, labels: Integers) -> tuple[int, int] | None:
    """Two points of different classes in one place, which no kernel can part."""
    negatives = {tuple(points[i]): int(i) for i in np.flatnonzero(labels < 0)}
    twins = ((int(i), negatives.get(tuple(points[i]))) for i in np.flatnonzero(labels > 0))
    return next(((i, j) for i, j in twins if j is not None), None)


def meeting_weights(kernel: Kernel, points: Array, labels: Integers, gram: Array) -> Array | None:
    """Weights u, summing to 1 in each class, with Σuᵢyᵢφ(xᵢ) = 0. None if there is no proof."""
    if twins := shared_spot(points, labels):
        return np.isin(np.arange(len(points)), twins).astype(float)
    lifted = _finite_features(kernel, points, gram)
    hulls = None if lifted is None else closest_points(lifted, labels)
    if hulls is None or isinstance(hulls, Unsolved) or not hulls.meet:
        return None
    return hulls.weights


def _ends_clearly(kernel: Kernel, points: Array, gram: Array) -> bool:
    """Whether a formula's eigenvalues drop to 0 at once. An rbf's fade into rounding."""
    spectrum = Spectrum.of(centred(gram), rounding_of(kernel, points))
    least = tolerances.CLEAR_EIGENVALUE * len(points) * kernel.magnitude(points)
    return bool((spectrum.values[: spectrum.rank] >= least).all())


def _finite_features(kernel: Kernel, points: Array, gram: Array) -> Array | None:
    """Coordinates in which the hulls meet exactly if they do in feature space."""
    if isinstance(kernel, Linear):
        return points
    if isinstance(kernel, Polynomial) and kernel.c >= 0:
        if feature_count(kernel, points.shape[1]) > MOST_FEATURES:
            return None
        # Scaling the plane, or with c > 0 moving it, leaves the same set of polynomials.
        scaled = Scaling.of(points, keep_origin=kernel.c == 0).apply(points)
        lifted = features(Polynomial(kernel.degree, float(kernel.c > 0)), scaled)
        basis, sizes, _ = np.linalg.svd(lifted, full_matrices=False)
        rank = int(np.sum(sizes > tolerances.SINGULAR_FEATURES * sizes[0]))
        return np.asarray(basis[:, : max(1, rank)])
    # These have endlessly many features, and rounding would hide the ones that separate.
    if kernel.always_psd and any(isinstance(part, Decaying | Exp) for part in kernel.walk()):
        return None
    if not kernel.always_defined and not _ends_clearly(kernel, points, gram):
        return None
    lifted = factor(centred(gram))
    if lifted.shape[1] > MOST_FEATURES:
        return None
    return lifted if lifted.size else np.zeros((len(points), 1))
