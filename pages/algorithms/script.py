"""The chosen algorithm as a programme: the very source that the picture ran."""

import inspect
from typing import Any

from geometry.formula_kernel import Formula
from geometry.hulls import extreme_weights
from pages.algorithms.race import entry_of
from pages.algorithms.settings import Algorithm, Settings
from scenes.scene import Scene
from solvers.algorithms import decomposition, nearest_points, projected_gradient, smo
from solvers.algorithms.dual import MAX_STEPS, Dual, Iterate
from solvers.algorithms.runs import ARRIVED
from teaching.export.scripts import script

# The functions that each algorithm needs, with the algorithm itself last.
_SOURCES: dict[Algorithm, list[Any]] = {
    "gradient": [projected_gradient.project, projected_gradient.projected_gradient],
    "decomposition": [
        smo.improve_a_pair,
        decomposition.worst_violators,
        decomposition.decomposition,
    ],
    "smo": [smo.improve_a_pair, smo.smo],
    "nearest": [extreme_weights, nearest_points.nearest_points],
}
_IMPORTS = (
    "from __future__ import annotations\n\n{}from typing import NamedTuple\n\nimport cvxpy as cp"
)
_COMPARISON = """
C = {C!r}
{gram}

# cvxpy's optimum, with α in a unit that keeps the numbers near 1.
unit = min(C, 1 / (K.diagonal().mean() or 1))
alpha = cp.Variable(len(X), nonneg=True)
pull = cp.quad_form(cp.multiply(y, alpha), unit * (K + K.T) / 2, assume_PSD=True)
problem = cp.Problem(cp.Maximize(cp.sum(alpha) - pull / 2), [alpha <= C / unit, y @ alpha == 0])
optimum = unit * problem.solve(solver=cp.CLARABEL, tol_gap_abs=1e-11, tol_gap_rel=1e-11)
{cap}
for step, now in enumerate({call}):
    if step == {step} or 1 - now.value / optimum <= {arrived}:
        break
print("step =", step)
print("alpha =", np.abs(now.g).tolist())
print("dual_value =", now.value)
print("optimum =", optimum)
"""
_GRAM = """# Centring K keeps digits, and changes no answer.
H = np.eye(len(X)) - 1 / len(X)
K = H @ k(X, X) @ H"""
_GRAM_OF_CENTRED = """\
# Centring the points and K keeps digits, and with these kernels changes no answer.
centred = X - X.mean(axis=0)
H = np.eye(len(X)) - 1 / len(X)
K = H @ k(centred, centred) @ H"""
_CAP = """mu = 2 * C / (unit * alpha.value.sum())
mu = np.clip(mu, 1 / min(np.sum(y == 1), np.sum(y == -1)), 1)
"""


def write_script(scene: Scene[Settings]) -> str:
    settings, chosen = scene.settings, scene.settings.algorithm
    sources = _SOURCES[chosen]
    arguments = "Dual(K, y, C)"
    if chosen == "decomposition":
        arguments += f", {settings.working_set}"
    elif chosen == "nearest":
        arguments += ", mu"
    comparison = _COMPARISON.format(
        C=settings.C,
        gram=_GRAM if isinstance(settings.kernel, Formula) else _GRAM_OF_CENTRED,
        cap=_CAP if chosen == "nearest" else "",
        call=f"{sources[-1].__name__}({arguments})",
        step=min(settings.step, entry_of(scene, chosen).limit),
        arrived=ARRIVED,
    )
    parts = [f"MAX_STEPS = {MAX_STEPS}", settings.kernel.source()]
    parts += map(inspect.getsource, [Dual, Iterate, *sources])
    body = "\n\n\n".join(part.strip() for part in [*parts, comparison])
    imports = _IMPORTS.format("from bisect import bisect_left\n" if chosen == "gradient" else "")
    return script(
        scene,
        "Some steps of an algorithm on the SVM's dual.",
        "\n" + body,
        imports,
        classifies=True,
    )
