"""min Σℓ(tᵢ, f(xᵢ)) + λ‖f‖² over a kernel's function space, as f = Σgᵢk(xᵢ, ·)."""

from collections.abc import Iterator
from dataclasses import dataclass

import cvxpy as cp
import numpy as np

from geometry.arrays import Array
from geometry.gram import factor
from solvers.core import Certificate, multipliers, run, value
from solvers.losses import Loss

# cvxpy takes the whole problem up to this many points. Beyond, it would take many seconds.
WHOLE_UP_TO = 150
BLOCK = 250
MAX_ROUNDS = 50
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

    def objective(self, g: Array) -> float:
        f = self.gram @ g
        return float(self.loss.value(self.targets, f).sum() + self.weight * max(0.0, g @ f))

    def fits(self) -> Iterator[Fit]:
        """Ever better fits, each after a short step. The last is the answer, if it is trusted."""
        nothing = np.zeros(len(self.targets))
        start = self._whole() if len(nothing) <= WHOLE_UP_TO else None
        best = fit = self._judged(nothing if start is None else start)
        yield best
        for _ in range(MAX_ROUNDS):
            if best.certificate.gap <= _SETTLED * best.certificate.primal:
                return
            better = self._newton_step(fit.g) if self.loss.slopes else self._block_step(fit.g)
            if better is None:
                return
            fit = self._judged(better)
            if best.trusted and not fit.certificate.gap < best.certificate.gap / 2:
                return
            best = fit if fit.trusted or not best.trusted else best
            yield best

    def _whole(self) -> Array | None:
        """The primal, in coordinates where ‖f‖ is a Euclidean length: f(xᵢ) = (Fw)ᵢ, K = FFᵀ."""
        size, unit = float(self.gram.diagonal().max()), float(np.abs(self.targets).max())
        if size <= 0 or unit == 0:
            return None
        features, targets = factor(self.gram / size), self.targets / unit
        w, f = cp.Variable(features.shape[1]), cp.Variable(len(targets))
        evaluation = features @ w == f
        objective = self.loss.model(targets, f) + self.weight / size * cp.sum_squares(w)
        if not run(cp.Problem(cp.Minimize(objective), [evaluation])):
            return None
        g = -multipliers(evaluation) * unit / (2 * self.weight)
        return g if self.loss.slopes else self._settled(g)

    def _newton_step(self, g: Array) -> Array | None:
        """For a smooth loss: one linear system, and as much of its step as lowers the objective."""
        assert self.loss.slopes
        pull, curvature = self.loss.slopes(self.targets, self.gram @ g)
        system = curvature[:, None] * self.gram + 2 * self.weight * np.eye(len(g))
        try:
            step = np.linalg.solve(system, pull - 2 * self.weight * g)
        except np.linalg.LinAlgError:
            return None
        present = self.objective(g) * (1 + 1e-13)
        trials = (g + step / 2**halvings for halvings in range(30))
        return next((trial for trial in trials if self.objective(trial) <= present), None)

    def _block_step(self, g: Array) -> Array | None:
        """For the hinge: its dual, over the u = 2λyg in [0, 1] that most want to move."""
        y, cap = self.targets, 1 / (2 * self.weight)
        u, shortfall = y * g / cap, 1 - y * (self.gram @ g)
        inside = (u > 0) & (u < 1)
        urge = np.where(inside, np.abs(shortfall), np.where(u <= 0, shortfall, -shortfall))
        if inside.sum() <= BLOCK // 2:
            urge[inside] = np.inf
        # In random order among equals: at the start all tie, and neighbours in a file are alike.
        shuffled = np.random.default_rng(0).permutation(len(g))
        chosen = shuffled[np.argsort(-urge[shuffled], kind="stable")[:BLOCK]]
        block = cap * self.gram[np.ix_(chosen, chosen)] * np.outer(y[chosen], y[chosen])
        step = cp.Variable(len(chosen))
        gain = shortfall[chosen] @ step - cp.quad_form(step, block, assume_PSD=True) / 2
        if not run(cp.Problem(cp.Maximize(gain), [step >= -u[chosen], step <= 1 - u[chosen]])):
            return None
        u[chosen] += value(step)
        moved = self._settled(y * u * cap, chosen)
        return None if np.array_equal(moved, g) else moved

    def _settled(self, g: Array, chosen: Array | slice = slice(None)) -> Array:
        """An interior-point u is never exactly 0 or 1. Make it so where the margin says it is."""
        y, cap = self.targets, 1 / (2 * self.weight)
        u, shortfall = np.clip(y * g / cap, 0, 1), 1 - y * (self.gram @ g)
        moves = np.zeros(len(g), dtype=bool)
        moves[chosen] = True
        u[moves & (shortfall < -1e-6) & (u < 1e-5 * u.max())] = 0
        u[moves & (shortfall > 1e-6) & (u > 1 - 1e-5)] = 1
        free = np.flatnonzero(moves & (u > 0) & (u < 1))
        # The points between must lie exactly on their margins, which is a linear system.
        residual = y[free] - self.gram[free] @ (y * u * cap)
        change = np.linalg.lstsq(self.gram[np.ix_(free, free)], residual, rcond=1e-12)[0]
        exact = u[free] + y[free] * change / cap
        if ((exact >= 0) & (exact <= 1)).all():
            u[free] = exact
        return y * u * cap

    def _judged(self, g: Array) -> Fit:
        pull = self.loss.feasible(self.targets, 2 * self.weight * g)
        dual = self.loss.dual(self.targets, pull).sum() - pull @ self.gram @ pull / (
            4 * self.weight
        )
        # A small λ magnifies the rounding of points on a margin; a nudge outwards removes it.
        primal = min(self.objective(g * (1 + nudge)) for nudge in (0, 1e-12, 1e-10, 1e-8))
        certificate = Certificate(primal, float(dual))
        rounding = _EPSILON * float(np.linalg.norm(self.gram * g, axis=1).max())
        known = rounding <= 1e-6 * np.abs(self.targets).max()
        return Fit(g, certificate, certificate.passed and bool(known))
