"""Kernel ridge regression and SVR with the process's kernel, each solved on its own."""

from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import solve

from figures.marks import Label, Mark, Path, Role
from figures.text import number
from geometry.arrays import Array
from geometry.gaussian_process import Posterior
from geometry.window import Window
from solvers.kernel_svr import kernel_svr
from teaching import curves

RIDGE = Role("ridge", "kernel ridge", "third-dotted")
SVR = Role("svr", "SVR", "second", pinnable=True)


class Rivals(NamedTuple):
    marks: list[Mark]
    readouts: list[tuple[str, str]]
    values: dict[str, Any]


def rivals(points: Array, posterior: Posterior, window: Window, x: Array) -> Rivals:
    """Ridge takes λ = s²/a. SVR takes ε = s and C = a/s, so it prices errors in units of s."""
    gram, penalty = posterior.gram, posterior.noise / posterior.signal
    weights = solve(gram.matrix + penalty * np.eye(len(points)), points[:, 1], assume_a="pos")
    marks = _named(window, x, gram.score(x[:, None], weights), RIDGE, 0.97)
    values = {"ridge": gram.matrix @ weights}

    epsilon = float(np.sqrt(posterior.noise))
    C = posterior.signal / epsilon
    tube, settings = kernel_svr(gram.kernel, points, C, epsilon), "beyond precision"
    if not isinstance(tube, str):
        marks += _named(window, x, tube.f(x[:, None]), SVR, 0.03)
        values["svr"], settings = tube.dual.decision, f"{number(epsilon, 3)}, {number(C, 3)}"
    return Rivals(
        marks, [("ridge's $λ$", number(penalty, 3)), ("SVR's $ε$, $C$", settings)], values
    )


def _named(window: Window, x: Array, f: Array, role: Role, share: float) -> list[Mark]:
    at = curves.curve(window, x, f)
    place = at[np.searchsorted(x, window.left + share * window.size[0])]
    return [Path(role, at), *([Label(role, place, role.title)] if window.contains(place) else [])]
