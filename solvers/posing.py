"""Small problems are compiled once and then only given new data, which halves a drag's frame."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeAlias, TypeVar

import cvxpy as cp
import numpy as np
from numpy.typing import ArrayLike, NDArray

Data: TypeAlias = NDArray[Any] | cp.Parameter
Model = TypeVar("Model")

# Beyond this many numbers, compiling with the data left open costs more than it saves.
MOST_PARAMETERS = 700


def posed(
    build: Callable[..., Model], *data: ArrayLike, most: int = MOST_PARAMETERS, **options: Hashable
) -> Model:
    """`build(*data, **options)`, whose values must be read before it is posed again.

    Each thread has its own copy of a problem.
    """
    arrays = [np.asarray(entry, dtype=float) for entry in data]
    if sum(a.size for a in arrays) > most or not all(np.isfinite(a).all() for a in arrays):
        return build(*arrays, **options)
    # cvxpy must know that a penalty is not negative, to see that the problem is convex.
    shapes = tuple((a.shape, a.ndim < 2 and bool((a >= 0).all())) for a in arrays)
    model, parameters = _compiled(threading.get_ident(), build, shapes, **options)
    for parameter, array in zip(parameters, arrays, strict=True):
        parameter.save_value(array)  # Its shape and sign are known to fit.
    return model


@lru_cache(maxsize=64)
def _compiled(
    thread: int,
    build: Callable[..., Any],
    shapes: tuple[tuple[tuple[int, ...], bool], ...],
    **options: Hashable,
) -> tuple[Any, list[cp.Parameter]]:
    parameters = [cp.Parameter(shape, nonneg=nonneg) for shape, nonneg in shapes]
    return build(*parameters, **options), parameters
