"""The usual slips in writing an SVM. Each is named only if it is really there."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np

from api.candidates import Given
from figures.text import number
from solvers.kkt import ABOVE_C, NEGATIVE, Candidate, Svm

_SIGNED = "These are the products αᵢyᵢ, as in scikit-learn's dual_coef_. Give αᵢ itself."
_B_SIGN = "b has the other sign. Here f(x) = w·x + b, and some books write w·x − b."
_STOPPED = (
    "The model has this kernel and C. Unless it had sample weights, it stopped short: lower its "
    "tol. At a large C, LIBSVM's single precision can also be the cause."
)
_SWAPPED = "The classes are swapped. Class +1 is the label that sorts last."


def slips(svm: Svm, given: Given, model: Any, tolerance: float) -> dict[str, str]:
    candidate = given.candidate
    if model is not None and (found := dict(_of_model(svm, given, model, tolerance))):
        return found
    if not svm.has_bias and abs(candidate.b) > tolerance:
        return {"b": "A boundary through the origin has b = 0."}
    if (alpha := candidate.alpha) is not None and (alpha < 0).any():
        if (alpha <= 0).all():
            return {"alpha-negative": "Every α has the other sign. Give −α."}
        one_sign = len(set(np.sign(alpha * svm.labels)) - {0}) == 1
        if one_sign and not svm.imbalance(svm.from_alpha(np.abs(alpha)), tolerance):
            return {"alpha-times-y": _SIGNED}
    if found := dict(_of_alpha(svm, candidate, tolerance)) | _mended(svm, given, tolerance):
        return found
    return {"model-tol": _STOPPED} if model is not None and _may_have_stopped(svm, model) else {}


def _may_have_stopped(svm: Svm, model: Any) -> bool:
    """Of a precomputed kernel nothing is known, and no model of scikit-learn's does without b."""
    return svm.has_bias and model.kernel != "precomputed"


def _of_alpha(svm: Svm, given: Candidate, tolerance: float) -> Iterator[tuple[str, str]]:
    broken = svm.violations(given, tolerance)
    if total := svm.imbalance(given, tolerance):
        remedy = "A step that moves one α must move another to make up for it."
        yield "alpha-sum", f"Σαᵢyᵢ is {number(total)}, and must be 0. {remedy}"
    if ABOVE_C in broken:
        yield "alpha-above-C", "Some α is above C. Shorten each step so that no α passes C."
    if NEGATIVE in broken:
        yield "alpha-negative", "Some α is negative. Shorten each step so that no α passes 0."


def _mended(svm: Svm, given: Given, tolerance: float) -> dict[str, str]:
    """The fewest changes of sign and scale that make the answer optimal."""
    weights, b, alpha = given.candidate
    ratio = svm.norm(weights) / svm.norm(svm.best_weights) or 1
    scaled = (
        "The boundary is right, but f is not scaled to margins of ±1. "
        f"Divide {'w' if alpha is None else 'α'} and b by {number(ratio)}."
    )
    names = {"b-sign": _B_SIGN, "classes-swapped": _SWAPPED, "scale": scaled}
    for made in sorted(product((False, True), repeat=len(names)), key=sum):
        flipped, swapped, rescaled = made
        if swapped and alpha is not None:
            continue  # α is the same either way.
        factor = (-1 if swapped else 1) / (ratio if rescaled else 1)
        own_b = factor * (-b if flipped else b) if given.has_b else None
        if alpha is None:
            mended = Candidate(factor * weights, own_b or 0.0)
        else:
            mended = svm.from_alpha(factor * alpha, own_b)
        if svm.is_optimal(mended, tolerance):
            return {name: names[name] for name, used in zip(names, made, strict=True) if used}
    if given.has_b and svm.distance(given.candidate) <= tolerance:
        best = svm.from_alpha(svm.best_alpha).b
        if svm.is_optimal(given.candidate._replace(b=best), tolerance):
            return {"b": f"w is right, but b is off by {number(b - best)}."}
    return {}


def _of_model(svm: Svm, given: Given, model: Any, tolerance: float) -> Iterator[tuple[str, str]]:
    """Ways in which it solves another problem."""
    if given.candidate.alpha is None:
        yield (
            "model-loss",
            f"{type(model).__name__} solves another problem: it may use another loss, or "
            'penalise b. SVC(kernel="linear") solves this one.',
        )
        return
    if np.abs(given.f(svm.points) - svm.f(given.candidate, svm.points)).max() > tolerance:
        own = svm.kernel.document() if svm.kernel else {"name": "linear"}
        yield (
            "model-kernel",
            f"The model has another kernel than this one, {own}. "
            'By default scikit-learn uses rbf, with gamma="scale".',
        )
    if type(model).__name__ == "NuSVC":
        if abs(model.nu - svm.best_alpha.sum() / svm.C.sum()) > 1e-4:
            yield "model-nu", f"The model has another ν. Solve with nu={model.nu:g}."
    elif svm.hard and given.candidate.alpha.max() >= model.C:
        least = number(svm.best_alpha.max())
        yield "model-C", f"A hard margin needs C above {least}, and the model has {model.C:g}."
    elif not svm.hard and not np.allclose(model.C * model.class_weight_, _by_class(svm)):
        own_C = " and ".join(map(number, dict.fromkeys(_by_class(svm))))
        yield "model-C", f"The model has another C, or other class weights. Here C is {own_C}."


def _by_class(svm: Svm) -> list[float]:
    return [float(svm.C[svm.labels == label][0]) for label in (-1, 1)]
