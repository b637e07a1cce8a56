"""The hard margin as a standalone programme."""

from pages.max_margin.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script
from teaching.words.nouns import nouns

_MODELS = {
    "any": "cp.Minimize(0), [cp.multiply(y, Z @ w + b) >= 1]",
    "unit": "cp.Maximize(t), [cp.multiply(y, Z @ w + b) >= t, cp.norm(w) <= 1]",
    "canonical": "cp.Minimize(cp.sum_squares(w) / 2), [cp.multiply(y, Z @ w + b) >= 1]",
}
# The unit normal's multipliers have no unit, so they need no rescaling.
_MULTIPLIERS = {
    "any": "np.zeros(len(X))",
    "unit": "problem.constraints[0].dual_value",
    "canonical": "(problem.constraints[0].dual_value / scale**2)",
}


def write_script(scene: Scene[Settings]) -> str:
    form, through_origin = scene.settings.form, scene.settings.through_origin
    if through_origin:
        scaling = (
            "centre, scale = np.zeros(X.shape[1]), np.sqrt(np.mean(np.sum(X**2, axis=1))) or 1.0"
        )
        bias = "cp.Constant(0)"
    else:
        scaling = "centre, scale = X.mean(axis=0), np.sqrt(X.var(axis=0).sum()) or 1.0"
        bias = "cp.Variable()"
    if form == "unit":
        variables = f"w, b, t = cp.Variable({scene.dimension}), {bias}, cp.Variable()"
        restored = "w.value, b.value * scale"
    else:
        variables = f"w, b = cp.Variable({scene.dimension}), {bias}"
        restored = "w.value / scale, b.value"
    angles = "" if scene.on_a_line else " One factor for both axes keeps the angles."
    return script(
        scene,
        f"A {nouns(scene).line} between two classes, and its margin.",
        f"""
        # Solvers are accurate near unit scale.{angles}
        {scaling}
        Z = (X - centre) / scale

        {variables}
        problem = cp.Problem({_MODELS[form]})
        problem.solve(solver=cp.CLARABEL)
        if w.value is None or np.min(y * (Z @ w.value + b.value)) < 1e-8:
            raise SystemExit("No {nouns(scene).line} separates the classes.")

        w, b = {restored}
        b = b - w @ centre
        print("w =", w.tolist())
        print("b =", b)
        decision = X @ w + b
        margin = np.min(y * decision) / np.linalg.norm(w)
        print("norm =", np.linalg.norm(w))
        print("margin =", margin)
        print("width =", 2 * margin)
        print("decision =", decision.tolist())
        print("alpha =", {_MULTIPLIERS[form]}.tolist())
        """,
        classifies=True,
    )
