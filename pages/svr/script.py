"""The lesson as a standalone programme."""

import textwrap

from scenes.scene import Scene
from teaching.scripts import script

_SCALING = """
# Solvers are accurate near unit scale. One factor for both axes keeps the slope and the angles.
scale = np.sqrt(x.var() + t.var()) or 1.0
z, s, eps = (x - x.mean()) / scale, (t - t.mean()) / scale, epsilon / scale
"""
_MODELS = {
    "flattest": """
        a, b = cp.Variable(), cp.Variable()
        problem = cp.Problem(cp.Minimize(cp.abs(a)), [cp.abs(s - a * z - b) <= eps])
        problem.solve(solver=cp.CLARABEL)
        if a.value is None:
            raise SystemExit("No tube this thin holds every point.")

        slope = float(a.value)
        middle = ((s - slope * z).min() + (s - slope * z).max()) / 2
        """,
    "soft": """
        a, b = cp.Variable(), cp.Variable()
        slack = cp.pos(cp.abs(s - a * z - b) - eps)
        cp.Problem(cp.Minimize(a**2 / 2 + C * scale * cp.sum(slack))).solve(solver=cp.CLARABEL)

        # The optimal b may be an interval. Its middle is the median of the loss's kinks.
        slope = float(a.value)
        middle = np.median([s - slope * z - eps, s - slope * z + eps])
        """,
    "shift": """
        up, down = np.column_stack([z, s + eps]), np.column_stack([z, s - eps])
        u, v = cp.Variable(len(z), nonneg=True), cp.Variable(len(z), nonneg=True)
        c, d = u @ up, v @ down
        in_hulls = [cp.sum(u) == 1, cp.sum(v) == 1, u <= mu, v <= mu]
        cp.Problem(cp.Minimize(cp.sum_squares(c - d)), in_hulls).solve(solver=cp.CLARABEL)
        if u.value is None or np.linalg.norm(c.value - d.value) < 1e-4:
            raise SystemExit("The hulls of Up and Down are empty, or they meet.")

        p, delta = c.value - d.value
        slope = -p / delta
        middle = (c.value + d.value) / 2 @ [-slope, 1]
        """,
}
_PRINTING = """
print("slope =", slope)
print("intercept =", t.mean() + scale * middle - slope * x.mean())
"""


def write_script(scene: Scene) -> str:
    method = scene.settings["method"]
    names = {"flattest": ["epsilon"], "soft": ["epsilon", "C"], "shift": ["epsilon", "mu"]}[method]
    settings = "".join(f"{name} = {scene.settings[name]!r}\n" for name in names)
    body = settings + _SCALING + textwrap.dedent(_MODELS[method]) + _PRINTING
    return script(scene, f"A line t = ax + b with an ε-tube, by the {method} method.", body)
