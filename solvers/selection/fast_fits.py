"""Soft-margin fits by scikit-learn's LIBSVM, for searches that need thousands of them."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from geometry.arrays import Array, Integers, Mask
from geometry.kernels import Polynomial
from solvers import tolerances
from solvers.selection.splits import Split

KernelName: TypeAlias = Literal["linear", "polynomial", "rbf", "precomputed"]


def step_limit(rows: int) -> int:
    """Large C can make LIBSVM crawl for minutes. A step costs about `rows` operations."""
    return max(min(100_000, 10_000_000 // rows), 5 * rows)


class Grams(NamedTuple):
    """Kernel values against the training rows, centred on their mean and divided by `scale`."""

    train: Array
    test: Array
    scale: float


class Fit(NamedTuple):
    scores: Array
    """(test rows, classes): f of each class against the rest. The highest wins."""
    converged: bool
    cap_idle: bool
    """No α reached C, so every larger C has the same solution."""


@dataclass(frozen=True, eq=False)
class Learner:
    """A data set and a kind of kernel."""

    data: Array
    """(n, d) features, or the (n, n) Gram matrix if the kernel is "precomputed"."""
    labels: Integers
    kernel: KernelName
    degree: int = 2
    c: float = 1.0
    """The polynomial kernel is (γ x·z + c)^degree."""
    standardise: bool = False
    """Give each feature mean 0 and variance 1, as measured on the training side only."""
    weigh_classes: bool = False
    """Multiply C by n/(2n₊) on one side and n/(2n₋) on the other, so both count the same."""

    @property
    def classes(self) -> Integers:
        return np.unique(self.labels)

    def grams(self, split: Split, gamma: float = 1.0) -> Grams:
        """LIBSVM keeps K in single precision. Centring and rescaling it leave f as it is."""
        size = len(split.train)
        values = self._kernel(np.concatenate(split), split.train, gamma)
        if not np.isfinite(values).all():
            raise FloatingPointError("The kernel's values overflow.")
        values -= values[:size].mean(axis=0)
        values -= values.mean(axis=1, keepdims=True)
        scale = float(np.abs(values.diagonal()).mean()) or 1.0
        values /= scale
        return Grams(values[:size], values[size:], scale)

    def fit(self, split: Split, grams: Grams, C: float) -> Fit:
        """Train on one side of the split and score the other, whose labels are not read."""
        labels, classes = self.labels[split.train], self.classes
        if len(classes) == 2:
            fit = self._against_the_rest(labels == classes[1], grams, C)
            return fit._replace(scores=np.column_stack([-fit.scores, fit.scores]))
        fits = [self._against_the_rest(labels == label, grams, C) for label in classes]
        return Fit(
            np.column_stack([fit.scores for fit in fits]),
            all(fit.converged for fit in fits),
            all(fit.cap_idle for fit in fits),
        )

    def _kernel(self, rows: Integers, train: Integers, gamma: float) -> Array:
        if self.kernel == "precomputed":
            return np.asarray(self.data[np.ix_(rows, train)], dtype=float)
        x = np.asarray(self.data[rows], dtype=float)
        known = slice(len(train))
        if self.standardise or self.kernel != "polynomial":
            x = x - x[known].mean(axis=0)
        if self.standardise:
            x = x / np.where(np.ptp(x[known], axis=0) > 0, x[known].std(axis=0), np.inf)
        if self.kernel == "polynomial":
            x = np.sqrt(gamma) * x
            return Polynomial(self.degree, self.c).relative(x, x[known], x[known].mean(axis=0))
        products = x @ x[known].T
        if self.kernel == "linear":
            return products
        lengths = np.sum(x**2, axis=1)
        # K − 1 keeps its digits at small γ, and centring removes the 1 anyway.
        return np.expm1(-gamma * np.maximum(lengths[:, None] + lengths[known] - 2 * products, 0))

    def _against_the_rest(self, inside: Mask, grams: Grams, C: float) -> Fit:
        if inside.all() or not inside.any():
            return Fit(np.full(len(grams.test), np.inf if inside.any() else -np.inf), True, True)
        # It takes seconds to load, so only a search does.
        import sklearn.svm

        cap, share = C * grams.scale, inside.mean()
        weights = 0.5 / np.where(inside, share, 1 - share) if self.weigh_classes else None
        machine = sklearn.svm.SVC(
            C=cap,
            kernel="precomputed",
            # Under a small C, f varies only by about C, and the tolerance must be finer still.
            tol=tolerances.LIBSVM_TOLERANCE * min(1.0, cap),
            max_iter=step_limit(len(inside)),
            random_state=0,
        )
        with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
            machine.fit(grams.train, inside, sample_weight=weights)
        pulls = np.zeros(len(inside))
        pulls[machine.support_] = machine.dual_coef_[0]
        used = np.abs(pulls) / (cap if weights is None else cap * weights)
        bias, converged = machine.intercept_[0], machine.fit_status_ == 0
        if converged and used.any() and np.all(np.minimum(used, 1 - used) < tolerances.FEASIBLE):
            # b may be anywhere in an interval, and rounding can push LIBSVM from its middle.
            on_margin = np.where(inside, 1, -1) - grams.train @ pulls
            floors = inside != (used > 0.5)
            bias = (on_margin[floors].max() + on_margin[~floors].min()) / 2
        cap_idle = converged and bool(used.max() < 1 - tolerances.LIBSVM_AT_CAP)
        return Fit(grams.test @ pulls + bias, converged, cap_idle)
