"""An exercise's answers from LIBSVM and SciPy. It shares no code with the solvers."""

import re

import numpy as np
from pytest import approx
from scipy.optimize import minimize
from sklearn.svm import SVC, SVR

from figures.text import plain
from teaching.exercises.records import Choice, Line, Numbers, Rows

HARD = 1e5
NEAR = 2e-3


def solved(scene):
    """The fields of `exact`, with `f` and the `support` rows."""
    settings, points = scene.settings, scene.points
    if scene.lesson == "closest-points":
        return _hulls(points, scene.labels, settings["mu"])
    if scene.lesson == "epsilon-shift" or settings.get("method") == "shift":
        return _shift(points, settings["epsilon"], settings["mu"])
    if scene.lesson == "svr":
        C = settings["C"] if settings["method"] == "soft" else HARD
        return _tube(points, settings["epsilon"], C)
    return _margin(scene)


def _margin(scene):
    def images(x):
        return np.hstack([x, (x**2).sum(axis=1, keepdims=True)]) if scene.lesson == "lift" else x

    def kernel(x, z):
        given = scene.settings.get("kernel", {"c": 0, "degree": 1})
        return (images(x) @ images(z).T + given["c"]) ** given["degree"]

    x, weights = scene.points, {1: scene.settings.get("positive_weight", 1)}
    model = SVC(C=scene.settings.get("C") or HARD, kernel=kernel, tol=1e-9, class_weight=weights)
    model.fit(x, scene.labels)
    g = np.zeros(len(x))
    g[model.support_] = model.dual_coef_[0]
    return {
        "w": g @ images(x),
        "b": model.intercept_[0],
        "alpha": np.abs(g),
        "width": 2 / np.sqrt(g @ kernel(x, x) @ g),
        "f": model.decision_function,
        "kernel": kernel,
        "support": _used(g),
    }


def _tube(points, epsilon, C):
    model = SVR(kernel="linear", C=C, epsilon=epsilon, tol=1e-9).fit(points[:, :1], points[:, 1])
    beta = np.zeros(len(points))
    beta[model.support_] = model.dual_coef_[0]
    line = {"slope": model.coef_[0, 0], "intercept": model.intercept_[0]}
    return line | {"beta": beta, "f": model.predict, "support": _used(beta)}


def _hulls(points, labels, mu):
    signed, members = points * labels[:, None], 1.0 * np.array([labels > 0, labels < 0])
    weights = minimize(
        lambda u: np.sum((u @ signed) ** 2),
        (members / members.sum(axis=1, keepdims=True)).sum(axis=0),
        jac=lambda u: 2 * signed @ (u @ signed),
        bounds=[(0, mu)] * len(points),
        constraints={"type": "eq", "fun": lambda u: members @ u - 1, "jac": lambda u: members},
        method="SLSQP",
        options={"ftol": 1e-14, "maxiter": 500},
    ).x
    c, d = (members * weights) @ points
    return {
        "positive_point": c,
        "negative_point": d,
        "weights": weights,
        "distance": np.linalg.norm(c - d),
        "f": lambda z: (z - (c + d) / 2) @ (c - d),
        "support": _used(weights),
    }


def _shift(points, epsilon, mu):
    copies = np.vstack([points + [0, epsilon], points - [0, epsilon]])
    hulls = _hulls(copies, np.repeat([1, -1], len(points)), mu)
    c, d = hulls["positive_point"], hulls["negative_point"]
    slope = -(c - d)[0] / (c - d)[1]
    intercept = (c + d) @ [-slope, 1] / 2
    return hulls | {
        "slope": slope,
        "intercept": intercept,
        "f": lambda x: slope * x[:, 0] + intercept,
        "support": tuple(sorted({row % len(points) for row in hulls["support"]})),
    }


def _used(multipliers):
    return tuple(np.flatnonzero(np.abs(multipliers) > 1e-5).tolist())


def check(exercise):
    """Every question. What it speaks of is read from its text, as a student would."""
    scene, own = exercise.scene, solved(exercise.scene)
    for question in exercise.questions:
        text = plain(question.text).replace("−", "-")
        match question.subject, question.answer:
            case "support", Rows(rows):
                assert rows == own["support"]
            case "line", Line(normal, offset):
                _check_line(scene, own, np.array(normal, float), float(offset))
            case "kernel", Numbers(blanks):
                for label, value in blanks["kernel"]:
                    x, z = (scene.points[[int(n) - 1]] for n in re.findall(r"\d+", label))
                    assert float(value) == approx(own["kernel"](x, z).item())
            case "new-point", Numbers(blanks):
                assert float(blanks["prediction"][0].value) == _near(own["f"](_place(text))[0])
            case "new-point", Choice(options, right):
                f = own["f"](_place(text))[0]
                assert abs(f) > NEAR
                assert options[right] == ("class +1" if f > 0 else "class −1")
                assert _place(text)[0].tolist() not in scene.points.tolist()
            case "removal", Choice(options, right):
                stays = _stays(scene, own, int(re.match(r"P_\(?(\d+)", text)[1]) - 1)
                assert options[right] == ("It stays the same." if stays else "It changes.")
            case _, Numbers(blanks):
                for name, line in blanks.items():
                    assert [float(value) for _, value in line] == _near(np.ravel(own[name]))
            case other:
                raise AssertionError(f"Nothing checks {other}.")


def _near(values):
    return approx(values, abs=NEAR, rel=NEAR)


def _place(text):
    written = re.search(r"[xz] = \(?([-\d, ]+)", text)[1]
    return np.array([written.split(",")], dtype=float)


def _check_line(scene, own, normal, offset):
    foot = -offset * normal / (normal @ normal)
    on_it = foot + np.outer([0, 1], normal[::-1] * [1, -1] / np.linalg.norm(normal))
    if len(scene.labels):
        assert own["f"](on_it) == approx([0, 0], abs=10 * NEAR)
    else:
        assert own["f"](on_it[:, :1]) == _near(on_it[:, 1])


def _stays(scene, own, row):
    labels = np.delete(scene.labels, row) if len(scene.labels) else scene.labels
    after = solved(scene.with_data(np.delete(scene.points, row, axis=0), labels, None, {}))
    if scene.lesson == "closest-points":
        return after["distance"] == _near(own["distance"])
    places = scene.points if len(labels) else scene.points[:, :1]
    return after["f"](places) == _near(own["f"](places))
