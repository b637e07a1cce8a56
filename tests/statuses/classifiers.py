"""The statuses of the lessons that separate classes."""

import numpy as np
from scipy.optimize import linprog

from geometry.formulas import read_features
from geometry.kernels import Decaying, Linear, Polynomial
from scenes.kernel_setting import kernel_of

SOLVED, REPAIRED = {"solved"}, {"repaired"}


def rounded_out(features):
    """An affine image of the points with no long or short direction. Hulls meet there as here."""
    x = features - features[0]
    x = x / np.where(np.ptp(x, axis=0) > 0, np.ptp(x, axis=0), 1)
    axes, sizes, _ = np.linalg.svd(x - x.mean(axis=0), full_matrices=False)
    return axes[:, sizes > 1e-12]


def hulls_meet(features, y, mu=1.0):
    """Whether weights of at most μ, or each point's own μ, average each class to one point."""
    equations = np.vstack([(y[:, None] * rounded_out(features)).T, y > 0, y < 0])
    sides = np.append(np.zeros(len(equations) - 2), [1, 1])
    bounds = np.column_stack([0 * y, mu + 0.0 * y])
    return linprog(0 * y, A_eq=equations, b_eq=sides, bounds=bounds).success


def smaller_class(y):
    return min(np.sum(y > 0), np.sum(y < 0))


def class_weights(y, settings):
    """Each point's, and the lighter class's sum."""
    weights = np.where(y > 0, settings.get("positive_weight", 1), 1.0)
    return weights, min(weights[y > 0].sum(), weights[y < 0].sum())


def margin(features, y, settings):
    """Under the squared norm, w = 0 exactly if even the least reduced hulls meet."""
    weights, lighter = class_weights(y, settings)
    if settings.get("nu"):
        mass = settings["nu"] * weights.sum() / 2
        if mass > lighter * (1 + 1e-9):
            return {"empty"}
        return {"flat"} if hulls_meet(features, y, weights / min(mass, lighter)) else SOLVED
    if settings.get("C") is None:
        return {"overlap"} if hulls_meet(features, y) else SOLVED
    return {"flat"} if hulls_meet(features, y, weights / lighter) else SOLVED


def max_margin(scene):
    x, y = scene.points, scene.labels
    if scene.settings["through_origin"]:
        x, y = np.vstack([y[:, None] * x, 0 * x[0]]), np.append(np.ones_like(y), -1)
    return margin(x, y, {})


def closest_points(scene):
    mu = scene.settings["mu"]
    if mu * smaller_class(scene.labels) < 1 - 1e-9:
        return {"empty"}
    return {"overlap"} if hulls_meet(scene.points, scene.labels, mu) else SOLVED


def soft_margin(scene):
    """w = 0 if the least pull Σαᵢyᵢxᵢ that goes with it is a subgradient of the norm's term."""
    x, y, C = scene.points - scene.points[0], scene.labels, scene.settings["C"]
    size, plain = np.abs(x).max(), scene.settings["norm"] == "plain"
    weights, lighter = class_weights(y, scene.settings)
    if scene.settings["nu"]:
        return margin(x, y, scene.settings)
    if scene.settings["slack"] == "squared":
        pull = np.linalg.norm(2 * weights * (y - np.average(y, weights=weights)) @ x)
        if pull <= 1e-12 * size:
            return {"flat"}
    elif margin(x, y, scene.settings) == {"flat"}:
        return {"flat"}
    else:
        # The distance between the least reduced hulls is their widest gap in any direction.
        angles = np.linspace(0, 2 * np.pi, 3600)
        directions = [[1, -1]] if scene.on_a_line else [np.cos(angles), np.sin(angles)]
        scores = y[:, None] * x @ directions
        pull = sum(
            np.diff(np.minimum(np.cumsum(weights[y == k]), lighter), prepend=0)
            @ np.sort(scores[y == k], axis=0)
            for k in (1, -1)
        ).max()
        if plain and -1e-9 < 1 - C * pull < 1e-3 * C * size * weights.sum():
            return {"flat", "solved"}
    return {"flat"} if plain and C * pull <= 1 + 1e-9 else SOLVED


def lift(scene):
    settings, y = scene.settings, scene.labels
    # Moving the points changes none of these spaces of functions but the quadratic one.
    x = scene.points - scene.points[0]
    if settings["map"] == "formula":
        return margin(
            read_features(settings["formula"], scene.dimension)(scene.points), y, settings
        )
    if settings["map"] == "quadratic":
        return margin(monomials(scene.points, [2]), y, settings)
    if settings["map"] != "bump":
        height = x[:, 0] * x[:, -1] if settings["map"] == "product" else np.sum(x**2, axis=1)
        return margin(np.column_stack([x, height]), y, settings)
    centre = settings["centre"][: scene.dimension]
    height = np.exp(-settings["gamma"] * np.sum((scene.points - centre) ** 2, axis=1))
    found = margin(np.column_stack([x, height]), y, settings)
    # A programme in floating point cannot see the heights far below the highest.
    return found | SOLVED if height.min() < 1e-6 * height.max() else found


def monomials(points, orders):
    x = points / (np.abs(points).max() or 1)
    if x.shape[1] == 1:
        return x ** np.array(orders)
    u, v = x.T
    return np.column_stack([u**i * v ** (order - i) for order in orders for i in range(order + 1)])


def definiteness(kernel, points, centre):
    """ "solved" if the Gram matrix is positive semidefinite, and "repaired" if it is not."""
    if kernel.always_psd:
        return SOLVED
    gram, centring = kernel(points), np.eye(len(points)) - centre / len(points)
    least = np.linalg.eigvalsh(centring @ gram @ centring)[0]
    return (
        REPAIRED
        if least < -1e-10 * max(kernel.magnitude(points), np.abs(gram).max())
        else SOLVED | REPAIRED
    )


def kernel_svm(scene):
    kernel, settings = kernel_of(scene), scene.settings
    kept = np.ones(len(scene.labels), dtype=bool)
    for label in (1, -1) if scene.settings.get("held_out") else ():
        kept[np.flatnonzero(scene.labels == label)[2::3]] = False
    x, y = scene.points[kept], scene.labels[kept]
    # One feature for each place parts all that any kernel can.
    by_place = margin((x[:, None] == np.unique(x, axis=0)).all(axis=2) * 1.0, y, settings)
    if by_place in ({"overlap"}, {"empty"}):
        return by_place
    if isinstance(kernel, Decaying):
        # Under ν, hulls that are apart by no more than rounding count as meeting.
        blurred = settings.get("nu") and np.linalg.eigvalsh(kernel(np.unique(x, axis=0)))[0] < 1e-10
        return by_place | ({"flat"} if blurred else set())
    if isinstance(kernel, Linear):
        return margin(x, y, settings)
    if isinstance(kernel, Polynomial) and kernel.c >= 0:
        x, orders = (x - x[0], range(kernel.degree + 1)) if kernel.c else (x, [kernel.degree])
        return margin(monomials(x, orders), y, settings)
    found = definiteness(kernel, x, centre=True)
    if settings.get("nu"):
        return found | {"flat"}
    hard = settings["C"] is None
    return found | ({"overlap"} if hard else {"flat"} if "solved" in found else set())


def model_selection(scene):
    enough = np.unique(scene.labels, return_counts=True)[1].min() >= 4
    return {"solved", "flat"} if enough else {"incomplete"}


RULES = {
    "max-margin": max_margin,
    "closest-points": closest_points,
    "soft-margin": soft_margin,
    "lift": lift,
    "kernel-svm": kernel_svm,
    "algorithms": kernel_svm,
    "model-selection": model_selection,
}
