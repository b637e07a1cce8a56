"""The regularised problem as a programme."""

from pages.function_space.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script

_LOSSES = {
    "squared": "cp.sum_squares(t - f)",
    "hinge": "cp.sum(cp.pos(1 - cp.multiply(y, f)))",
    "logistic": "cp.sum(cp.logistic(-cp.multiply(y, f)))",
}
_PROGRAMME = """
# By the representer theorem f is a sum of bumps, with values K g and squared norm g K g.
# Write K = F F^T and w = F^T g. Any negative eigenvalue is set to 0.
eigenvalues, U = np.linalg.eigh(k(x[:, None], x[:, None]))
keep = eigenvalues > 1e-14 * np.abs(eigenvalues).max()
F = U[:, keep] * np.sqrt(eigenvalues[keep])

if not keep.any():
    raise SystemExit("The kernel is 0 on these points, and so is f.")

w = cp.Variable(F.shape[1])
f = F @ w
loss = {loss}
problem = cp.Problem(cp.Minimize(loss + lam * cp.sum_squares(w)))
problem.solve(solver=cp.CLARABEL)

print("optimum =", problem.value)
"""
# Weights pulled by hand are not this problem's answer, so only its value is theirs to compare.
_SOLUTION = """print("fitted =", f.value.tolist())
print("norm =", np.linalg.norm(w.value))
print("loss =", loss.value)
"""


def write_script(scene: Scene[Settings]) -> str:
    settings = scene.settings
    body = ""
    if settings.loss != "squared":
        body += "y = np.where(t >= 0, 1, -1)\n"
    body += f"lam = {settings.lambda_!r}\n\n\n{settings.kernel.source()}\n\n"
    body += _PROGRAMME.format(loss=_LOSSES[settings.loss])
    if not settings.pulled:
        body += _SOLUTION
    return script(scene, "The function with the least loss plus lam times its squared norm.", body)
