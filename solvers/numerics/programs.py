"""Compiling a cvxpy problem, solving it with Clarabel, and reading its values."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, NamedTuple, ParamSpec, TypeVar

import cvxpy as cp
import numpy as np

from geometry.arrays import Array
from solvers import tolerances
from solvers.numerics.affine_data import AffineData

Arguments = ParamSpec("Arguments")
Model = TypeVar("Model")

# Beyond this many numbers, compiling with the data left open costs more than it saves.
MOST_PARAMETERS = 700
_MOST_COMPILED = 128
_ALWAYS = {"accept_unknown": True, "max_threads": 1}


def compiled_once(
    build: Callable[Arguments, Model], most_parameters: int = MOST_PARAMETERS
) -> Callable[Arguments, Model]:
    """Decorates a function that builds a cvxpy problem, so that a drag only gives it new data.

    That halves a frame. Give the arguments by position. `build` gets floats and arrays of floats
    as cvxpy parameters, so it must not multiply two of them together. Anything else, such as the
    labels, stays a constant. The thread's next call reuses the problem: read its values first.
    """

    @wraps(build)
    def with_data(*arguments: Arguments.args, **options: Arguments.kwargs) -> Model:
        data = [np.asarray(argument) for argument in arguments if _is_data(argument)]
        too_large = sum(array.size for array in data) > most_parameters
        if options or too_large or not all(np.isfinite(array).all() for array in data):
            return build(*arguments, **options)
        keys = tuple(map(_key, arguments))
        model, parameters = _compiled(threading.get_ident(), build, keys)
        for parameter, array in zip(parameters, data, strict=True):
            parameter.save_value(array)  # Its shape and sign are known to fit.
        return model

    return with_data


class _Parameter(NamedTuple):
    shape: tuple[int, ...]
    nonneg: bool
    """cvxpy must know that a penalty is not negative, to see that the problem is convex."""


class _IntegerVector(NamedTuple):
    entries: tuple[int, ...]


def _is_data(argument: object) -> bool:
    return isinstance(argument, float | np.ndarray) and np.asarray(argument).dtype.kind == "f"


def _key(argument: Any) -> Hashable:
    """What must be the same about an argument for a compiled problem to serve again."""
    if _is_data(argument):
        return _Parameter(np.shape(argument), np.ndim(argument) < 2 and bool(np.all(argument >= 0)))
    if isinstance(argument, np.ndarray):
        return _IntegerVector(tuple(argument.tolist()))
    return argument


@lru_cache(maxsize=_MOST_COMPILED)
def _compiled(
    thread: int, build: Callable[..., Any], keys: tuple[Hashable, ...]
) -> tuple[Any, list[cp.Parameter]]:
    """Each thread has its own copy. The answers of a shared one would silently mix."""
    arguments = [_argument(key) for key in keys]
    parameters = [argument for argument in arguments if isinstance(argument, cp.Parameter)]
    return build(*arguments), parameters


def _argument(key: Hashable) -> object:
    if isinstance(key, _Parameter):
        return cp.Parameter(key.shape, nonneg=key.nonneg)
    return np.array(key.entries) if isinstance(key, _IntegerVector) else key


def run(
    problem: cp.Problem,
    tolerance: float = tolerances.SOLVER_TIGHT,
    *,
    size: float = 1.0,
    ridge: float = tolerances.SOLVER_RIDGE,
    refined: bool = True,
) -> bool:
    """Solve with Clarabel. True if there are values to check, which is not yet an answer.

    Clarabel is given the objective divided by its expected `size`, and so the multipliers come
    back divided by that too.
    """
    options = dict.fromkeys(("tol_gap_abs", "tol_gap_rel", "tol_feas"), tolerance)
    options |= {**_ALWAYS, "iterative_refinement_enable": refined}
    options["static_regularization_constant"] = ridge
    # These are the steps of `problem.solve`, less its warnings: the certificate is the judge.
    if problem.parameters() and (compiled := _with_open_data(problem)):
        affine, chain, inverse = compiled
        data = affine.now()
    else:
        data, chain, inverse = problem.get_problem_data(cp.CLARABEL, solver_opts=options)
    if size != 1:
        objective = data.keys() & {cp.settings.P, cp.settings.C}
        data = data | {term: data[term] / size for term in objective}
    solution = chain.invert(chain.solve_via_data(problem, data, solver_opts=options), inverse)
    if solution.status not in cp.settings.SOLUTION_PRESENT:
        return False
    problem.unpack(solution)
    return all(v.value is not None and np.isfinite(v.value).all() for v in problem.variables())


@lru_cache(maxsize=_MOST_COMPILED)
def _with_open_data(problem: cp.Problem) -> tuple[AffineData, Any, Any] | None:
    """As `get_problem_data`, for any values of the parameters. None if it is not affine in them."""
    data, chain, inverse = problem.get_problem_data(cp.CLARABEL, solver_opts=_ALWAYS)
    left_open = set(data[cp.settings.PARAM_PROB].id_to_param)
    if left_open != {parameter.id for parameter in problem.parameters()}:
        return None
    return AffineData(data), chain, inverse


def value(expression: cp.Expression) -> Array:
    return np.asarray(expression.value, dtype=float)


def multipliers(constraint: cp.Constraint) -> Array:
    return np.asarray(constraint.dual_value, dtype=float)
