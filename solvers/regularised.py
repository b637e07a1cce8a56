"""min Σℓ(tᵢ, f(xᵢ)) + λ‖f‖² over a kernel's function space, as f = Σgᵢk(xᵢ, ·).

cvxpy solves it whole: the primal in coordinates of the bumps' span or, if they are many, the dual.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.linalg import lapack

from geometry.arrays import Array
from geometry.gram import EPSILON, factor, rounding
from solvers import tolerances
from solvers.losses import Loss, regularised_dual, regularised_primal
from solvers.numerics.hinge import margin_problem
from solvers.numerics.polish import newton_steps, polish, polish_hinge
from solvers.numerics.programs import multipliers, run, value
from solvers.numerics.rounding import without_residue
from solvers.results import Certificate

# With more coordinates than this, cvxpy is quicker on the dual.
_PRIMAL_UP_TO = 200
# Each of Newton's steps solves an n × n system, and cvxpy's answer is close enough for a few.
_POLISHING_STEPS = 5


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
        return self.loss.objective(self.targets, self.weight, f, max(0, float(g @ f)))

    def fits(self) -> Iterator[Fit]:
        """The best fit so far, after each piece of work. The last is the answer, if trusted."""
        t, size = self.targets, float(self.gram.diagonal().max())
        if size <= tolerances.TINY * self.weight or not t.any():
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
                exact = best.certificate.gap <= tolerances.POLISHED * best.certificate.primal
                if best.trusted and exact:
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
        problem, w = regularised_primal(x, t, self.loss, self.weight, units)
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
            problem, pull = regularised_dual(self.gram, t, self.loss, self.weight)
            tolerance = tolerances.SOLVER_LOOSE if self.loss.slopes else tolerances.SOLVER_TIGHT
            if run(problem, tolerance):
                yield value(pull) * to_g
            return
        # Either term may set the scale: K's entries are made about 1, or else λ is.
        for scale in (size, self.weight, (size * self.weight) ** 0.5):
            problem, _ = regularised_primal(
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
            # This is the soft margin through the origin, with C = 1/2λ.
            hinge = margin_problem(t.astype(np.int64), 1 / (twice * unit), through_origin=True)
            x = features * unit**0.5
            if exact := polish_hinge(hinge, x, g / unit @ x, 0.0, alpha / unit):
                yield t * exact[2] * unit
            yield from (t * without_residue(alpha, t * (self.gram @ g) - 1), t * alpha)
            return

        def newton_step(g: Array, pull: Array, curvature: Array) -> Array:
            """The optimality conditions are pull = 2λg."""
            system = curvature[:, None] * self.gram + twice * np.eye(len(t))
            *_, step, singular = lapack.dgesv(system, pull - twice * g)
            return np.zeros_like(g) if singular else step

        yield g
        steps = newton_steps(self.loss, t, self.gram, g, newton_step)
        yield from (sharper for sharper, _ in islice(steps, _POLISHING_STEPS))

    def _judged(self, g: Array, pull: Array | None = None, features: Array | None = None) -> Fit:
        pull = self.loss.feasible(self.targets, 2 * self.weight * g if pull is None else pull)
        if features is None:
            square = float(pull @ self.gram @ pull)
        else:
            # A tiny λ magnifies even this sum's rounding, so that is counted against it.
            bounds = np.abs(pull @ features) + EPSILON * np.abs(pull) @ np.abs(features)
            square = float(bounds @ bounds)
        f = self.gram @ g
        norm_squared = max(0.0, float(g @ f))
        certificate = self.loss.certificate(
            self.targets, self.weight, f, norm_squared, pull, square
        )
        error = EPSILON * np.sqrt(np.einsum("ij,ij,j->i", self.gram, self.gram, g**2).max())
        known = error <= tolerances.ROUGH_RESIDUE * np.abs(self.targets).max()
        return Fit(g, certificate, certificate.passed and bool(known))
