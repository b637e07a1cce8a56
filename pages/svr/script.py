"""A tube as a standalone programme."""

from pages.epsilon_shift import script as shift
from pages.svr.settings import Settings
from scenes.scene import Scene

_FLATTEST = """
problem = cp.Problem(cp.Minimize(cp.abs(a)), [cp.abs(s - a * z - b) <= eps])
problem.solve(solver=cp.CLARABEL)
if a.value is None:
    raise SystemExit("No tube this thin holds every point.")

slope = float(a.value)
middle = ((s - slope * z).min() + (s - slope * z).max()) / 2
"""
_SOFT = """
slack = cp.pos(cp.abs(s - a * z - b) - eps)
cp.Problem(cp.Minimize(a**2 / 2 + C * scale * cp.sum(slack))).solve(solver=cp.CLARABEL)

# The optimal b may be an interval. Its middle is the median of the loss's kinks.
slope = float(a.value)
middle = np.median([s - slope * z - eps, s - slope * z + eps])
"""
_PRINT_SLACK = (
    'print("slack =", np.maximum(0, np.abs(t - slope * x - intercept) - epsilon).tolist())'
)


def write_script(scene: Scene[Settings]) -> str:
    settings = scene.settings
    if settings.method == "shift":
        return shift.write_script(scene)
    if settings.method == "flattest":
        return shift.line_script(scene, "flattest", {"epsilon": settings.epsilon}, _FLATTEST)
    constants = {"epsilon": settings.epsilon, "C": settings.C}
    return shift.line_script(scene, "soft", constants, _SOFT, _PRINT_SLACK)
