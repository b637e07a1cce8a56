"""min Σℓ(tᵢ, f(xᵢ)) + λ‖f‖² over a kernel's function space, as f = Σgᵢk(xᵢ, ·).

cvxpy solves it whole: the primal in coordinates of the bumps' span or, if they are many, the dual.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg import lapack

from geometry.arrays import Array
from geometry.gram import EPSILON, factor, rounding
from solvers import problems
from solvers.core import Certificate, multipliers, nudged, run, value
from solvers.losses import Loss
from solvers.polish import polish, polish_margin
from solvers.support import without_residue

# With more coordinates than this, cvxpy is quicker on the dual.
_PRIMAL_UP_TO = 200
_POLISHING_STEPS = 5
_SETTLED = 1e-12


@dataclass(frozen=True, eq=False)
class Fit:
    g: Array
    certificate: Certificate
    trusted: bool
    """The gap is closed, and f = Kg is not lost in the rounding of its terms."""


@dataclass(frozen=True, eq=False)
class Regularised:
    gram: Array
    """K, positive semidefinite."""
    targets: Array
    loss: Loss
    weight: float
    """λ."""

    def objective(self, g: Array, f: Array) -> float:
        """f is Kg."""
        return float(self.loss.value(self.targets, f).sum() + self.weight * max(0, float(g @ f)))

    def fits(self) -> Iterator[Fit]:
        """The best fit so far, after each piece of work. The last is the answer, if trusted."""
        t, size = self.targets, float(self.gram.diagonal().max())
        if size <= 1e-100 * self.weight or not t.any():
            # f is 0 whatever g is, so there is nothing to optimise.
            pull = self.loss.slopes(t, 0 * t)[0] if self.loss.slopes else t
            yield self._judged(pull / (2 * self.weight))
            return
        yield (best := self._judged(np.zeros(len(t))))
        features = factor(self.gram)
        for g in self._solutions(features, size):
            for fit in map(self._judged, self._polished(features, g)):
                best = min(best, fit, key=lambda each: (not each.trusted, each.certificate.gap))
                yield best
                if best.trusted and best.certificate.gap <= _SETTLED * best.certificate.primal:
                    return
            if best.trusted:
                return
        if (shortest := self._shortest(features)) and shortest.trusted:
            yield shortest

    def _shortest(self, features: Array) -> Fit | None:
        """The same f by its shortest g. Where K is singular, the part of g = pull/2λ that adds up
        to nothing can be so large that its rounding drowns f."""
        axes, sizes, _ = np.linalg.svd(features, full_matrices=False)
        kept = sizes**2 > rounding(self.gram)
        # Only a clear gap in the spectrum shows that the rest of it is 0, and not merely small.
        if not 0 < kept.sum() <= _PRIMAL_UP_TO or sizes[kept][-1] ** 2 < 100 * rounding(self.gram):
            return None
        axes, sizes, t, slopes = axes[:, kept], sizes[kept], self.targets, self.loss.slopes
        units = 1 / np.sqrt(sizes**2 + self.weight)
        x, ridge = axes * sizes * units, np.diag(2 * self.weight * units**2)
        problem, w = problems.regularised(x, t, self.loss, self.weight, units)
        if not run(problem):
            return None

        def derivatives(z: Array) -> tuple[Array, Array]:
            pull, curvature = slopes(t, x @ z) if slopes else (0 * t, 0 * t)
            return ridge @ z - pull @ x, ridge + x.T * curvature @ x

        z, pull = value(w), multipliers(problem.constraints[0])
        hinges = slice(0 if slopes else None)
        if exact := polish(derivatives, (t[:, None] * x)[hinges], 1, 1, z, (t * pull)[hinges]):
            z, pull = exact[0], slopes(t, x @ exact[0])[0] if slopes else t * exact[1]
        return self._judged(axes @ (z * units / sizes), pull, axes * sizes)

    def _solutions(self, features: Array, size: float) -> Iterator[Array]:
        """cvxpy's g, on the problem rescaled in one way after another."""
        unit = float(np.abs(self.targets).max())
        t, to_g = self.targets / unit, unit / (2 * self.weight)
        if features.shape[1] > _PRIMAL_UP_TO:
            problem, pull = problems.regularised_dual(self.gram, t, self.loss, self.weight)
            # Each step is slow at this size, and a smooth loss's polish needs only a few digits.
            if run(problem, 1e-7 if self.loss.slopes else 1e-12):
                yield value(pull) * to_g
            return
        # Either term may set the scale: K's entries are made about 1, or else λ is.
        for scale in (size, self.weight, (size * self.weight) ** 0.5):
            problem, _ = problems.regularised(
                features / scale**0.5, t, self.loss, self.weight / scale, np.ones(features.shape[1])
            )
            if run(problem):
                yield multipliers(problem.constraints[0]) * to_g

    def _polished(self, features: Array, g: Array) -> Iterator[Array]:
        """cvxpy's answer and sharper ones. They are needed, since f = Kg magnifies g's errors."""
        t, twice = self.targets, 2 * self.weight
        if self.loss.slopes is None:
            alpha = np.clip(t * g, 0, 1 / twice)
            unit = float(alpha.max()) or 1.0
            x, y, C = features * unit**0.5, t.astype(np.int64), 1 / (twice * unit)
            if exact := polish_margin(x, y, 1, C, g / unit @ x, None, alpha / unit):
                yield t * exact[2] * unit
            yield from (t * without_residue(alpha, t * (self.gram @ g)), t * alpha)
            return
        yield g
        # The optimality conditions are pull = 2λg, which from this close is nearly linear in g.
        for _ in range(_POLISHING_STEPS):
            pull, curvature = self.loss.slopes(t, self.gram @ g)
            system = curvature[:, None] * self.gram + twice * np.eye(len(t))
            *_, step, singular = lapack.dgesv(system, pull - twice * g)
            if singular:
                return
            yield (g := g + step)

    def _judged(self, g: Array, pull: Array | None = None, features: Array | None = None) -> Fit:
        pull = self.loss.feasible(self.targets, 2 * self.weight * g if pull is None else pull)
        if features is None:
            square = float(pull @ self.gram @ pull)
        else:
            # A tiny λ magnifies even this sum's rounding, so that is counted against it.
            bounds = np.abs(pull @ features) + EPSILON * np.abs(pull) @ np.abs(features)
            square = float(bounds @ bounds)
        f, penalty = self.gram @ g, square / (4 * self.weight)
        dual = float(self.loss.dual(self.targets, pull).sum() - penalty)
        certificate = Certificate(nudged(lambda k: self.objective(g * k, f * k)), dual)
        error = EPSILON * np.sqrt(np.einsum("ij,ij,j->i", self.gram, self.gram, g**2).max())
        known = error <= 1e-6 * np.abs(self.targets).max()
        return Fit(g, certificate, certificate.passed and bool(known))
