"""The statuses of the lessons on regression and on kernels themselves."""

import numpy as np
from scipy.optimize import linprog
from scipy.spatial.distance import pdist

from geometry.kernels import Decaying, Linear
from scenes.kernel_setting import kernel_of
from tests.statuses.classifiers import SOLVED, definiteness


def svr(scene):
    (x, t), settings = (scene.points - scene.points[0]).T, scene.settings
    epsilon, y = settings["epsilon"], np.repeat([1, -1], len(t))
    method = settings.get("method", "shift")
    if method == "soft":
        return SOLVED
    mu = settings["mu"] if method == "shift" else 1
    if mu * len(t) < 1 - 1e-9:
        return {"empty"}
    # Up and Down meet for as long as two mixtures at the same x differ by 2ε in t.
    unit = np.abs(t).max() or 1
    equations = [y * np.tile(x / (np.abs(x).max() or 1), 2), y > 0, y < 0]
    gap = -linprog(y * np.tile(t / unit, 2), A_eq=equations, b_eq=[0, 1, 1], bounds=(0, mu)).fun
    room = 2 * epsilon / unit - gap
    if abs(room) < 1e-9 and method == "shift":
        return {"overlap", "solved"}
    return {"overlap"} if room < -1e-9 else SOLVED


def kernel_pca(scene):
    kernel = kernel_of(scene)
    if not pdist(scene.points).any():
        return {"flat"}
    if isinstance(kernel, Decaying | Linear):
        return SOLVED
    gram = kernel(scene.points)
    centring = np.eye(len(gram)) - 1 / len(gram)
    spread = np.linalg.eigvalsh(centring @ gram @ centring)[-1] > 1e-10 * np.abs(gram).max()
    return definiteness(kernel, scene.points, centre=True) | (set() if spread else {"flat"})


def workshop(scene):
    transform = scene.settings["transform"]
    found = definiteness(kernel_of(scene), scene.points, centre=transform == "centred")
    # Normalising drops the points whose k(x, x) is not positive.
    return found | SOLVED if transform == "normalised" else found


def regression(centre):
    return lambda scene: definiteness(kernel_of(scene), scene.points[:, :1], centre)


RULES = {
    "svr": svr,
    "epsilon-shift": svr,
    "kernel-pca": kernel_pca,
    "kernel-workshop": workshop,
    "kernel-svr": regression(centre=True),
    "gaussian-process": regression(centre=False),
    "function-space": regression(centre=False),
}
