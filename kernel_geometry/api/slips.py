"""The usual slips in writing an SVM. Each is named only if it is really there."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from figures.text import number
from kernel_geometry.api.candidates import Given
from solvers.kkt import ABOVE_C, NEGATIVE, Candidate, Svm

_SIGNED = "These are the products αᵢyᵢ, as in scikit-learn's dual_coef_. Give αᵢ itself."
_B_SIGN = "b has the other sign. Here f(x) = w·x + b, and some books write w·x − b."
_ALL_ZERO = "Every α is 0, so w = 0 and there is no boundary."
_SWAPPED = "The classes are swapped. Class +1 is the label that sorts last."


def slips(svm: Svm, given: Given, tolerance: float) -> dict[str, str]:
    candidate = given.candidate
    if candidate.alpha is not None and not candidate.alpha.any():
        return {"alpha-zero": _ALL_ZERO}
    if not svm.has_bias and abs(candidate.b) > tolerance:
        return {"b": "A boundary through the origin has b = 0."}
    if (alpha := candidate.alpha) is not None and (alpha < 0).any():
        if (alpha <= 0).all():
            return {"alpha-negative": "Every α has the other sign. Give −α."}
        one_sign = len(set(np.sign(alpha * svm.labels)) - {0}) == 1
        if one_sign and not svm.imbalance(svm.from_alpha(np.abs(alpha)), tolerance):
            return {"alpha-times-y": _SIGNED}
    return dict(_of_alpha(svm, candidate, tolerance)) | _mended(svm, given, tolerance)


def _of_alpha(svm: Svm, given: Candidate, tolerance: float) -> Iterator[tuple[str, str]]:
    broken = svm.violations(given, tolerance)
    if total := svm.imbalance(given, tolerance):
        yield "alpha-sum", f"Σαᵢyᵢ is {number(total)}, and must be 0."
    if ABOVE_C in broken:
        yield "alpha-above-C", "Some α is above C. Each must lie between 0 and C."
    if NEGATIVE in broken:
        yield "alpha-negative", "Some α is negative. Each must be at least 0."


def _mended(svm: Svm, given: Given, tolerance: float) -> dict[str, str]:
    """The fewest changes of sign and scale that make the answer optimal."""
    weights, b, alpha, _ = given.candidate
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
