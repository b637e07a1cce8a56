"""Why a scikit-learn model is not the optimum. A cause is named only once it is established."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from figures.text import number
from geometry.kernels import RBF, Polynomial, Sigmoid
from kernel_geometry.api.arrays import sign_of_classes
from kernel_geometry.api.candidates import Given, has_another_kernel, read_model
from solvers.checking.svm import Svm

_TIGHT_TOL = 1e-9
# LIBSVM may never reach that at a large C.
_MOST_ITERATIONS = 1_000_000
_SAMPLE_WEIGHTS = "The model was fitted with sample weights, which give each point a C of its own."


def model_slips(svm: Svm, given: Given, model: Any, tolerance: float) -> dict[str, str]:
    if given.candidate.alpha is None:
        return {
            "model-loss": f"{type(model).__name__} is no SVC: it may use another loss, "
            'penalise b, or stop early. SVC(kernel="linear") solves this problem.'
        }
    if found := dict(_other_settings(svm, given, model, tolerance)):
        return found
    if not svm.has_bias:
        return {"b": "A boundary through the origin has b = 0, and this model fits a b."}
    return _found_by_fitting_again(svm, given, model, tolerance)


def _other_settings(
    svm: Svm, given: Given, model: Any, tolerance: float
) -> Iterator[tuple[str, str]]:
    assert given.candidate.alpha is not None
    if has_another_kernel(svm, given, tolerance):
        yield "model-kernel", f"The model has another kernel. {_kernel_remedy(svm, model)}"
    if type(model).__name__ == "NuSVC":
        if abs(model.nu - svm.best_alpha.sum() / svm.C.sum()) > 1e-4:
            yield "model-nu", f"The model has another ν. Solve a soft margin with nu={model.nu:g}."
    elif svm.hard and svm.best_alpha.max() > model.C:
        least = number(svm.best_alpha.max())
        yield "model-C", f"A hard margin needs C above {least}, and the model has {model.C:g}."
    elif not svm.hard and not np.allclose(
        model.C * model.class_weight_[:: sign_of_classes(model.classes_)],
        _by_class(svm),
        tolerance,
        0,
    ):
        own_C = " and ".join(map(number, dict.fromkeys(_by_class(svm))))
        yield "model-C", f"The model has another C, or other class weights. Here C is {own_C}."


def _by_class(svm: Svm) -> list[float]:
    return [float(svm.C[svm.labels == label][0]) for label in (-1, 1)]


def _kernel_remedy(svm: Svm, model: Any) -> str:
    wanted = _kernel_arguments(svm)
    if not wanted:
        assert svm.kernel
        return f"This one, {svm.kernel.document()}, has no name in scikit-learn."
    # Those of another kind of kernel mean something else.
    names = list(wanted) if model.kernel == wanted["kernel"] else ["kernel"]
    has = {name: getattr(model, name) for name in names if getattr(model, name) != wanted[name]}
    return f"It has {_as_keywords(has)}, and this one is {_as_keywords(wanted)}."


def _kernel_arguments(svm: Svm) -> dict[str, Any]:
    match svm.kernel:
        case None:
            return {"kernel": "linear"}
        case RBF(gamma=gamma):
            return {"kernel": "rbf", "gamma": gamma}
        case Polynomial(degree=degree, c=c):
            return {"kernel": "poly", "degree": degree, "gamma": 1, "coef0": c}
        case Sigmoid(a=a, c=c):
            return {"kernel": "sigmoid", "gamma": a, "coef0": c}
    return {}


def _as_keywords(arguments: dict[str, Any]) -> str:
    def written(value: Any) -> str:
        if callable(value):
            return "a function"
        return f'"{value}"' if isinstance(value, str) else f"{value:g}"

    return ", ".join(f"{name}={written(value)}" for name, value in arguments.items())


def _found_by_fitting_again(svm: Svm, given: Given, model: Any, tolerance: float) -> dict[str, str]:
    """A model does not keep its sample weights. But without any, LIBSVM would repeat itself."""
    if model.kernel == "precomputed":
        return {}
    # As many iterations as it took, so that this lasts no longer than the user's own fit.
    repeated = _fitted_again(svm, model, max_iter=max(1, int(model.n_iter_[0])))
    tight = _fitted_again(svm, model, tol=_TIGHT_TOL, max_iter=_MOST_ITERATIONS)
    can_be_optimal = svm.is_optimal(tight.candidate, tolerance)
    if not np.allclose(repeated.candidate.weights, given.candidate.weights, atol=0):
        return {"model-weights": _SAMPLE_WEIGHTS} if can_be_optimal else {}
    if can_be_optimal:
        limit = ", max_iter=-1" if model.max_iter != -1 else ""
        return {
            "model-tol": f"The model stopped early. With tol={_TIGHT_TOL:g}{limit} it is optimal."
        }
    return {}


def _fitted_again(svm: Svm, model: Any, **changes: Any) -> Given:
    from sklearn.base import clone

    labels = model.classes_[(sign_of_classes(model.classes_) * svm.labels > 0).astype(int)]
    with warnings.catch_warnings(action="ignore"):
        copy = clone(model).set_params(verbose=False, **changes).fit(svm.points, labels)
    return read_model(svm, copy)
