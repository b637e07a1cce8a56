"""A scene's SVM, and a user's answer to it: w and b, α, or a scikit-learn model."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from figures.view import View
from geometry.arrays import Array
from geometry.kernels import Linear
from kernel_geometry.api.arrays import numbers, sign_of_classes
from scenes.errors import InputError
from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from solvers.kkt import Candidate, Svm
from teaching.penalty import class_weights

_LESSONS = ("max-margin", "soft-margin", "kernel-svm")
_STANDARD = {"norm": "squared", "slack": "linear", "held_out": False, "form": "canonical"}


class Given(NamedTuple):
    candidate: Candidate
    f: Callable[[Array], Array]
    has_b: bool = True
    """Whether the b is the user's."""


def svm_of(scene: Scene, view: View) -> Svm:
    if scene.lesson not in _LESSONS:
        raise InputError(f"compare checks an SVM classifier. Solve one of: {', '.join(_LESSONS)}.")
    for name, standard in _STANDARD.items():
        if scene.settings.get(name, standard) != standard:
            raise InputError(f"compare checks the standard SVM. Solve with {name}={standard!r}.")
    if "withheld" in view.values:
        raise InputError(f"There is no α to compare with. {view.values['withheld']}")
    kernel = kernel_of(scene) if "kernel" in scene.settings else None
    C = view.values.get("C")
    return Svm(
        scene.points,
        scene.labels,
        None if isinstance(kernel, Linear) else kernel,
        C * class_weights(scene, scene.labels) if C else np.full(len(scene.labels), np.inf),
        not scene.settings.get("through_origin"),
        view.values["alpha"],
    )


def read_answer(svm: Svm, given: Mapping[str, Any]) -> Given:
    w, b, alpha, model = (given[name] for name in ("w", "b", "alpha", "model"))
    if sum(part is not None for part in (w, alpha, model)) != 1 or not (b is None or model is None):
        raise InputError("Give one answer at a time: w=… with b=…, or alpha=…, or model=….")
    if model is not None:
        return read_model(svm, model)
    b = None if b is None else float(_vector(b, "b", 1)[0])
    if alpha is not None:
        candidate = svm.from_alpha(_vector(alpha, "alpha", len(svm.points)), b)
    elif svm.kernel:
        raise InputError("With this kernel, w lies in feature space. Give alpha=… in its place.")
    elif b is None and svm.has_bias:
        raise InputError("Give b=… too, for f(x) = w·x + b.")
    else:
        candidate = Candidate(_vector(w, "w", 2), b or 0.0)
    return Given(candidate, lambda at: svm.f(candidate, at), b is not None)


def _vector(given: Any, name: str, length: int) -> Array:
    entries = np.asarray(given, dtype=object).ravel()
    if pd.isna(entries).any():
        raise InputError(f"{name} holds NaN. Look for a division by 0, or a mean of no points.")
    values = numbers(entries, name, 1)[:, 0]
    if len(values) != length:
        remedy = " Give one for each point, zeros included." if name == "alpha" else ""
        raise InputError(f"{name} has {len(values):,} entries, and needs {length:,}.{remedy}")
    return values


def read_model(svm: Svm, model: Any) -> Given:
    two_classes = len(getattr(model, "classes_", ())) == 2
    if not (two_classes and (hasattr(model, "support_") or hasattr(model, "coef_"))):
        raise InputError(
            "The model must be a fitted SVC, NuSVC or linear classifier of two classes. "
            "Of a pipeline or a search, give the SVC inside, and solve the points that it saw."
        )
    sign = sign_of_classes(model.classes_)
    if hasattr(model, "support_"):
        candidate = _from_support(svm, model, sign)
    else:
        candidate = read_answer(
            svm,
            {"w": sign * model.coef_, "b": sign * model.intercept_, "alpha": None, "model": None},
        ).candidate
    if getattr(model, "kernel", None) == "precomputed":
        return Given(candidate, lambda at: svm.f(candidate, at))
    names = getattr(model, "feature_names_in_", None)

    def f(at: Array) -> Array:
        points = at if names is None else pd.DataFrame(at, columns=names)
        return sign * model.decision_function(points)

    return Given(candidate._replace(decision=f(svm.points)), f)


def has_another_kernel(svm: Svm, given: Given, tolerance: float) -> bool:
    """Whether its f is not what its α give with this kernel, at the points or between them."""
    probes = np.vstack([svm.points, (svm.points + np.roll(svm.points, 1, axis=0)) / 2])
    own, expected = given.f(probes), svm.f(given.candidate, probes)
    # At a small C, f hardly varies, and a small difference changes many classes.
    size = min(1.0, max(np.ptp(own), np.ptp(expected)))
    rounding = 1e-13 * svm.size_of_terms(given.candidate, probes)
    return bool((np.abs(own - expected) > tolerance * size + rounding).any())


def _from_support(svm: Svm, model: Any, sign: int) -> Candidate:
    rows, vectors = model.support_, model.support_vectors_
    signed = sign * _dense(model.dual_coef_)[0]
    same = model.shape_fit_[0] == len(svm.points) and (
        not vectors.size or np.allclose(_dense(vectors), svm.points[rows], 1e-6, 0)
    )
    if not same or (signed * svm.labels[rows] < 0).any():
        raise InputError(
            "The model was fitted on other points or labels. Fit it on the result's `points` and "
            "`labels`, in their order, with no scaling and no sample weight of 0."
        )
    alpha = np.zeros(len(svm.points))
    alpha[rows] = np.abs(signed)
    return svm.from_alpha(alpha, sign * float(model.intercept_[0]))


def _dense(matrix: Any) -> Array:
    return matrix.toarray() if hasattr(matrix, "toarray") else matrix
