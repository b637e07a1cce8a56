"""The soft margin as a standalone programme."""

from textwrap import dedent

from pages.soft_margin.settings import Settings
from scenes.scene import Scene
from teaching.export.scripts import script
from teaching.penalty import penalty_source

_CAPS = """print("mu =", min(1, 2 * C / alpha.sum()))
print("nu =", alpha.sum() / (C * weight.sum()))"""
_MIDDLE_BIAS = """kinks = y - X @ w  # At b = kink, a point has y f(x) = 1.
slopes = np.cumsum(weight[np.argsort(kinks)]) - weight[y > 0].sum()
b = np.sort(kinks)[np.searchsorted(slopes, [-1e-9, 1e-9])].mean()  # The middle of the optimal b."""


def write_script(scene: Scene[Settings]) -> str:
    norm, slack = scene.settings.form
    body = dedent(
        """
        # Solvers are accurate near unit scale. Rescaling x rescales w, and C has to follow.
        scale = np.sqrt(X.var(axis=0).sum()) or 1.0
        Z, labels, factor = (X - X.mean(axis=0)) / scale, y, {factor}
        {penalty}

        w, b, slack = cp.Variable({dimension}), cp.Variable(), cp.Variable(len(X), nonneg=True)
        outside_margin = cp.multiply(y, Z @ w + b) >= 1 - slack
        objective = {length} + C * factor * weight @ {loss}
        problem = cp.Problem(cp.Minimize(objective), [outside_margin])
        problem.solve(solver=cp.CLARABEL)

        w, alpha = w.value / scale, outside_margin.dual_value / factor
        {bias}
        decision = X @ w + b
        print("w =", w.tolist())
        print("b =", b)
        if np.ptp(decision) > 1e-7:
            print("width =", 2 / np.linalg.norm(w))
        print("objective =", float(problem.value / factor))
        print("decision =", decision.tolist())
        print("slack =", np.maximum(0, 1 - y * decision).tolist())
        print("alpha =", alpha.tolist())
        print("positive_point =", np.average(X, 0, alpha * (y > 0)).tolist())
        print("negative_point =", np.average(X, 0, alpha * (y < 0)).tolist())
        {caps}
        """
    ).format(
        dimension=scene.dimension,
        factor="scale**2" if norm == "squared" else "scale",
        penalty=penalty_source(
            scene, scene.settings.C, "cp.sum_squares(g @ Z)", "Z @ (g.value @ Z)", " / factor"
        ),
        length="cp.sum_squares(w) / 2" if norm == "squared" else "cp.norm(w)",
        loss="slack" if slack == "linear" else "cp.square(slack)",
        bias=_MIDDLE_BIAS if slack == "linear" else "b = b.value - w @ X.mean(axis=0)",
        caps=_CAPS if slack == "linear" else "",
    )
    return script(scene, "A soft-margin support vector machine.", body, classifies=True)
