"""The regularised problem as a programme."""

from scenes.kernel_setting import kernel_of
from scenes.scene import Scene
from teaching.scripts import NO_POINTS, literal, stop

_LOSSES = {
    "squared": "cp.sum_squares(t - f)",
    "hinge": "cp.sum(cp.pos(1 - cp.multiply(y, f)))",
    "logistic": "cp.sum(cp.logistic(-cp.multiply(y, f)))",
}


def write_script(scene: Scene) -> str:
    if len(scene.points) == 0:
        return stop(NO_POINTS)
    settings = scene.settings
    classes = "" if settings["loss"] == "squared" else "y = np.where(t >= 0, 1, -1)\n"
    # Weights pulled by hand are not this problem's answer, so only its value is theirs to compare.
    solution = """print("fitted =", f.value.tolist())
print("norm =", np.linalg.norm(w.value))
print("loss =", loss.value)
"""
    return f'''"""The function with the least loss plus lam times its squared norm."""

import cvxpy as cp
import numpy as np

{literal("x", scene.points[:, 0])}
{literal("t", scene.points[:, 1])}
{classes}lam = {settings["lambda"]!r}


{kernel_of(scene).source()}


# By the representer theorem f is a sum of bumps, with values K g and squared norm g K g.
# Write K = F F^T and w = F^T g. Any negative eigenvalue is set to 0.
eigenvalues, U = np.linalg.eigh(k(x[:, None], x[:, None]))
keep = eigenvalues > 1e-14 * np.abs(eigenvalues).max()
F = U[:, keep] * np.sqrt(eigenvalues[keep])

if not keep.any():
    raise SystemExit("The kernel is 0 on these points, and so is f.")

w = cp.Variable(F.shape[1])
f = F @ w
loss = {_LOSSES[settings["loss"]]}
problem = cp.Problem(cp.Minimize(loss + lam * cp.sum_squares(w)))
problem.solve(solver=cp.CLARABEL)

print("optimum =", problem.value)
{solution if settings["weights"] == "solved" else ""}'''
