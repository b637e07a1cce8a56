"""The lesson as a standalone programme."""

import textwrap

from pages.svr.settings import method_of
from scenes.scene import Scene
from teaching.export.scripts import script

_SCALING = """
# Solvers are accurate near unit scale. One factor for both axes keeps the slope and the angles.
scale = np.sqrt(x.var() + t.var()) or 1.0
z, s, eps = (x - x.mean()) / scale, (t - t.mean()) / scale, epsilon / scale

a, b = cp.Variable(), cp.Variable()
thinnest = cp.Problem(cp.Minimize(cp.max(cp.abs(s - a * z - b))))
print("epsilon_min =", scale * thinnest.solve(solver=cp.CLARABEL))
"""
_MODELS = {
    "flattest": """
        problem = cp.Problem(cp.Minimize(cp.abs(a)), [cp.abs(s - a * z - b) <= eps])
        problem.solve(solver=cp.CLARABEL)
        if a.value is None:
            raise SystemExit("No tube this thin holds every point.")

        slope = float(a.value)
        middle = ((s - slope * z).min() + (s - slope * z).max()) / 2
        """,
    "soft": """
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
intercept = t.mean() + scale * middle - slope * x.mean()
print("slope =", slope)
print("intercept =", intercept)
print("fitted =", (slope * x + intercept).tolist())
"""
_MORE = {
    "flattest": "",
    "soft": 'print("slack =", np.maximum(0, np.abs(t - slope * x - intercept) - epsilon).tolist())',
    "shift": """print("distance =", scale * np.hypot(p, delta))

# The matching SVR's edges pass through the points that are 1/mu-th from each side.
ranked, count = np.sort(t - slope * x), min(1 / mu, len(x))
ranks = [int(np.ceil(count - 1e-9)) - 1, min(int(count + 1e-9), len(x) - 1) if mu < 1 else 0]
print("matching_epsilon =", (ranked[::-1][ranks] - ranked[ranks]).mean() / 2)
if mu < 1:
    print("matching_C =", mu / (scale * delta))""",
}


def write_script(scene: Scene) -> str:
    method = method_of(scene.settings)
    names = {"flattest": ["epsilon"], "soft": ["epsilon", "C"], "shift": ["epsilon", "mu"]}[method]
    settings = "".join(f"{name} = {scene.settings[name]!r}\n" for name in names)
    body = settings + _SCALING + textwrap.dedent(_MODELS[method]) + _PRINTING + _MORE[method]
    return script(scene, f"A line t = ax + b with an ε-tube, by the {method} method.", body)
