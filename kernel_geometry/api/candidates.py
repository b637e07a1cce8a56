"""What `compare` is given: numbers, texts or a scikit-learn model."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sympy import Expr

from figures.text import plain
from geometry.arrays import Array
from geometry.formulas import FormulaError
from kernel_geometry.api.arrays import numbers, sign_of_classes
from scenes.errors import InputError, quoted
from scenes.scene import Scene
from solvers.checking.arithmetic import Numbers
from solvers.checking.records import Claim
from solvers.checking.svm import Candidate, Svm
from solvers.problems import Problem
from teaching.own_answer.reading import multiplier_count, read_claims, typed_numbers, w_length

# The keywords that are other names for a part of an answer.
_PARTS = {
    "slope": "w",
    "intercept": "b",
    "alpha": "multipliers",
    "beta": "multipliers",
    "weights": "multipliers",
}


class Given(NamedTuple):
    """A fitted model."""

    candidate: Candidate
    f: Callable[[Array], Array]

    @property
    def claim(self) -> Claim:
        weights, b, alpha, _ = self.candidate
        if alpha is None:
            return Claim("w", weights, b, f=self.f)
        return Claim("multipliers", b=b, multipliers=alpha, f=self.f)


def claims_of(scene: Scene, problem: Problem, keywords: Mapping[str, Any]) -> list[Claim]:
    counts = {"w": w_length(problem), "b": 1, "multipliers": multiplier_count(problem)}
    given: dict[str, Any] = {}
    for name, value in keywords.items():
        part = _PARTS.get(name, name)
        if part in given:
            raise InputError(f"{name} is another name for what you have given already.")
        if part == "equation" and not isinstance(value, str):
            raise InputError('An equation is a text, such as "x2 = x1 - 1/2".')
        given[part] = value if part == "equation" else _vector(value, name, counts.get(part, 2))
    claims, gaps = read_claims(scene, problem, given)
    if gaps:
        raise InputError(plain(" ".join(gaps)))
    if not claims:
        raise InputError(
            "Give one answer at a time, or several that belong together: w=… with b=…, "
            "equation=…, alpha=…, or model=…."
        )
    return claims


def _vector(given: Any, name: str, count: int | None) -> Numbers:
    """Texts, and Python's and SymPy's fractions, stay exact."""
    if isinstance(given, str):
        return _typed(given, name, count)
    entries = np.asarray(given, dtype=object).ravel().copy()
    if pd.isna(entries).any():
        raise InputError(f"{name} holds NaN. Look for a division by 0, or a mean of no points.")
    is_exact = np.array([isinstance(each, str | Fraction | Expr) for each in entries], dtype=bool)
    values = numbers(np.where(is_exact, 0, entries), name, 1)[:, 0]
    if not is_exact.any():
        return values
    exact = values.astype(object)
    for row in np.flatnonzero(is_exact):
        exact[row], *others = _typed(str(entries[row]), name, 1)
        if others:
            raise InputError(f"In {name}, {quoted(str(entries[row]))} is more than one number.")
    return exact


def _typed(text: str, name: str, count: int | None) -> Numbers:
    try:
        return typed_numbers(text, count)
    except FormulaError as error:
        raise InputError(f"In {name}, {quoted(text)}: {error}") from None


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
        candidate = _from_coefficients(svm, model, sign)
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


def _from_coefficients(svm: Svm, model: Any, sign: int) -> Candidate:
    if svm.kernel:
        raise InputError("With this kernel, w lies in feature space. Give an SVC, or alpha=….")
    w, dimension = sign * _dense(model.coef_).ravel(), svm.points.shape[1]
    if len(w) != dimension:
        raise InputError(f"The model's w has {len(w):,} entries, and needs {dimension}.")
    return Candidate(w, sign * float(np.ravel(model.intercept_)[0]))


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
