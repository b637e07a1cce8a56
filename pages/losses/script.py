"""The classifier under one loss, as a standalone programme."""

from pages.losses.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script

_LOSSES = {
    "hinge": "cp.pos(1 - m)",
    "squared-hinge": "cp.square(cp.pos(1 - m))",
    "logistic": "cp.logistic(-m)",
    "squared": "cp.square(1 - m)",
}
_MIDDLE = """
        # A whole interval of b can have the least hinge loss. Take its middle.
        positives = np.sum(y > 0)
        b.value = np.sort(y - X @ w.value)[positives - 1 : positives + 1].mean()
"""


def write_script(scene: Scene[Settings]) -> str:
    loss = scene.settings.loss
    body = f"""
        C = {scene.settings.C!r}
        w, b = cp.Variable(2), cp.Variable()
        m = cp.multiply(y, X @ w + b)
        loss = {_LOSSES[loss]}
        problem = cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + C * cp.sum(loss)))
        problem.solve(solver=cp.CLARABEL)
        if w.value is None:
            raise SystemExit("The solver found no answer.")
        {_MIDDLE if loss == "hinge" else ""}
        print("w =", w.value.tolist())
        print("b =", float(b.value))
        print("decision =", (X @ w.value + b.value).tolist())
        print("losses =", loss.value.tolist())
        """
    return script(scene, f"A linear classifier under the {loss} loss.", body, classifies=True)
