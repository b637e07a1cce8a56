"""The ε-shift as a standalone programme, in a frame that `svr` uses too."""

from collections.abc import Mapping

from pages.epsilon_shift.settings import ShiftSettings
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
_MODEL = """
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
"""
_PRINTING = """
intercept = t.mean() + scale * middle - slope * x.mean()
print("slope =", slope)
print("intercept =", intercept)
print("fitted =", (slope * x + intercept).tolist())
"""
_MORE_PRINTING = """print("distance =", scale * np.hypot(p, delta))

# The matching SVR's edges pass through the points that are 1/mu-th from each side.
ranked, count = np.sort(t - slope * x), min(1 / mu, len(x))
ranks = [int(np.ceil(count - 1e-9)) - 1, min(int(count + 1e-9), len(x) - 1) if mu < 1 else 0]
print("matching_epsilon =", (ranked[::-1][ranks] - ranked[ranks]).mean() / 2)
if mu < 1:
    print("matching_C =", mu / (scale * delta))"""


def write_script(scene: Scene[ShiftSettings]) -> str:
    constants = {"epsilon": scene.settings.epsilon, "mu": scene.settings.mu}
    return line_script(scene, "shift", constants, _MODEL, _MORE_PRINTING)


def line_script(
    scene: Scene[ShiftSettings],
    method: str,
    constants: Mapping[str, float],
    model: str,
    more_printing: str = "",
) -> str:
    """`model` works on the scaled `z`, `s` and `eps`. It sets `slope` and the height `middle`."""
    assignments = "".join(f"{name} = {value!r}\n" for name, value in constants.items())
    body = assignments + _SCALING + model + _PRINTING + more_printing
    return script(scene, f"A line t = ax + b with an ε-tube, by the {method} method.", body)
