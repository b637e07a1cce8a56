"""A compiled problem that is given new data answers as cvxpy's own `solve` does."""

import cvxpy as cp
import numpy as np
import pytest

from solvers import capped_band, closest_points, hard_margin, soft_margin, tolerances, tubes
from solvers.numerics.programs import compiled_once, run

LABELS = np.repeat([1, -1], 6)


@compiled_once
def quadratic(Q, p):
    z = cp.Variable(p.shape[0])
    return (cp.Problem(cp.Maximize(p @ z - cp.quad_form(z, Q, assume_PSD=True)), [z >= 0]),)


MODELS = {
    "hard": lambda x, C: hard_margin.primal(x + 5 * LABELS[:, None], LABELS, False),
    "soft": lambda x, C: soft_margin.primal(x, LABELS, C, "squared", "linear"),
    "plain": lambda x, C: soft_margin.primal(x, LABELS, C, "plain", "squared"),
    "tube": lambda x, C: tubes.soft_primal(x[:, :1], x[:, 1], C[0] / 4, C),
    "band": lambda x, C: capped_band.primal(x[:6] + 3, x[6:], C[0]),
    "cap": lambda x, C: closest_points.least_cap(x),
    "quadratic": lambda x, C: quadratic(x @ x.T + np.diag(C), C),
}


def values(problem):
    duals = [constraint.dual_value for constraint in problem.constraints]
    return np.hstack([variable.value for variable in problem.variables()] + duals)


@pytest.mark.parametrize("model", MODELS)
def test_new_data_gives_what_cvxpy_gives(model, monkeypatch):
    random = np.random.default_rng(0)
    options = dict.fromkeys(("tol_gap_abs", "tol_gap_rel", "tol_feas"), tolerances.SOLVER_QUICK)
    options["static_regularization_constant"] = tolerances.SOLVER_RIDGE
    for visit in range(4):
        # Zeros in the first data must not be taken for entries that are always 0.
        points = random.normal(size=(12, 2)).round(visit)
        problem = MODELS[model](points, random.uniform(0.5, 1, 12))[0]
        with monkeypatch.context() as patch:
            if visit > 1:
                patch.delattr(cp.Problem, "get_problem_data")
            assert run(problem, tolerances.SOLVER_QUICK)
        ours = values(problem)
        problem.solve(cp.CLARABEL, warm_start=False, **options)
        np.testing.assert_allclose(ours, values(problem), atol=1e-9)


@pytest.mark.filterwarnings("ignore:.*DPP")
def test_a_product_of_parameters_is_not_left_at_its_first_value():
    @compiled_once
    def product(a, b):
        z = cp.Variable()
        return cp.Problem(cp.Minimize(z), [a * b * z >= 1]), z

    for a in (2.0, 5.0):
        problem, z = product(a, 2.0)
        assert run(problem)
        assert z.value == pytest.approx(1 / (2 * a))
