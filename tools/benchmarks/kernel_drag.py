"""Dragging a support vector under the rbf kernel: working sets against the whole dual."""

import statistics
import time
from dataclasses import replace

import cvxpy as cp
import numpy as np

from geometry.arrays import Array, Integers
from geometry.kernels import RBF
from scenes.presets import MOONS
from solvers.classifier import KernelClassifier
from solvers.kernel_svm import kernel_svm
from solvers.numerics.warm_start import WarmStart
from solvers.results import Unsolved

KERNEL, C = RBF(gamma=1.0), 10.0
FRAMES = 24
# How far the point moves in a frame: about 4 pixels on the board.
STRIDE = 0.05


def measure(points: int) -> tuple[float, float]:
    """Median CPU seconds a frame: (the whole dual as one fresh cvxpy problem, working sets).

    Both include the Gram matrix. The whole dual is slow, so it solves only three frames (one beyond
    1,000 points), on which the two must agree.
    """
    at, labels = replace(MOONS, size=points, noise=0.5).sample()
    fit = _ours(at, labels)
    # A point on the margin, since f changes most when such a one moves.
    dragged = int(np.argmax(np.where(fit.alpha < C, fit.alpha, 0)))
    baseline_every = FRAMES // (3 if points <= 1000 else 1)
    whole, ours = [], []
    for frame, angle in enumerate(np.linspace(0, 2 * np.pi, FRAMES)):
        at = at.copy()
        at[dragged] += STRIDE * np.array([np.cos(angle), np.sin(angle)])
        start = time.process_time()
        fit = _ours(at, labels, WarmStart(fit.f.points, fit.alpha, C))
        ours.append(time.process_time() - start)
        if frame % baseline_every == 0:
            start = time.process_time()
            scores = _whole_dual(at, labels)
            whole.append(time.process_time() - start)
            if np.ptp(scores - fit.decision) > 1e-2:
                raise ArithmeticError("The two solvers disagree.")
    return statistics.median(whole), statistics.median(ours)


def _ours(at: Array, labels: Integers, start: WarmStart | None = None) -> KernelClassifier:
    fit = kernel_svm(KERNEL, at, labels, C, start)
    if isinstance(fit, Unsolved):
        raise ArithmeticError(fit.reason)
    return fit


def _whole_dual(at: Array, labels: Integers) -> Array:
    """f − b at the points, from Clarabel with its default tolerances."""
    gram, g = KERNEL(at), cp.Variable(len(at))
    alpha = cp.multiply(labels, g)
    dual = cp.sum(alpha) - cp.quad_form(g, gram, assume_PSD=True) / 2
    problem = cp.Problem(cp.Maximize(dual), [cp.sum(g) == 0, alpha >= 0, alpha <= C])
    problem.solve(solver=cp.CLARABEL, max_threads=1)
    return gram @ np.asarray(g.value, dtype=float)
