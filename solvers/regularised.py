"""min Σℓ(tᵢ, f(xᵢ)) + λ‖f‖² over a kernel's function space, as f = Σgᵢk(xᵢ, ·).

cvxpy solves it in coordinates of the bumps' span. Where those are too many, it gets the leading
ones, and Newton's linear systems bring in the rest. The duality gap judges the whole problem.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cvxpy as cp
import numpy as np
from scipy.linalg import lstsq

from geometry.arrays import Array
from geometry.gram import factor
from solvers.core import Certificate, multipliers, run
from solvers.losses import Loss, rounded_hinge

# Points times coordinates: cvxpy takes about a second for so many.
_MOST_ENTRIES = 320**2
_MAX_ROUNDS = 20
_MAX_NEWTON_STEPS = 30
_SETTLED = 1e-10
_EPSILON = float(np.finfo(float).eps)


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
        """The best fit so far, after each short step. The last is the answer, if it is trusted."""
        start = self._primal()
        best = self._judged(np.zeros(len(self.targets)) if start is None else start)
        yield best
        if best.certificate.gap <= _SETTLED * best.certificate.primal:
            return
        for g in (self._newton_steps if self.loss.slopes else self._hinge_steps)(best.g):
            if g is not None:
                fit = self._judged(g)
                gap = fit.certificate.gap
                if best.trusted and not (fit.trusted and gap < best.certificate.gap):
                    return
                best = fit
            yield best
            if best.certificate.gap <= _SETTLED * best.certificate.primal:
                return

    def _primal(self) -> Array | None:
        """In coordinates where ‖f‖ is a Euclidean length: f(xᵢ) = (Fw)ᵢ, with K = FFᵀ."""
        size, unit = float(self.gram.diagonal().max()), float(np.abs(self.targets).max())
        if size <= 1e-100 * self.weight or unit == 0:
            return None
        targets = self.targets / unit
        features = factor(self.gram / size)[:, : _MOST_ENTRIES // len(targets)]
        w, f = cp.Variable(features.shape[1]), cp.Variable(len(targets))
        evaluation = features @ w == f
        objective = self.loss.model(targets, f) + self.weight / size * cp.sum_squares(w)
        if not run(cp.Problem(cp.Minimize(objective), [evaluation])):
            return None
        g = -multipliers(evaluation) * unit / (2 * self.weight)
        return g if self.loss.slopes else self._on_the_margins(g)

    def _newton_steps(self, g: Array) -> Iterator[Array]:
        """For a smooth loss. Each goes as far as lowers the objective."""
        assert self.loss.slopes
        for _ in range(_MAX_NEWTON_STEPS):
            f = self.gram @ g
            pull, curvature = self.loss.slopes(self.targets, f)
            # (DK + 2λI) step = pull − 2λg, in which a row without curvature stands alone.
            residual, curved = pull - 2 * self.weight * g, np.flatnonzero(curvature)
            step = np.where(curvature == 0, residual / (2 * self.weight), 0)
            system = curvature[curved, None] * self.gram[np.ix_(curved, curved)]
            system[np.diag_indices_from(system)] += 2 * self.weight
            try:
                step[curved] = np.linalg.solve(
                    system, (residual - curvature * (self.gram @ step))[curved]
                )
            except np.linalg.LinAlgError:
                return
            rise, present = self.gram @ step, self.objective(g, f)
            shares = 0.7 ** np.arange(60)
            reached = np.array([self.objective(g + s * step, f + s * rise) for s in shares])
            # Near the optimum, rounding hides the gain of a whole step.
            level = abs(reached[0] - present) <= 1e-11 * present
            if not (level or reached.min() < present):
                return
            yield (g := g + step * shares[0 if level else reached.argmin()])
            if level:
                return

    def _hinge_steps(self, g: Array) -> Iterator[Array | None]:
        """The method of multipliers: round the corner off, solve, and round it off less.

        None stands for a step within a round, which has no new answer to judge.
        """
        y = self.targets
        u = np.clip(2 * self.weight * y * g, 0, 1)
        gentle = self.weight / max(self.weight, float(self.gram.diagonal().max()))
        for sharpness in gentle * 3.0 ** np.minimum(np.arange(_MAX_ROUNDS), 14):
            for step in replace(self, loss=rounded_hinge(u, sharpness))._newton_steps(g):
                g = step
                yield None
            u = np.clip(2 * self.weight * y * g, 0, 1)
            yield self._on_the_margins(g)

    def _on_the_margins(self, g: Array) -> Array:
        """The hinge's u = 2λyg, made exactly 0 or 1 where the margin says that it is."""
        y, cap = self.targets, 1 / (2 * self.weight)
        u, shortfall = np.clip(y * g / cap, 0, 1), 1 - y * (self.gram @ g)
        u[(shortfall < -1e-6) & (u < 1e-5 * u.max())] = 0
        u[(shortfall > 1e-6) & (u > 1 - 1e-5)] = 1
        free = np.flatnonzero((u > 0) & (u < 1))
        # The points between must lie exactly on their margins, which is a linear system.
        block, residual = self.gram[np.ix_(free, free)], (y - self.gram @ (y * u * cap))[free]
        change = lstsq(block, residual, cond=1e-12, lapack_driver="gelsy")[0]
        exact = u[free] + y[free] * change / cap
        if ((exact >= 0) & (exact <= 1)).all():
            u[free] = exact
        return y * u * cap

    def _judged(self, g: Array) -> Fit:
        pull, f = self.loss.feasible(self.targets, 2 * self.weight * g), self.gram @ g
        penalty = pull @ self.gram @ pull / (4 * self.weight)
        dual = float(self.loss.dual(self.targets, pull).sum() - penalty)
        # A small λ magnifies the rounding of points on a margin; a nudge outwards removes it.
        primal = min(self.objective(g * s, f * s) for s in 1 + np.array([0, 1e-12, 1e-10, 1e-8]))
        certificate = Certificate(primal, dual)
        rounding = _EPSILON * np.sqrt(np.einsum("ij,ij,j->i", self.gram, self.gram, g**2).max())
        known = rounding <= 1e-6 * np.abs(self.targets).max()
        return Fit(g, certificate, certificate.passed and bool(known))
