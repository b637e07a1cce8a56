"""Kernel ridge regression and SVR with the process's kernel, each solved on its own."""

from typing import NamedTuple

import numpy as np
from scipy.linalg import solve

from figures.marks import Label, Mark, Path, Role
from figures.text import number
from geometry.arrays import Array
from geometry.gaussian_process import Posterior
from geometry.gram import Gram
from geometry.window import Window
from solvers.kernel_svr import KernelTube, kernel_svr
from solvers.results import Unsolved
from teaching.marks import curves

RIDGE = Role("ridge", "kernel ridge", "third-dotted")
SVR = Role("svr", "SVR", "second", pinnable=True)


class Baselines(NamedTuple):
    weights: Array
    """Ridge's."""
    tube: KernelTube | Unsolved
    values: dict[str, Array]
    readouts: list[tuple[str, str]]

    @classmethod
    def of(cls, points: Array, posterior: Posterior) -> "Baselines":
        """Ridge takes λ = s²/a. SVR takes ε = s and C = a/s, so it counts errors in units of s."""
        gram, penalty = posterior.gram, posterior.noise / posterior.signal
        weights = solve(gram.matrix + penalty * np.eye(len(points)), points[:, 1], assume_a="pos")
        values = {"ridge": gram.matrix @ weights}

        epsilon = float(np.sqrt(posterior.noise))
        C = posterior.signal / epsilon
        tube = kernel_svr(gram.kernel, points, C, epsilon)
        readouts = [("ridge's $λ$", number(penalty, 3))]
        if isinstance(tube, Unsolved):
            readouts.append(("SVR's $ε$, $C$", "beyond precision"))
        else:
            values["svr"] = tube.dual.decision
            worst = np.argmax(np.abs(points[:, 1] - posterior.fitted))
            readouts += [
                ("SVR's $ε$, $C$", f"{number(epsilon, 3)}, {number(C, 3)}"),
                ("mean at the worst-fitted point", number(posterior.fitted[worst], 2)),
                ("SVR at the worst-fitted point", number(values["svr"][worst], 2)),
            ]
        return cls(weights, tube, values, readouts)

    def marks(self, gram: Gram, window: Window, x: Array) -> list[Mark]:
        marks = _named(window, x, gram.score(x[:, None], self.weights), RIDGE, 0.97)
        if not isinstance(self.tube, Unsolved):
            marks += _named(window, x, self.tube.f(x[:, None]), SVR, 0.03)
        return marks


def _named(window: Window, x: Array, f: Array, role: Role, share: float) -> list[Mark]:
    """A curve, with its name at this share of the window's width."""
    vertices = curves.curve(window, x, f)
    marks: list[Mark] = [Path(role, vertices)]
    place = vertices[np.searchsorted(x, window.left + share * window.size[0])]
    if window.contains(place):
        marks.append(Label(role, place, role.title))
    return marks
