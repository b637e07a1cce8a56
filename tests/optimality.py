"""Optimality conditions of the linear classifiers, checked from a view's numbers by NumPy alone."""

import numpy as np

CLOSE = 1e-5


def centred(scene):
    """The points about their mean (or the origin, if the line is tied to it) and their size."""
    x = scene.points
    if not scene.settings.get("through_origin"):
        x = x - x[0]
        x = x - x.mean(axis=0)
    return x, np.linalg.norm(x, axis=1).max()


def rounding(scene):
    """How far apart two places may be that the scene's coordinates cannot tell apart."""
    return 1e-14 * np.abs(scene.points).max()


def margins_of(scene, values):
    """y f(x), once the printed f is known to be w·x + b."""
    w, f = values["w"], values["decision"]
    error = np.abs(scene.points @ w + values["b"] - f).max()
    assert error <= 1e-9 * np.abs(f).max() + np.abs(w).sum() * rounding(scene)
    return scene.labels * f


def assert_hulls_meet(scene, weights, mu=1.0):
    (x, size), y = centred(scene), scene.labels
    classes = [y != 0] if scene.settings.get("through_origin") else [y > 0, y < 0]
    assert weights.min() >= 0 and weights.max() <= mu * (1 + CLOSE) + 1e-9
    assert all(abs(weights[members].sum() - 1) < 1e-7 for members in classes)
    assert np.linalg.norm((weights * y) @ x) <= 1e-7 * size


def assert_hard_margin(scene, view):
    if view.status == "overlap":
        return assert_hulls_meet(scene, view.table["weight $u$"])
    assert view.status == "solved"
    (x, _), y, values = centred(scene), scene.labels, view.values
    margins, alpha, length = margins_of(scene, values), values["alpha"], np.hypot(*values["w"])
    assert margins.min() > 0
    assert abs(values["width"] * length / (2 * margins.min()) - 1) < CLOSE
    if scene.settings["form"] == "any":
        assert margins.min() >= 1 - CLOSE
        return None
    assert abs((margins.min() if scene.settings["form"] == "canonical" else length) - 1) < CLOSE
    # No band is wider than the segment between two mixtures of the classes is long.
    assert alpha.min() >= 0
    if scene.settings["through_origin"]:
        weights = 2 * alpha / alpha.sum()
    else:
        assert abs(alpha @ y) <= 10 * CLOSE * alpha.sum()
        weights = alpha / np.where(y > 0, alpha[y > 0].sum(), alpha[y < 0].sum())
    assert np.linalg.norm((weights * y) @ x) <= values["width"] * (1 + 10 * CLOSE)
    total = length**2 if scene.settings["form"] == "canonical" else 1
    assert abs(alpha.sum() / total - 1) < 10 * CLOSE
    return None


def least_score(scores, mu):
    """The least Σuᵢ·scoreᵢ over weights that sum to 1 and are at most μ."""
    return np.sort(scores) @ np.diff(np.minimum(1, mu * np.arange(len(scores) + 1)))


def assert_closest_points(scene, view):
    (x, size), y, mu, values = centred(scene), scene.labels, scene.settings["mu"], view.values
    smaller = min(np.sum(y > 0), np.sum(y < 0))
    assert (view.status == "empty") == (mu * smaller < 1 - 1e-9)
    if view.status == "empty":
        return None
    weights, touch = values["weights"], values["mu_touch"]
    for label, name in ((1, "positive_point"), (-1, "negative_point")):
        mixture = np.average(scene.points, axis=0, weights=weights * (y == label))
        assert np.linalg.norm(mixture - values[name]) <= 1e-7 * size + rounding(scene)
    if view.status == "overlap":
        assert touch is not None and touch <= mu * (1 + CLOSE)
        return assert_hulls_meet(scene, weights, mu)
    assert view.status == "solved"
    assert touch is None or touch >= mu * (1 - CLOSE)
    assert weights.min() >= 0 and weights.max() <= mu * (1 + CLOSE)
    assert np.allclose([weights[y > 0].sum(), weights[y < 0].sum()], 1)
    assert abs(np.linalg.norm((weights * y) @ x) - values["distance"]) <= 1e-9 * size
    # The hulls are this far apart along one direction, so no segment between them is shorter.
    scores = y * (x @ values["w"]) / np.hypot(*values["w"])
    apart = least_score(scores[y > 0], mu) + least_score(scores[y < 0], mu)
    assert apart > 0
    assert apart >= values["distance"] * (1 - CLOSE) - 2e-9 * size
    return None


def assert_soft_margin(scene, view):
    assert view.status == ("solved" if view.values["w"].any() else "flat")
    (x, _), y, values = centred(scene), scene.labels, view.values
    C, norm, slack = (scene.settings[name] for name in ("C", "norm", "slack"))
    alpha, length = values["alpha"], np.hypot(*values["w"])
    # A large C would magnify the rounding of the points on the margin.
    xi = np.maximum(0, 1 - margins_of(scene, values) - 2e-7)
    loss = xi.sum() if slack == "linear" else xi @ xi
    primal = (length**2 / 2 if norm == "squared" else length) + C * loss
    assert abs(primal / values["objective"] - 1) < CLOSE

    assert alpha.min() >= 0 and (slack == "squared" or alpha.max() <= C * (1 + CLOSE))
    assert abs(alpha @ y) <= 10 * CLOSE * alpha.sum()
    pull = np.linalg.norm((alpha * y) @ x)
    if norm == "plain":
        alpha, pull = alpha / max(1, pull), 0
    dual = alpha.sum() - pull**2 / 2 - (alpha @ alpha / (4 * C) if slack == "squared" else 0)
    assert abs(dual / primal - 1) < 10 * CLOSE


CHECKS = {
    "max-margin": assert_hard_margin,
    "closest-points": assert_closest_points,
    "soft-margin": assert_soft_margin,
}


def assert_optimal(scene, view):
    if len(set(scene.labels.tolist())) < 2:
        assert view.status == "incomplete"
    else:
        CHECKS[scene.lesson](scene, view)
