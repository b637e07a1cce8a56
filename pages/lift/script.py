"""The lift as a standalone programme."""

from geometry.formulas import FormulaError
from geometry.lifts import FeatureMap, FormulaLift, LineLift
from pages.lift.model import feature_map
from pages.lift.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script, stop

_COLUMNS = {
    "paraboloid": "x1, x2, x1**2 + x2**2",
    "product": "x1, x2, x1 * x2",
    "quadratic": "x1**2, np.sqrt(2) * x1 * x2, x2**2",
    "bump": "x1, x2, np.exp(-{gamma!r} * np.sum((X - {centre!r}) ** 2, axis=1))",
}
_COLUMNS_ON_A_LINE = {
    "paraboloid": "X, X**2",
    "quadratic": "X**2",
    "bump": "X, np.exp(-{gamma!r} * (X - {centre!r}) ** 2)",
}


def _lifting(lift: FeatureMap) -> str:
    """The lines that make `phi` from X."""
    if isinstance(lift, FormulaLift):
        return f"phi = {lift.formula.source}"
    if isinstance(lift, LineLift):
        columns = _COLUMNS_ON_A_LINE[lift.name].format(gamma=lift.gamma, centre=lift.centre[0])
        return f"phi = np.column_stack([{columns}])"
    columns = _COLUMNS[lift.name].format(gamma=lift.gamma, centre=list(lift.centre))
    return f"""x1, x2 = X.T
        phi = np.column_stack([{columns}])"""


def write_script(scene: Scene[Settings]) -> str:
    settings = scene.settings
    try:
        lift = feature_map(scene)
        if isinstance(lift, FormulaLift):
            lift.formula.check(scene.points)
    except FormulaError as error:
        return stop(str(error))
    if settings.C is None:
        model = """w, b = cp.Variable(Z.shape[1]), cp.Variable()
        objective = cp.sum_squares(w) / 2
        outside_margin = cp.multiply(y, Z @ w + b) >= 1"""
        bias, mu, failure = "b.value", "1.0", "No flat boundary separates the lifted classes."
    else:
        model = f"""C = {settings.C!r} * scale**2
        w, b, slack = cp.Variable(Z.shape[1]), cp.Variable(), cp.Variable(len(y), nonneg=True)
        objective = cp.sum_squares(w) / 2 + C * cp.sum(slack)
        outside_margin = cp.multiply(y, Z @ w + b) >= 1 - slack"""
        mu = "min(1, 2 * C / scale**2 / alpha.sum())"
        failure = "The solver found no answer. The features may differ too much in size."
        bias = (
            "np.sort(y - Z @ w.value)[np.sum(y > 0) - 1 :][:2].mean()"
            "  # The middle of the optimal b."
        )
    return script(
        scene,
        "A flat boundary between lifted points, which need not be flat among the points.",
        f"""
        {_lifting(lift)}

        # Solvers are accurate near unit scale. Rescale the lifted points, never X itself.
        centre, scale = phi.mean(axis=0), np.sqrt(phi.var(axis=0).sum()) or 1.0
        Z = (phi - centre) / scale

        {model}
        cp.Problem(cp.Minimize(objective), [outside_margin]).solve(solver=cp.CLARABEL)
        if w.value is None:
            raise SystemExit("{failure}")

        b = {bias}
        w = w.value / scale
        b = b - w @ centre
        print("w =", w.tolist())
        print("b =", b)
        print("decision =", (phi @ w + b).tolist())

        alpha = outside_margin.dual_value / scale**2
        print("alpha =", alpha.tolist())
        print("mu =", {mu})
        if np.ptp(phi @ w) > 1e-7:
            print("width =", 2 / np.linalg.norm(w))
            print("distance =", 2 * np.linalg.norm(w) / alpha.sum())
        """,
        classifies=True,
    )
